// The one owner of a run's measurements: what has been measured, what to measure next, and the worker that does it.
import { batch, computed, signal } from '@preact/signals';
import type { Accuracy } from '#engine';
import { historyUpTo, type History, type Point } from '../../engine/history.ts';
import { lifetimeWithin } from '../../engine/lifetime.ts';
import type { ModelCopy } from '../../engine/model-copies.ts';
import { sleep } from '../../engine/pace.ts';
import type { Watching } from '../../engine/results.ts';
import { measure, type Measured } from '../../engine/slow-measuring.ts';
import { openMeter } from '../../engine/training.ts';
import type { Priority } from '../scheduler.ts';
import type { Services } from '../services.ts';
import { until } from '../waiting.ts';
import type { MeasuredRun } from './measured-run.ts';
import { inWidestGap, withPoint } from './points.ts';
import { Scoring } from './scoring.ts';

type Meter = ReturnType<typeof openMeter>;

/** Between two readings of a run that moves. The longer rest leaves time for the copies that wait. */
const REST_MILLISECONDS = { shortest: 60, longest: 500 };

export class Measurements {
  readonly points = signal<Point[]>([]);
  /** The last point at or before the present update. */
  readonly present = computed(() => this.upToPresent(this.points.value));
  /** A small model's come with every point. Any other's come from `scoring`, and only while they are watched. */
  readonly likelihoods = computed(() => {
    // These are exact, but may come from a damaged run file.
    const exact = this.points.value.flatMap(({ update, seconds, likelihoods }) =>
      likelihoods?.logZ ? { ...likelihoods, doubts: [], update, seconds } : [],
    );
    return exact.length > 0 ? exact : this.scoring.points.value;
  });
  readonly presentLikelihood = computed(() => this.upToPresent(this.likelihoods.value));
  /** Updates whose copies were lost unmeasured, with a tab or a worker. */
  readonly gaps = signal<number[]>([]);
  /** The points of the future that the last branch replaced. */
  readonly abandoned = signal<Point[]>([]);
  /** Rises whenever the future is replaced, so that results from before can be recognized as stale. */
  readonly branch = signal(0);
  /** Whether anything is being measured, or waits to be. */
  readonly isBehind = computed(
    () =>
      this.isWorking.value &&
      (this.needsReading() ||
        this.inHand.value.length > 0 ||
        (!this.run.isMoving.value && this.scoring.next() !== undefined)),
  );
  readonly scoring: Scoring;

  private readonly isWorking = signal(false);
  /** The update whose waiting copy is being read. */
  private readonly inHand = signal<number[]>([]);
  private meter: Meter | undefined;
  private presentDueAt = 0;
  private isHurried = false;

  constructor(
    private readonly run: MeasuredRun,
    { points, likelihoods, gaps, abandoned }: History,
    private readonly services: Services,
  ) {
    this.points.value = points;
    this.scoring = new Scoring(run, this.points, this.branch, services.scheduler);
    this.scoring.points.value = likelihoods;
    this.abandoned.value = abandoned;
    this.markGaps(gaps);
    services.unsettled.trackWhile(() => this.isBehind.value, run.lifetime);
    // Not before the run has said whether it starts with a replay.
    queueMicrotask(() => this.start());
  }

  /** The run's update, or the number of the last of some checkpoints. */
  get presentUpdate(): number {
    return this.run.progress.value.updates;
  }

  /** Measures until the run ends or a worker dies. After that, this starts again with a new worker. */
  start(): void {
    if (this.isWorking.peek()) return;
    this.isWorking.value = true;
    const working = lifetimeWithin(this.run.lifetime);
    const meter = (this.meter = openMeter(this.run.data, working.signal));
    Promise.all([this.keepReading(meter, working.signal), this.scoring.keepScoring(meter, working.signal)]).catch(
      (error) => {
        working.abort();
        this.isWorking.value = false;
        this.services.notices.report(error);
      },
    );
  }

  /** A slow measurement of a copy of the model, in a worker of its own. Training goes on meanwhile. */
  measure<Name extends keyof Measured>(name: Name, copy: ModelCopy, watching: Watching): Promise<Measured[Name]> {
    const inTurn = <T>(slice: () => Promise<T>): Promise<T> => this.services.scheduler.run(() => 'asked', slice);
    return measure(name, { ...copy, data: { packed: this.run.data.training } }, { ...watching, inTurn });
  }

  /** With label units: which classes the present model confuses, and its worst mistakes. */
  async presentAccuracy(): Promise<(Accuracy & { update: number }) | undefined> {
    const { model, update } = await this.run.presentCopy();
    const accuracy = await this.services.scheduler.run(
      () => 'asked',
      async () => this.meter?.accuracy(model),
    );
    return accuracy && { ...accuracy, update };
  }

  /** Resolves once every copy that waits has been measured, and a paused run's present too. */
  async catchUp(): Promise<void> {
    this.isHurried = true;
    const noneWait = (): boolean => this.unmeasured().length === 0;
    await until(() => !this.isBehind.value || (this.run.isMoving.value && noneWait()), this.run.lifetime);
    this.isHurried = false;
  }

  /** What a file would hold now. Copies are not saved, so those that still wait are gaps in it. */
  history(): Omit<History, 'furthest' | 'above'> {
    return {
      points: this.points.value,
      abandoned: this.abandoned.value,
      // Only the last picture is worth its room.
      likelihoods: this.scoring.points.value.map((point, index, all) =>
        all[index + 1] ? { ...point, missedMode: undefined } : point,
      ),
      gaps: [...this.gaps.value, ...this.unmeasured()],
    };
  }

  markGaps(updates: number[]): void {
    const measured = new Set(this.points.value.map(({ update }) => update));
    this.gaps.value = [...new Set([...this.gaps.value, ...updates])].filter((update) => !measured.has(update));
  }

  /** Forgets what was measured after `update`, since the run now goes another way from there. */
  branchAt(update: number): void {
    const [{ points, gaps, abandoned }, estimated] = [this, this.scoring.points];
    const whole = { points: points.value, likelihoods: estimated.value, gaps: gaps.value, abandoned: abandoned.value };
    const past = historyUpTo(update, whole);
    batch(() => {
      points.value = past.points;
      estimated.value = past.likelihoods;
      gaps.value = past.gaps;
      abandoned.value = past.abandoned;
      this.scoring.forgetAfter(update);
      this.branch.value++;
    });
  }

  private upToPresent<T extends { update: number }>(points: T[]): T | undefined {
    return points.findLast(({ update }) => update <= this.run.progress.value.updates);
  }

  private unmeasured(): number[] {
    return [...this.run.waiting.value, ...this.inHand.value];
  }

  /** A replay only passes through its updates, so its present is not read. */
  private lacksPresent(): boolean {
    const { progress, settings, target } = this.run;
    const { update, k } = this.present.value ?? {};
    return target.value === undefined && (update !== progress.value.updates || k !== settings.value.k);
  }

  private needsReading(): boolean {
    return this.lacksPresent() || this.run.waiting.value.length > 0;
  }

  private isPresentDue(): boolean {
    return this.lacksPresent() && (!this.run.isMoving.value || performance.now() >= this.presentDueAt);
  }

  private async keepReading(meter: Meter, lifetime: AbortSignal): Promise<void> {
    const priority = (): Priority => (this.isPresentDue() ? 'present' : this.isHurried ? 'asked' : 'past');
    for (;;) {
      await until(() => this.needsReading(), lifetime);
      if (this.isPresentDue() || this.run.waiting.value.length > 0)
        await this.services.scheduler.run(priority, () => this.readNext(meter));
      else await sleep(REST_MILLISECONDS.shortest);
    }
  }

  /** Reads the present before the past. */
  private async readNext(meter: Meter): Promise<void> {
    const [branch, start, isPresent] = [this.branch.value, performance.now(), this.isPresentDue()];
    const { waiting, progress } = this.run;
    const past = inWidestGap(waiting.value, this.points.value);
    const wanted = isPresent ? progress.value.updates : past;
    if (wanted === undefined) return;
    const isWaiting = waiting.value.includes(wanted);
    // A waiting copy has the k of its time, which may since have been changed.
    const isRead = !isPresent && this.points.value.some(({ update }) => update === wanted);
    try {
      if (isWaiting) this.inHand.value = [wanted];
      const copy = await (isWaiting ? this.run.takeCopy(wanted) : this.run.presentCopy());
      if (!copy || isRead) return;
      const { update, examples, seconds } = copy;
      const point = { ...(await meter.read(copy)), update, examples, seconds };
      if (branch === this.branch.value) this.points.value = withPoint(this.points.value, point);
    } finally {
      // It stays a gap only if it has not got its point.
      this.markGaps(branch === this.branch.value ? this.inHand.value : []);
      this.inHand.value = [];
    }
    const { shortest, longest } = REST_MILLISECONDS;
    const rest =
      waiting.value.length > 0 ? longest : Math.min(longest, Math.max(shortest, 2 * (performance.now() - start)));
    if (isPresent) this.presentDueAt = performance.now() + rest;
  }
}
