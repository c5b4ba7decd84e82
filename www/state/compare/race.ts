// The runs of the Compare screen, and their link.
import { batch, computed, signal, untracked } from '@preact/signals';
import type { SettingsInput } from '#engine';
import { withChanges } from '../../engine/schedule.ts';
import type { RunRecord } from '../keeping/records.ts';
import { choice, whole, type Bound } from '../link/params.ts';
import { runParams } from '../../engine/link/plan-params.ts';
import type { Plan } from '../../engine/plan.ts';
import { RunSlot } from '../run/run-slot.ts';
import type { Run } from '../run/run.ts';
import { effectDuring } from '../waiting.ts';
import type { Workspace } from '../workspace.ts';
import { isSameLineup, lineupFromParams, lineupToParams, type Lineup } from './lineup.ts';
import { Rounds } from './rounds.ts';

const SCOPE = 'compare';
/** `until` is the update at which to stop; 0 is never. */
export const PARAMS = { scope: SCOPE, params: { level: choice(['updates', 'time']), until: whole(0, 0, 1e9) } };
/** The runs are scored once they are this many times as long, or once this much time has passed. */
const SCORE_DUE = { growth: 3, milliseconds: 10_000, firstUpdates: 10 };

const plansOf = (lineup: Lineup): Plan[] => lineup.map((settings) => ({ settings }));

export class Race {
  readonly slot: RunSlot;
  readonly params: Bound<typeof PARAMS.params>;
  readonly isPlaying = signal(false);
  /** The settings of the runs on screen. */
  readonly running = computed((): Lineup => this.slot.runs.value.map((run) => run.plan.value.settings));
  /** The same, or those that are being set up. */
  readonly lineup = computed(() => this.slot.loading.value?.map(({ settings }) => settings) ?? this.running.value);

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
      const isRacing = runs.some((run) => run.isRacing.value);
      if (this.isPlaying.value && !isRacing) untracked(() => void this.race(runs).catch(services.notices.report));
    });
  }

  /** Every run starts again, so that they stay comparable. Asking for the present lineup changes nothing. */
  async setUp(lineup: Lineup): Promise<void> {
    if (!isSameLineup(lineup, this.lineup.value)) await this.slot.replace(plansOf(lineup));
  }

  /** Changes one run, or all of them. */
  readonly change = async (changes: SettingsInput, only?: number): Promise<void> => {
    const changed = this.lineup.value.map((settings, index) =>
      (only ?? index) === index ? withChanges(settings, changes) : settings,
    );
    await this.setUp(changed);
  };

  readonly togglePlay = (): void => {
    this.isPlaying.value = !this.isPlaying.value;
  };

  readonly pause = (): void => {
    this.isPlaying.value = false;
  };

  readonly reset = (): void => {
    this.pause();
    this.slot.replace(plansOf(this.lineup.value)).catch(this.workspace.services.notices.report);
  };

  resume(record: RunRecord): Promise<boolean> {
    this.pause();
    return this.slot.resume(record);
  }

  readonly openLink = (): Promise<void> => {
    const params = this.workspace.link.paramsOf(SCOPE);
    const read = (onError: (error: unknown) => void): Plan[] =>
      plansOf(lineupFromParams(runParams(params, Object.keys(PARAMS.params)), onError));
    this.pause();
    return this.slot.openLink(params, read, plansOf(lineupFromParams({}, this.workspace.services.notices.report)));
  };

  /** Trains round after round, until a pause or until other runs are wanted. */
  private async race(runs: readonly Run[]): Promise<void> {
    const { level, until } = this.params;
    const { slot, workspace } = this;
    const goesOn = (): boolean =>
      this.isPlaying.value && slot.runs.value === runs && !slot.loading.value && !workspace.lifetime.aborted;
    const setRacing = (isRacing: boolean): void => batch(() => runs.forEach((run) => (run.isRacing.value = isRacing)));
    const rounds = new Rounds(runs);
    let scored = { updates: runs[0]?.progress.value.updates ?? 0, at: performance.now() };
    setRacing(true);
    try {
      while (goesOn()) {
        // Once passed, the limit stays in the link but stops nothing.
        const limit = rounds.haveReached(level.value, until.value) ? Infinity : until.value;
        await rounds.next(level.value, limit);
        // A run that failed has said why, and the others could no longer stay level with it.
        if (goesOn() && (rounds.haveReached(level.value, limit) || runs.some((run) => run.failure))) this.pause();
        const updates = runs[0]?.progress.value.updates ?? 0;
        const hasGrown = updates >= Math.max(SCORE_DUE.firstUpdates, SCORE_DUE.growth * scored.updates);
        if (!goesOn() || !(hasGrown || performance.now() - scored.at > SCORE_DUE.milliseconds)) continue;
        // Between two rounds, because scores from different updates could not be compared.
        scored = { updates, at: performance.now() };
        await Promise.all(runs.map(async (run) => run.measurements.score(await run.presentCopy())));
      }
    } catch (error) {
      if (goesOn()) this.pause();
      throw error;
    } finally {
      setRacing(false);
    }
  }
}
