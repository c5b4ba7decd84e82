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
