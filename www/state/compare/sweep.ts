// The Sweep screen's runs, and their link.
import { batch, computed, signal, untracked } from '@preact/signals';
import type { Settings, SettingsInput } from '#engine';
import { lifetimeWithin } from '../../engine/lifetime.ts';
import { settingsFromParams, planToParams, runParams } from '../../engine/link/plan-params.ts';
import { withChanges } from '../../engine/schedule.ts';
import {
  isFinished,
  MAX_SEEDS,
  readVariation,
  runTrials,
  trialsOf,
  type Score,
  type Trial,
  type Variation,
} from '../../engine/sweep.ts';
import type { SweepRecord } from '../keeping/records.ts';
import { text, whole, type Bound } from '../link/params.ts';
import { effectDuring } from '../waiting.ts';
import type { Workspace } from '../workspace.ts';
import { SweepResults } from './sweep-results.ts';

const SCOPE = 'sweep';
export const PARAMS = {
  scope: SCOPE,
  params: { vary: text('k=1,3,10'), seeds: whole(3, 1, MAX_SEEDS), until: whole(2000, 1, 1e9) },
};

export class Sweep {
  readonly params: Bound<typeof PARAMS.params>;
  /** What the user has asked for. The runs go on only while the screen is shown. */
  readonly isPlaying = signal(false);
  readonly shared = computed((): Settings => this.read.value.settings);
  readonly variation = computed((): Variation => this.read.value.variation);
  /** A row for each value of the setting. */
  readonly trials = computed((): Trial[][] =>
    trialsOf(this.shared.value, this.variation.value, this.params.seeds.value, this.params.until.value),
  );
  private readonly results: SweepResults;
  /** Of the link, only what changes the runs. */
  private readonly asked = computed(() =>
    JSON.stringify([
      runParams(this.workspace.link.paramsOf(SCOPE), Object.keys(PARAMS.params)),
      this.params.vary.value,
    ]),
  );
  private readonly read = computed(() => {
    const [given, vary] = JSON.parse(this.asked.value) as [Record<string, string>, string];
    const errors: unknown[] = [];
    const settings = settingsFromParams(given, (error) => errors.push(error));
    try {
      return { settings, errors, variation: readVariation(vary) };
    } catch (error) {
      return { settings, errors: [error], variation: readVariation(PARAMS.params.vary.fallback) };
    }
  });

  constructor(private readonly workspace: Workspace) {
    const { link, lifetime, services } = workspace;
    this.params = workspace.params(PARAMS);
    this.results = new SweepResults(workspace);
    services.notices.reportWhile(() => this.read.value.errors[0], lifetime);
    // A link that names a sweep is there to be run.
    effectDuring(lifetime, () => {
      link.openingsOf(SCOPE);
      untracked(() => (this.isPlaying.value = 'vary' in link.paramsOf(SCOPE) && this.read.value.errors.length === 0));
    });
  }

  readonly scoresOf = (trial: Trial): Score[] | undefined => this.results.of(trial);

  /** Shows a kept sweep, and goes on with whatever it lacks. */
  resume(record: SweepRecord): void {
    this.results.take(record);
    this.workspace.link.open(SCOPE, record.link);
  }

  readonly togglePlay = (): void => {
    this.isPlaying.value = !this.isPlaying.value;
  };

  readonly reset = (): void => {
    batch(() => {
      this.isPlaying.value = false;
      for (const trial of this.trials.value.flat()) this.results.set(trial, undefined);
    });
  };

  /** A bad value rejects, and nothing changes. */
  readonly change = async (changes: SettingsInput): Promise<void> => {
    const settings = withChanges(this.shared.value, changes);
    return Promise.resolve(this.workspace.link.set(SCOPE, planToParams({ settings })));
  };

  /** A rate that fades must not reach zero before the new end, so the fading is stretched along with the runs. */
  setLength(updates: number): void {
    const [settings, before] = [this.shared.value, this.params.until.value];
    const { fadeFrom, fadeTo } = settings;
    const follows = fadeTo > 0 && (fadeTo === before || fadeTo < updates);
    const fading = follows && { fadeTo: updates, fadeFrom: Math.floor((fadeFrom * updates) / fadeTo) };
    batch(() => {
      if (fading) this.workspace.link.set(SCOPE, planToParams({ settings: { ...settings, ...fading } }));
      this.params.until.value = updates;
    });
  }

  /** The link always names it, since that is what makes a link run by itself. */
  vary(text: string): void {
    const { name, values } = readVariation(text);
    this.workspace.link.set(SCOPE, { vary: `${name}=${values.join()}` });
  }

  /** Trains whatever has no result yet, for as long as `shown` lasts. A run that was cut off starts again. */
  runDuring(shown: AbortSignal): void {
    const { pending, services } = this.workspace;
    effectDuring(shown, () => {
      if (!this.isPlaying.value || !this.results.isLoaded.value) return undefined;
      const [trials, running] = [this.trials.value, lifetimeWithin(shown)];
      // Seed by seed, so that every value has a curve early on.
      const waiting = untracked(() => trials.flat().filter((trial) => !isFinished(this.scoresOf(trial))));
      waiting.sort((a, b) => a.settings.seed - b.settings.seed);
      const link = untracked(() => ({ ...this.workspace.link.paramsOf(SCOPE), vary: this.params.vary.value }));
      const onScores = (trial: Trial, scores: Score[]): void => {
        this.results.set(trial, scores);
        if (isFinished(scores)) this.results.keep(link, trials.flat());
      };
      untracked(() => {
        services.notices.forgetFailures();
        void pending
          .track(
            runTrials(waiting, {
              cores: services.scheduler.cores,
              lifetime: running.signal,
              sourcesOf: services.shelf.sourcesOf,
              onScores,
            }),
          )
          .catch(services.notices.report)
          .finally(() => running.signal.aborted || (this.isPlaying.value = false));
      });
      return () => running.abort();
    });
  }
}
