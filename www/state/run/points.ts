// The points on a run's charts.

const MAX_POINTS = 400;

/** Adds a point in order of update, replacing one at the same update. The list never outgrows a fixed size. */
export function withPoint<T extends { update: number }>(points: readonly T[], point: T): T[] {
  const all = [...points.filter(({ update }) => update !== point.update), point].sort((a, b) => a.update - b.update);
  return all.length > MAX_POINTS ? all.toSpliced(mostCrowded(all.map(({ update }) => update)), 1) : all;
}

/** The point that would be missed least, on a linear axis and on a logarithmic one. Never the first or the last. */
function mostCrowded(updates: number[]): number {
  const last = updates.at(-1) ?? 1;
  const places = updates.map((update) => update / last + Math.log1p(update) / Math.log1p(last));
  const gaps = places.map((_, index) => (places[index + 1] ?? Infinity) - (places[index - 1] ?? -Infinity));
  return gaps.indexOf(Math.min(...gaps));
}

/** The update that lies furthest from any point, on a logarithmic axis. So a chart gets its outline first. */
export function inWidestGap(updates: readonly number[], points: readonly { update: number }[]): number | undefined {
  const room = (update: number): number =>
    Math.min(Number.MAX_VALUE, ...points.map((point) => Math.abs(Math.log1p(point.update) - Math.log1p(update))));
  return updates.toSorted((a, b) => room(b) - room(a))[0];
}
