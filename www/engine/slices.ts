// Inside a worker: one of the engine's slow measurements, a slice of time at a time. `resultsOf` is the other end.
import type { Measurement } from '#engine';

/** The longest that the worker is deaf, and so also how often progress is reported. */
const SLICE_MILLISECONDS = 100;

/** What other threads can do for the measurement, and have done. */
export interface Help {
  idle: number;
  /** Less annealing than this, in steps of one run, is not worth handing out. */
  leastSteps: number;
  done: unknown[];
}

export interface Slice {
  /** From 0 to 1. */
  share: number;
  /** A new result, which is the last if the measurement `isDone`. */
  found: unknown;
  isDone: boolean;
  /** Annealings for the idle threads. */
  lent: unknown[];
  /** Nothing can be done until one of those is back. */
  isWaiting: boolean;
}

export const NO_HELP: Help = { idle: 0, leastSteps: 0, done: [] };

export function advance(measurement: Measurement, { idle, leastSteps, done }: Help): Slice {
  const deadline = performance.now() + SLICE_MILLISECONDS;
  const canLend = (): boolean => idle > 0 && measurement.stepsToLend() > leastSteps;
  for (const runs of done) measurement.takeBack(runs);
  let found: unknown;
  do found = measurement.advance();
  while (found === undefined && !measurement.isWaiting() && !canLend() && performance.now() < deadline);
  const lent = canLend() ? Array.from({ length: idle }, () => measurement.lend()).filter(Boolean) : [];
  return {
    share: measurement.shareDone(),
    found,
    isDone: measurement.isDone(),
    lent,
    isWaiting: measurement.isWaiting(),
  };
}
