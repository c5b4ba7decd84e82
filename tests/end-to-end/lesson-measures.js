// Shared by the two checks of what lessons promise: lesson-claims.js, and tests/unit/lesson-seeds.test.js.

export const OTHER_SEEDS = [2, 3];
/** One step of each of three screens takes its other seeds in the page, which must keep nothing of the seed before. */
export const SEEDED_IN_THE_PAGE = ['contrastive-divergence 1', 'digits 1', 'memory 3'];

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;
export const dot = (a, b) => sum(a.map((value, index) => value * b[index]));
export const likeness = (a, b) => Math.abs(dot(a, b)) / Math.sqrt(dot(a, a) * dot(b, b));

/** How many times its fair share of `glow` lies on pixels that differ from one beside them, in a 28 × 28 picture. */
export function glowOnEdges(ink, glow) {
  const isEdge = ink.map((on, at) => Number([-28, -1, 1, 28].some((by) => (ink[at + by] ?? on) !== on)));
  return dot(isEdge, glow) / sum(glow) / mean(isEdge);
}
