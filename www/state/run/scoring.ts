// A run's likelihoods, where they are too slow to come with every reading: which model to score next, and how finely.
import { signal, type ReadonlySignal } from '@preact/signals';
import type { Likelihoods } from '#engine';
import type { LikelihoodPoint, Point } from '../../engine/history.ts';
import { onAbort } from '../../engine/lifetime.ts';
import type { ModelCopy } from '../../engine/model-copies.ts';
import { resultsOf } from '../../engine/results.ts';
import type { openMeter } from '../../engine/training.ts';
import type { Priority, Scheduler } from '../scheduler.ts';
import { until } from '../waiting.ts';
import type { MeasuredRun } from './measured-run.ts';
import { withPoint } from './points.ts';

/** During training a likelihood is due once the run is this many times as long, or once this much time has passed. */
const DUE = { growth: 1.4, milliseconds: 15_000 };
const MAX_WAITING = 8;
/** A model that the run has left behind is annealed in this many steps, or in fewer while others wait. */
const STEPS_IN_PASSING = { usual: 1000, hurried: 300 };

/** An estimate from an earlier release has no status, and is made again. */
const isFinal = ({ logZ, annealing }: Likelihoods): boolean =>
  logZ.kind === 'exact' || (annealing !== undefined && annealing.status !== 'unfinished');
const stepsOf = (point: Likelihoods | undefined): number => point?.annealing?.steps ?? 0;

export class Scoring {
  readonly points = signal<LikelihoodPoint[]>([]);
  /** The update that is being scored, and the share of the longest estimate that is done. */
  readonly inHand = signal<{ update: number; share: number }>();

  private readonly waiting = signal<ModelCopy[]>([]);
  private readonly watchers = signal(0);
  /** A model that a view wants the best estimate of, wherever the run goes meanwhile. */
  private readonly held = signal<ModelCopy>();
  private scoredAt = performance.now();

  constructor(
    private readonly run: MeasuredRun,
    private readonly readings: ReadonlySignal<Point[]>,
    private readonly branch: ReadonlySignal<number>,
    private readonly scheduler: Scheduler,
  ) {}

  /** Keeps `points` growing until every watcher has called what this returns. */
  watch(): () => void {
    this.watchers.value = this.watchers.peek() + 1;
    return () => (this.watchers.value = this.watchers.peek() - 1);
  }

  /** Asks for these copies' likelihoods. A race does, because its runs must be scored at the same moment. */
  score(...copies: ModelCopy[]): void {
    this.waiting.value = [...this.waiting.value.slice(1 - MAX_WAITING), ...copies];
  }

  /** Refines that copy's point to the end, unless `lifetime` ends first or a branch takes that model away. */
  async settle(copy: ModelCopy, lifetime: AbortSignal): Promise<void> {
    this.held.value = copy;
    onAbort(lifetime, () => this.held.peek() === copy && (this.held.value = undefined));
    await until(() => this.isSettled(copy.update) || this.held.value !== copy, lifetime);
  }

  at(update: number): LikelihoodPoint | undefined {
    return this.points.value.find((point) => point.update === update);
  }

  forgetAfter(update: number): void {
    this.waiting.value = this.waiting.value.filter((copy) => copy.update <= update);
    if ((this.held.value?.update ?? 0) > update) this.held.value = undefined;
  }

  /** What is most wanted now. A paused model's first estimate comes before the past, and its later ones after. */
  next(): ModelCopy | 'present' | undefined {
    const held = this.held.value;
    if (held && !this.isSettled(held.update)) return held;
    if (!this.isWatched()) return undefined;
    const [paused, newest] = [this.pausedAt(), this.waiting.value.at(-1)];
    if (paused === undefined) return newest ?? (this.isDue() ? 'present' : undefined);
    return !this.at(paused) ? 'present' : (newest ?? (this.isSettled(paused) ? undefined : 'present'));
  }

  async keepScoring(meter: ReturnType<typeof openMeter>, lifetime: AbortSignal): Promise<void> {
    onAbort(lifetime, () => (this.inHand.value = undefined));
    for (;;) {
      await until(() => this.next(), lifetime);
      const [branch, next] = [this.branch.value, this.next()];
      const copy = next === 'present' ? await this.run.presentCopy() : next;
      if (!copy) continue;
      const { update, seconds } = copy;
      const isStale = (): boolean => branch !== this.branch.value;
      const results = resultsOf<Likelihoods>(meter.advanceLikelihoods, copy.model, {
        cores: () => this.scheduler.coresToSpare,
        inTurn: (slice) => this.scheduler.run(() => this.priorityOf(update), slice),
        isEnough: () => isStale() || this.canLeave(update),
        onProgress: (share) => (this.inHand.value = { update, share }),
        signal: lifetime,
      });
      await meter.beginLikelihoods(copy);
      // An estimate that is taken up again first repeats the rounds that it had.
      for await (const found of results) {
        if (!isStale() && (isFinal(found) || stepsOf(found) > stepsOf(this.at(update))))
          this.points.value = withPoint(this.points.value, { ...found, update, seconds });
      }
      this.inHand.value = undefined;
      this.scoredAt = performance.now();
      if (this.at(update)) this.waiting.value = this.waiting.value.filter((other) => other.update !== update);
    }
  }

  /** The first reading shows whether the model is small enough to need no scoring. */
  private isWatched(): boolean {
    const [first] = this.readings.value;
    return this.watchers.value > 0 && first !== undefined && !first.likelihoods;
  }

  private pausedAt(): number | undefined {
    return this.run.isMoving.value ? undefined : this.run.progress.value.updates;
  }

  private isSettled(update: number): boolean {
    const point = this.at(update);
    return point !== undefined && isFinal(point);
  }

  private isDue(): boolean {
    const { updates } = this.run.progress.value;
    const last = this.points.value.findLast(({ update }) => update <= updates)?.update;
    if (last === updates || this.run.isRacing.value) return false;
    return last === undefined || updates >= DUE.growth * last || performance.now() - this.scoredAt > DUE.milliseconds;
  }

  /** Whether the estimate in hand should give way. */
  private canLeave(update: number): boolean {
    const [held, paused] = [this.held.value?.update, this.pausedAt()];
    if (held !== undefined && !this.isSettled(held)) return update !== held;
    if (!this.isWatched() || this.isSettled(update)) return true;
    if (paused !== undefined && !this.at(paused)) return update !== paused;
    const doOthersWait = this.waiting.value.some((copy) => copy.update !== update);
    if (update === paused && !doOthersWait) return false;
    const isHurried = doOthersWait || paused !== undefined;
    return stepsOf(this.at(update)) >= STEPS_IN_PASSING[isHurried ? 'hurried' : 'usual'];
  }

  private priorityOf(update: number): Priority {
    if (update === this.pausedAt()) return this.at(update) ? 'past' : 'present';
    return this.run.isMoving.value && update !== this.held.value?.update ? 'spare' : 'asked';
  }
}
