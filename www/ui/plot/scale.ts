// From values to pixels, and which values an axis names.

export type Range = readonly [low: number, high: number];
export type Scale = (value: number) => number;

const SPACINGS = {
  linear: (value: number) => value,
  log: Math.log10,
  /** Logarithmic, but with a place for 0. */
  log1p: (value: number) => Math.log10(1 + value),
};
export type Spacing = keyof typeof SPACINGS;

/** `10 ** -4` is a little less than 0.0001. */
const tenTo = (power: number): number => Number(`1e${power}`);

/** A range of one value lies in the middle. */
export function scaleOf(range: Range, [from, to]: Range, spacing: Spacing = 'linear'): Scale {
  const space = SPACINGS[spacing];
  const [low, high] = [space(range[0]), space(range[1])];
  return (value) => from + (to - from) * (high === low ? 0.5 : (space(value) - low) / (high - low));
}

/** The range on which bars numbered from 0 stand side by side. */
export function bins(count: number): Range {
  return [-0.5, count - 0.5];
}

/** The least of `steps` times a power of ten that reaches `value`. */
export function roundUp(value: number, steps = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10]): number {
  if (!(value > 0)) return 1;
  const power = tenTo(Math.floor(Math.log10(value)));
  return power * (steps.find((step) => step * power >= value) ?? 10);
}

/** Holds all the values with a little to spare, or in whole decades. */
export function rangeOf(values: number[], spacing: Spacing = 'linear'): Range {
  const [min, max] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 0];
  if (spacing === 'log') {
    const lowest = Math.floor(Math.log10(min || 1));
    return [tenTo(lowest), tenTo(Math.max(lowest + 1, Math.ceil(Math.log10(max || 1))))];
  }
  if (min === 0 && max === 0) return [0, 1];
  // Without a least padding, a flat line's ticks would differ only in digits that are not written.
  const padding = Math.max(0.06 * (max - min), 1e-3 * Math.abs(max), 1e-9);
  return [min === 0 ? 0 : min - padding, max + padding];
}

/** Round values on an axis of that `length`, about `gap` apart or more. Both are in rem. */
export function ticksOf([low, high]: Range, spacing: Spacing, length: number, gap: number): number[] {
  const multiples = (step: number, from: number, to: number): number[] => {
    const first = Math.ceil(from / step - 1e-9);
    return Array.from({ length: Math.floor(to / step + 1e-9) - first + 1 }, (_, index) => (first + index) * step);
  };
  if (!(length > 0 && high > low && Number.isFinite(high - low))) return [];
  if (spacing === 'linear') return multiples(roundUp(((high - low) * gap) / length, [1, 2, 2.5, 5, 10]), low, high);

  const [from, to] = [SPACINGS[spacing](low), SPACINGS[spacing](high)];
  const perDecade = length / (to - from);
  // Powers of ten are short, so they can stand closer. A long axis has room for 3, 30 and 300 between them.
  const powers = multiples(Math.ceil(Math.min(gap, 2.3) / perDecade), Math.floor(from), to);
  const round = powers.flatMap((power) => (perDecade > 9 ? [1, 3] : [1]).map((step) => step * tenTo(power)));
  // On a short axis, 1 would touch 0.
  const all = spacing === 'log' ? round : [0, ...round.filter((tick) => SPACINGS.log1p(tick) * perDecade > 1.3)];
  return all.filter((tick) => tick >= low && tick <= high);
}
