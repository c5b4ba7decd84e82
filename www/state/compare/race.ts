// The runs of the Compare screen, and their link.
import { batch, computed, signal, untracked } from '@preact/signals';
import { resolveSettings, type SettingsInput } from '#engine';
import { problemError } from '../../engine/problems.ts';
import type { RunRecord } from '../keeping/records.ts';
import { choice, whole, type Bound } from '../link/params.ts';
import { runParams } from '../../engine/link/plan-params.ts';
import type { Plan } from '../../engine/plan.ts';
import { RunSlot } from '../run/run-slot.ts';
import type { Run } from '../run/run.ts';
import { effectDuring, until } from '../waiting.ts';
import type { Workspace } from '../workspace.ts';
import {
  entryWith,
  firstSettingsOf,
  isOpened,
  isSameLineup,
  isUsual,
  lineupFromParams,
  lineupToParams,
} from './lineup.ts';
import { MAX_RUNS, openedEntry, type Entry, type Lineup } from './lineup.ts';
import { Rounds } from './rounds.ts';

const SCOPE = 'compare';
/** `until` is the update at which to stop; 0 is never. */
export const PARAMS = { scope: SCOPE, params: { level: choice(['updates', 'time']), until: whole(0, 0, 1e9) } };
/** The runs are scored once they are this many times as long, or once this much time has passed. */
const SCORE_DUE = { growth: 3, milliseconds: 10_000, firstUpdates: 10 };

const entryOf = ({ settings, named }: Plan): Entry => ({ settings, named });

export class Race {
  readonly slot: RunSlot;
  readonly params: Bound<typeof PARAMS.params>;
  readonly isPlaying = signal(false);
  /** What is on screen. */
  readonly running = computed((): Lineup => this.slot.runs.value.map((run) => entryOf(run.plan.value)));
  /** The same, or what is being set up. */
  readonly lineup = computed((): Lineup => this.slot.loading.value?.map(entryOf) ?? this.running.value);
  /** The runs that train. Opened models stand still beside them. */
  readonly racers = computed(() => this.slot.runs.value.filter((run) => !isOpened(run.plan.peek())));

  constructor(private readonly workspace: Workspace) {
    const { link, lifetime, services } = workspace;
    this.slot = new RunSlot(workspace, SCOPE);
    this.params = workspace.params(PARAMS);
    effectDuring(lifetime, () => {
      link.openingsOf(SCOPE);
      untracked(() => void this.openLink());
    });
    effectDuring(lifetime, () => {
      const runs = this.slot.runs.value;
      if (runs.length === 0 || this.slot.loading.value) return;
      link.set(SCOPE, lineupToParams(this.running.value));
      const racers = this.racers.value;
      if (!this.isPlaying.value || racers.some((run) => run.isRacing.value)) return;
      untracked(() => (racers.length > 0 ? void this.race(racers).catch(services.notices.report) : this.pause()));
    });
  }

  /** Every run starts again, so that they stay comparable. Asking for the present lineup changes nothing. */
  async setUp(lineup: Lineup): Promise<void> {
    if (!isSameLineup(lineup, this.lineup.value)) await this.slot.replace([...lineup]);
  }

  /** Adds opened models or checkpoints, to be scored on `data`. They replace the usual pair, unless that has trained. */
  async add(opened: string[][], data: string): Promise<void> {
    await until(() => !this.slot.loading.value, this.workspace.lifetime);
    const present = this.lineup.value;
    const isSameData = present.some(({ settings }) => settings.data === data);
    const settings = isSameData ? { ...firstSettingsOf(present), data } : resolveSettings({ data });
    const hasTrained = this.racers.value.some((run) => run.furthest.value > 0);
    const kept = isSameData && (hasTrained || !isUsual(present)) ? present : [];
    if (kept.length + opened.length > MAX_RUNS) throw problemError({ code: 'too-many-models', most: MAX_RUNS });
    this.pause();
    await this.setUp([...kept, ...opened.map((names) => openedEntry(names, settings))]);
  }

  /** Changes one run, or all of them. */
  readonly change = async (changes: SettingsInput, only?: number): Promise<void> => {
    await this.setUp(
      this.lineup.value.map((entry, index) => ((only ?? index) === index ? entryWith(entry, changes) : entry)),
    );
  };

  readonly togglePlay = (): void => {
    this.isPlaying.value = !this.isPlaying.value;
  };

  readonly pause = (): void => {
    this.isPlaying.value = false;
  };

  readonly reset = (): void => {
    this.pause();
    this.slot.replace([...this.lineup.value]).catch(this.workspace.services.notices.report);
  };

  resume(record: RunRecord): Promise<boolean> {
    this.pause();
    return this.slot.resume(record);
  }

  readonly openLink = (): Promise<void> => {
    const params = this.workspace.link.paramsOf(SCOPE);
    const read = (onError: (error: unknown) => void): Plan[] => [
      ...lineupFromParams(runParams(params, Object.keys(PARAMS.params)), onError),
    ];
    this.pause();
    return this.slot.openLink(params, read, [...lineupFromParams({}, this.workspace.services.notices.report)]);
  };

  /** Trains round after round, until a pause or until other runs are wanted. */
  private async race(runs: readonly Run[]): Promise<void> {
    const { level, until: stop } = this.params;
    const { slot, workspace } = this;
    const goesOn = (): boolean =>
      this.isPlaying.value && this.racers.value === runs && !slot.loading.value && !workspace.lifetime.aborted;
    const setRacing = (isRacing: boolean): void => batch(() => runs.forEach((run) => (run.isRacing.value = isRacing)));
    const rounds = new Rounds(runs);
    let scored = { updates: runs[0]?.progress.value.updates ?? 0, at: performance.now() };
    setRacing(true);
    try {
      while (goesOn()) {
        // Once passed, the limit stays in the link but stops nothing.
        const limit = rounds.haveReached(level.value, stop.value) ? Infinity : stop.value;
        await rounds.next(level.value, limit);
        // A run that failed has said why, and the others could no longer stay level with it.
        if (goesOn() && (rounds.haveReached(level.value, limit) || runs.some((run) => run.failure))) this.pause();
        const updates = runs[0]?.progress.value.updates ?? 0;
        const hasGrown = updates >= Math.max(SCORE_DUE.firstUpdates, SCORE_DUE.growth * scored.updates);
        if (!goesOn() || !(hasGrown || performance.now() - scored.at > SCORE_DUE.milliseconds)) continue;
        // Between two rounds, because scores from different updates could not be compared.
        scored = { updates, at: performance.now() };
        await Promise.all(runs.map(async (run) => run.measurements.scoring.score(await run.presentCopy())));
      }
    } catch (error) {
      if (goesOn()) this.pause();
      throw error;
    } finally {
      setRacing(false);
    }
  }
}
