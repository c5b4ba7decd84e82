// One run as the page sees it: a training worker, a measuring worker, and signals that follow them.
import { batch, computed, signal, type Signal } from '@preact/signals';
import type { Progress, Reading, Settings, SettingsInput, Stretch } from '#engine';
import type { Sources } from '../engine/data-source.ts';
import { sleep, type Pace } from '../engine/pace.ts';
import { workerDied } from '../engine/problems.ts';
import { readSavedFile, type SavedFile } from '../engine/saved-file.ts';
import type { Goal, PreparedData } from '../engine/services/training.ts';
import type { Specimen } from '../engine/specimens.ts';
import { startTraining, type Ask, type Training } from '../engine/training.ts';
import { readHistory, writeHistory, type History } from '../engine/history.ts';
import { LikelihoodHistory, type LikelihoodPoint } from './likelihoods.ts';
import { keepMeasuring } from './measuring-loop.ts';
import { report } from './notices.ts';
import { planOf, type Plan } from './plan.ts';
import { whenRecovering } from './recovery.ts';
import { restoreTraining, settingsAfter } from './restore-training.ts';
import { isShortOfCores } from './spare-time.ts';

export type Point = Reading & Pick<Specimen, 'update' | 'examples' | 'seconds'>;

/** Each answer redraws the counters, which costs the trainer time where cores are short. */
const POLL_MILLISECONDS = { usual: 60, sparing: 180 };

export class Run {
  readonly data: PreparedData;
  readonly ask: Ask = (method, ...args) => this.training.ask(method, ...args);
  /** The set as it was read, unless it is built in. */
  readonly ownData: Sources | undefined;
  /** With either of these, the seed and the settings no longer lead to the present weights. */
  readonly beganFromModel: boolean;
  readonly mixedEngines: boolean;
  readonly progress = signal<Progress>({ updates: 0, examples: 0, seconds: 0 });
  /** `seeking` is replaying, at full speed, to a chosen update. */
  readonly activity = signal<'paused' | 'playing' | 'seeking'>('paused');
  /** The furthest update reached on the present branch. */
  readonly furthest = signal(0);
  readonly schedule: Signal<Stretch[]>;
  readonly plan = computed(() => planOf(this.schedule.value));
  /** Those that the next update will use. */
  readonly settings = computed((): Settings => settingsAfter(this.schedule.value, this.progress.value.updates));
  readonly points = signal<Point[]>([]);
  /** The last point at or before the present update. */
  readonly present = computed(() => this.points.value.findLast(({ update }) => update <= this.progress.value.updates));
  /** The present update, if the run has been taken back from a later one. */
  readonly rewoundTo = computed(() => {
    const { updates } = this.progress.value;
    return updates < this.furthest.value ? updates : undefined;
  });
  /** The points of the future that the last branch replaced. */
  readonly abandoned = signal<Point[]>([]);
  /** Rises whenever the future is replaced, so that results from before can be recognized as stale. */
  readonly branch = signal(0);
  /** Why training stopped by itself, until it is started again. */
  readonly failure = signal<unknown>();

  private training: Training;
  /** What a new worker would begin from, in place of a replay from update 0: a run file, or the opened file. */
  private latestFile: Uint8Array | undefined;
  private readonly stopListening = whenRecovering(() => this.restore());
  private isMeasuring = false;
  private readonly slowLikelihoods: Signal<LikelihoodPoint[]>;
  private readonly measuring = new AbortController();
  private disposed = false;
  private spell = 0;

  static async start({ settings, changes, from }: Plan): Promise<Run> {
    const training = await startTraining(settings, true, from);
    try {
      for (const change of changes) await training.ask('changeAfter', change.update, change.settings);
      return new Run(training, await training.ask('schedule'), await training.service.progress(), from);
    } catch (error) {
      training.service.stop();
      throw error;
    }
  }

  private constructor(training: Training, schedule: Stretch[], progress: Progress, from?: SavedFile) {
    this.training = training;
    this.data = training.data;
    this.ownData = training.ownData;
    this.latestFile = from?.bytes;
    this.beganFromModel = from?.run?.beganFromModel ?? from !== undefined;
    this.mixedEngines = from?.run?.mixedEngines ?? false;
    this.schedule = signal(schedule);
    this.progress.value = progress;
    const { furthest, points, likelihoods } = readHistory(from?.run?.history);
    this.furthest.value = Math.max(furthest, progress.updates);
    this.points.value = points;
    this.slowLikelihoods = LikelihoodHistory.of(this).measured;
    this.slowLikelihoods.value = likelihoods;
    this.ensureMeasuring();
  }

  private get service(): Training['service'] {
    return this.training.service;
  }

  /** Resolves when training stops: at the goal, on a pause, or on a failure. */
  play(pace: Pace, goal?: Goal): Promise<void> {
    return this.follow('playing', this.service.train(pace, goal));
  }

  step(): Promise<void> {
    return this.follow('paused', this.service.step());
  }

  pause(): Promise<void> {
    return this.follow('paused', this.service.pause());
  }

  seek(update: number): Promise<void> {
    return this.follow('seeking', this.service.seek(update));
  }

  setPace(pace: Pace): void {
    this.service.setPace(pace).catch(report);
  }

  /** Changes live settings from the next update on. After a rewind, this starts a new branch. */
  async change(changes: SettingsInput): Promise<void> {
    const update = await this.service.change(changes);
    // At once: a run that is playing would soon make the old future look like its own past.
    batch(() => {
      const points = this.points.value;
      if (points.some((point) => point.update > update)) {
        this.abandoned.value = points.slice(points.findLastIndex((point) => point.update <= update));
        this.points.value = points.filter((point) => point.update <= update);
      }
      if (this.furthest.value > update) this.branch.value++;
      this.furthest.value = update;
    });
    const [schedule] = await Promise.all([this.ask('schedule'), this.refresh()]);
    this.schedule.value = schedule;
  }

  /** A copy of the present model, with the settings and the update that it belongs to. */
  specimen(): Promise<Specimen> {
    return this.service.presentSpecimen();
  }

  history(): History {
    return { furthest: this.furthest.value, points: this.points.value, likelihoods: this.slowLikelihoods.value };
  }

  /** The run file, without `ownData`. */
  async file(): Promise<Uint8Array> {
    return (this.latestFile = await this.ask('runFile', writeHistory(this.history())));
  }

  /** Brings the signals up to date with the worker. */
  async refresh(): Promise<void> {
    const progress = await this.service.progress();
    if (progress.seconds === this.progress.value.seconds && progress.updates === this.progress.value.updates) return;
    batch(() => {
      this.progress.value = progress;
      this.furthest.value = Math.max(this.furthest.value, progress.updates);
    });
  }

  dispose(): void {
    this.disposed = true;
    this.stopListening();
    this.service.stop();
    this.measuring.abort();
  }

  /** Replaces whichever worker has died. */
  private async restore(): Promise<void> {
    const isDead = await this.service.progress().then(() => false, workerDied);
    if (isDead) await this.replaceTrainer();
    this.ensureMeasuring();
  }

  /** Resolves once the new worker answers. It then replays to the update that the old one had reached. */
  private async replaceTrainer(): Promise<void> {
    this.activity.value = 'seeking';
    try {
      const saved = this.latestFile && (await readSavedFile(new Blob([this.latestFile as BlobPart])));
      const training = await restoreTraining(this.schedule.value, saved && { ...saved, sources: this.ownData });
      if (this.disposed) return training.service.stop();
      this.training = { ...training, data: this.data };
    } finally {
      this.activity.value = 'paused';
    }
    void this.follow('seeking', this.replayTo(this.progress.value.updates));
  }

  /** Seeking makes the last update again, which for a file's own update would mean all of them. */
  private async replayTo(target: number): Promise<void> {
    if ((await this.service.progress()).updates !== target) await this.service.seek(target);
  }

  private ensureMeasuring(): void {
    if (this.isMeasuring) return;
    this.isMeasuring = true;
    void keepMeasuring(this, () => this.service, this.measuring.signal)
      .catch(report)
      .finally(() => (this.isMeasuring = false));
  }

  private async follow(activity: 'paused' | 'playing' | 'seeking', work: Promise<void>): Promise<void> {
    const spell = ++this.spell;
    this.activity.value = activity;
    if (activity !== 'paused') this.failure.value = undefined;
    let working = true;
    const poll = async (): Promise<void> => {
      while (working) {
        await Promise.all([this.refresh(), sleep(POLL_MILLISECONDS[isShortOfCores(this) ? 'sparing' : 'usual'])]);
      }
    };
    // `work` fails whenever the worker does, so a failed poll has nothing to add.
    const ignore = (): void => undefined;
    poll().catch(ignore);
    await work.catch((error: unknown) => {
      if (!this.disposed) this.failure.value = error;
      report(error);
    });
    working = false;
    await this.refresh().catch(ignore);
    if (spell === this.spell) this.activity.value = 'paused';
  }
}
