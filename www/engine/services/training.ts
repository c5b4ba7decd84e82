import { Trainer } from '#engine';
import type { DataSummary, Progress, ScheduleEntry, Settings, SettingsInput } from '#engine';
import { openData, type Sources } from '../data-source.ts';
import { copyOf, WaitingCopies, type ModelCopy } from '../model-copies.ts';
import { withConversion } from '../model-header.ts';
import { breathe, sleep, updatesPerSecond, type Pace } from '../pace.ts';
import { release } from '../release.ts';
import { settingsAfter, withChanges } from '../schedule.ts';

/** Short enough that a snapshot is never more than a frame away. */
const SLICE_MILLISECONDS = 12;
const PREVIEW_ROWS = 64;

export interface PreparedData {
  summary: DataSummary;
  /** The first rows, one byte per unit. */
  preview: Uint8Array;
  /** Packed bits of the rows in use, for measuring. */
  training: Uint8Array;
  heldOut: Uint8Array | undefined;
  /** With label units or layers below: the same two sets as pixels. */
  pictures: { training: Uint8Array; heldOut: Uint8Array | undefined } | undefined;
  /** The model file of any layers below. */
  below: Uint8Array | undefined;
}

/** Totals since the start of the run. Training stops at whichever comes first. */
export interface Goal {
  updates?: number;
  examples?: number;
  seconds?: number;
}

export default class TrainingService {
  private readonly trainer: Trainer;
  private readonly copies: WaitingCopies | undefined;
  private readonly conversion: string | undefined;
  private prepared: PreparedData | undefined;
  private pace: Pace = 'max';
  /** Ends the `train` call in hand. */
  private training = new AbortController();

  /** `file` is a model to begin with, or a run to resume. Without one, a new RBM starts, on top of the model `on` if that is given. */
  constructor(sources: Sources, settings: Settings, keepsCopies: boolean, file?: Uint8Array, on?: Uint8Array) {
    this.conversion = sources.conversion;
    const chosen = openData(sources.training).forTraining(settings);
    const data = file ? chosen.forModel(file) : chosen.forNewLayer(on, settings.labelUnits);
    const heldOut = sources.heldOut && openData(sources.heldOut).forHoldingOut(settings).encodedLike(data);
    const pictures = data.packPictures();
    this.trainer = file ? Trainer.open(data, settings, file) : new Trainer(data, settings);
    this.prepared = {
      summary: data.summary(),
      preview: data.rows(0, PREVIEW_ROWS),
      training: data.packBits(),
      heldOut: heldOut?.packBits(),
      pictures: pictures && { training: pictures, heldOut: heldOut?.packPictures() },
      below: data.layersBelow(),
    };
    data.free();
    heldOut?.free();
    release(...Object.values({ ...sources.training }), ...Object.values({ ...sources.heldOut }), file);
    this.copies = keepsCopies ? new WaitingCopies() : undefined;
    // A resumed run brings its present point with it.
    if (this.trainer.progress().updates === 0) this.copies?.keepIfDue(this.trainer, 0);
  }

  takeData(): PreparedData {
    const { prepared } = this;
    if (!prepared) throw new Error('the data has been taken already');
    this.prepared = undefined;
    return prepared;
  }

  /** Trains until the goal is reached, or `pause` or `train` is called. */
  async train(pace: Pace, goal: Goal = {}): Promise<void> {
    const { updates = Infinity, examples = Infinity, seconds = Infinity } = goal;
    this.pause();
    const { signal } = (this.training = new AbortController());
    this.pace = pace;
    let owed = 1;
    let before = performance.now();
    while (!signal.aborted) {
      const done = this.trainer.progress();
      if (done.updates >= updates || done.examples >= examples || done.seconds >= seconds) return;
      const now = performance.now();
      const speed = updatesPerSecond(this.pace, done.updates);
      // Time lost to a slow update is not made up for later.
      owed = speed === Infinity ? speed : Math.min(owed + (speed * (now - before)) / 1000, 1 + speed / 10);
      before = now;
      if (owed >= 1) owed -= this.advance(Math.min(updates, done.updates + Math.floor(owed)), examples) - done.updates;
      await (owed >= 1 ? breathe() : sleep(SLICE_MILLISECONDS));
    }
  }

  setPace(pace: Pace): void {
    this.pace = pace;
  }

  pause(): void {
    this.training.abort();
  }

  step(): Promise<void> {
    return this.train('max', { updates: this.trainer.progress().updates + 1 });
  }

  /** Goes back or forward to just after that update. */
  seek(updates: number): Promise<void> {
    this.trainer.approach(updates);
    return this.train('max', { updates });
  }

  /** Takes effect after update `at`, or at once if that has passed. Gives which it was, and the new schedule. */
  change(changes: SettingsInput, at = 0): { update: number; schedule: ScheduleEntry[] } {
    const update = Math.max(at, this.trainer.progress().updates);
    this.trainer.changeAfter(update, withChanges(settingsAfter(this.trainer.schedule(), update), changes));
    this.copies?.forgetAfter(update);
    return { update, schedule: this.trainer.schedule() };
  }

  progress(): Progress {
    return this.trainer.progress();
  }

  /** Calls any method of the engine's trainer. Use it through `ask` in training.ts, which has the types. */
  ask(method: keyof Trainer, args: unknown[]): unknown {
    const answer = (this.trainer[method] as (...args: unknown[]) => unknown).apply(this.trainer, args);
    const isFile = method === 'model' || method === 'runFile';
    return isFile && this.conversion ? withConversion(answer as Uint8Array, this.conversion) : answer;
  }

  /** The progress, and the updates whose copies wait to be measured. */
  status(): { progress: Progress; waiting: number[] } {
    return { progress: this.trainer.progress(), waiting: this.copies?.updates ?? [] };
  }

  takeCopy(update: number): ModelCopy | undefined {
    return this.copies?.take(update);
  }

  presentCopy(): ModelCopy {
    return copyOf(this.trainer);
  }

  private advance(untilUpdates: number, untilExamples: number): number {
    this.trainer.advance({
      untilUpdates: Math.min(untilUpdates, this.copies?.due ?? Infinity),
      untilExamples,
      milliseconds: SLICE_MILLISECONDS,
      unwatched: !this.copies,
    });
    const { updates } = this.trainer.progress();
    this.copies?.keepIfDue(this.trainer, updates);
    return updates;
  }
}
