// Gives a run its points: first the copies that the trainer has put by, then the present model.
import { sleep } from '../engine/pace.ts';
import { startMeasuring, type Training } from '../engine/training.ts';
import { withPoint } from './history.ts';
import type { Point, Run } from './run.ts';
import { inSpareTime, isFlatOut } from './spare-time.ts';

const SHORTEST_REST_MILLISECONDS = 60;
const LONGEST_REST_MILLISECONDS = 500;

export type RunMeter = Awaited<ReturnType<typeof startMeasuring>>;

const meters = new WeakMap<Run, RunMeter>();

/** The run's measuring worker, while it has one. */
export function meterOf(run: Run): RunMeter | undefined {
  return meters.get(run);
}

/** Goes on until `signal` aborts, and rejects if either worker dies. The trainer's may be replaced meanwhile. */
export async function keepMeasuring(run: Run, trainer: () => Training['service'], signal: AbortSignal): Promise<void> {
  const meter = await startMeasuring(run.data);
  const stop = (): void => meter.stop();

  /** Gives the time to rest afterwards. */
  const measureNext = async (): Promise<number> => {
    const branch = run.branch.value;
    const waiting = await trainer().waitingSpecimen(isFlatOut(run) && run.activity.value === 'playing');
    const specimen = waiting ?? (presentIsMeasured(run) ? undefined : await run.specimen());
    if (!specimen) return SHORTEST_REST_MILLISECONDS;
    const { update, examples, seconds } = specimen;
    const start = performance.now();
    const point = { ...(await meter.read(specimen)), update, examples, seconds };
    if (branch === run.branch.value) run.points.value = withPoint(run.points.value, point);
    const rest = Math.min(2 * (performance.now() - start), LONGEST_REST_MILLISECONDS);
    return waiting ? 0 : Math.max(SHORTEST_REST_MILLISECONDS, rest);
  };

  signal.addEventListener('abort', stop);
  meters.set(run, meter);
  try {
    while (!signal.aborted) {
      const rest = await inSpareTime(run, measureNext);
      if (rest > 0) await sleep(rest);
    }
  } finally {
    meters.delete(run);
    signal.removeEventListener('abort', stop);
    stop();
  }
}

function presentIsMeasured(run: Run): boolean {
  const { updates } = run.progress.value;
  const isPresent = ({ update, k }: Point): boolean => update === updates && k === run.settings.value.k;
  return run.activity.value === 'seeking' || run.points.value.some(isPresent);
}
