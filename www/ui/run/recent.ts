// What a run has measured of itself lately.
import { useLayoutEffect } from 'preact/hooks';
import type { LikelihoodPoint, Point } from '../../engine/history.ts';
import type { Run } from '../../state/run/run.ts';

/** Learning is seen on a logarithmic axis, so a measurement ages by the factor by which the run has grown since. */
const STALE = { factor: 4, spareUpdates: 10 };

/**
 * Measuring lags behind training. A measurement may stand, with its update beside it, until the run has moved so far
 * that it describes quite another model.
 */
export function ifRecent<T extends { update: number }>(measured: T | undefined, present: number): T | undefined {
  if (!measured) return undefined;
  const [earlier, later] = [Math.min(measured.update, present), Math.max(measured.update, present)];
  return later <= STALE.factor * earlier + STALE.spareUpdates ? measured : undefined;
}

export function recentPoint({ measurements, progress }: Run): Point | undefined {
  return ifRecent(measurements.present.value, progress.value.updates);
}

/** Likelihoods are slow to come by, so they are measured only while a component that uses this is shown. */
export function useRecentLikelihood({ measurements, progress }: Run): LikelihoodPoint | undefined {
  useLayoutEffect(() => measurements.scoring.watch(), [measurements]);
  return ifRecent(measurements.presentLikelihood.value, progress.value.updates);
}
