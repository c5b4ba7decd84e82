// A run's log-likelihood over time. A small model's comes with every reading; any other takes a second or so a point,
// and is measured only while something shows it.
import { computed, signal, type ReadonlySignal } from '@preact/signals';
import type { Likelihoods } from '#engine';
import { sleep } from '../engine/pace.ts';
import { workerDied } from '../engine/problems.ts';
import { withPoint } from './history.ts';
import { meterOf, type RunMeter } from './measuring-loop.ts';
import { report } from './notices.ts';
import type { Run } from './run.ts';
import { inSpareTime, isShortOfCores } from './spare-time.ts';

export type LikelihoodPoint = Likelihoods & { update: number };

const POLL_MILLISECONDS = 150;
/** During training a point is due once the run is this many times as long, or once this much time has passed. */
const GROWTH = 1.4;
const LONGEST_REST_MILLISECONDS = 15_000;

const histories = new WeakMap<Run, LikelihoodHistory>();

export class LikelihoodHistory {
  readonly points: ReadonlySignal<LikelihoodPoint[]>;
  /** The last point at or before the present update. */
  readonly present: ReadonlySignal<LikelihoodPoint | undefined>;

  private readonly run: Run;
  readonly measured = signal<LikelihoodPoint[]>([]);
  private watchers = 0;
  private working: AbortController | undefined;

  static of(run: Run): LikelihoodHistory {
    const history = histories.get(run) ?? new LikelihoodHistory(run);
    histories.set(run, history);
    return history;
  }

  private constructor(run: Run) {
    this.run = run;
    this.points = computed(() => {
      // These are exact, but may come from a damaged run file.
      const quick = run.points.value.flatMap(({ update, likelihoods }) =>
        likelihoods?.logZ ? { ...likelihoods, doubts: [], update } : [],
      );
      return quick.length > 0 ? quick : this.measured.value;
    });
    this.present = computed(() => this.points.value.findLast(({ update }) => update <= run.progress.value.updates));
    run.branch.subscribe(() => {
      this.measured.value = this.measured.peek().filter(({ update }) => update <= run.furthest.peek());
    });
  }

  /** Keeps the history growing until every watcher has called what this returns. */
  watch(): () => void {
    if (this.watchers++ === 0) {
      const { signal } = (this.working = new AbortController());
      this.keepMeasuring(signal).catch(report);
    }
    return () => {
      if (--this.watchers === 0) this.working?.abort();
    };
  }

  private async keepMeasuring(signal: AbortSignal): Promise<void> {
    const { run } = this;
    let restingSince = performance.now();
    while (!signal.aborted && !run.points.value[0]?.likelihoods) {
      const meter = meterOf(run);
      if (meter && run.points.value.length > 0 && this.isDue(performance.now() - restingSince)) {
        await this.measurePresent(meter, signal).catch((error: unknown) => {
          // The run reports a dead worker, and may be given a new one.
          if (!workerDied(error)) throw error;
        });
        restingSince = performance.now();
      }
      await sleep(POLL_MILLISECONDS);
    }
  }

  private async measurePresent(meter: RunMeter, signal: AbortSignal): Promise<void> {
    const { run } = this;
    const branch = run.branch.value;
    const specimen = await run.specimen();
    signal.throwIfAborted();
    await meter.beginLikelihoods(specimen);
    const advance = (): Promise<Likelihoods | undefined> => {
      signal.throwIfAborted();
      return meter.advanceLikelihoods();
    };
    let result: Likelihoods | undefined;
    while (!result) result = await inSpareTime(run, advance);
    const point = { ...result, update: specimen.update };
    if (branch === run.branch.value) this.measured.value = withPoint(this.measured.value, point);
  }

  private isDue(rested: number): boolean {
    const [last, { updates }] = [this.present.value?.update, this.run.progress.value];
    // The quick readings catch up first: these would halve their pace.
    if (isShortOfCores(this.run) && (this.run.present.value?.update ?? 0) < updates / GROWTH) return false;
    if (last === undefined) return true;
    if (last === updates) return false;
    return this.run.activity.value === 'paused' || updates >= GROWTH * last || rested > LONGEST_REST_MILLISECONDS;
  }
}
