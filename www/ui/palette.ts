// Colour scales for pictures. All run from −scale to +scale, with zero at the picture's background.
import { computed } from '@preact/signals';
import { look, type Colour } from './appearance.ts';

/** The colours that values below and above zero run through, outwards from zero. */
const STOPS = {
  data: [['muted'], ['data']],
  fantasy: [['muted'], ['fantasy']],
  ink: [['muted'], ['ink']],
  /** For sums of both phases: orange where the data has won, blue where the fantasy has. */
  signed: [
    ['fantasy', 'fantasy-strong'],
    ['data', 'data-strong'],
  ],
} satisfies Record<string, [Colour[], Colour[]]>;

export type Palette = keyof typeof STOPS;

/** Levels on each side of zero. */
export const LEVELS = 127;

function channels(hex: string): number[] {
  const digits = hex.length === 4 ? hex.replace(/\w/g, '$&$&') : hex;
  return [1, 3, 5].map((at) => parseInt(digits.slice(at, at + 2), 16));
}

function mix(from: number[], to: number[], share: number): number[] {
  return from.map((value, channel) => value + ((to[channel] ?? 0) - value) * share);
}

/** For each palette, an RGBA pixel for each level from −LEVELS to LEVELS. */
export const palettes = computed(() => {
  const { colours } = look.value;
  const table = ([below, above]: [Colour[], Colour[]]): Uint32Array => {
    const rgba = Array.from({ length: 2 * LEVELS + 1 }, (_, index) => {
      const [first, ...rest] = (index < LEVELS ? below : above).map((name) => channels(colours[name]));
      const [middle, end] = [first ?? [], rest.at(-1) ?? first ?? []];
      const turn = rest.length > 0 ? 0.7 : 1;
      const share = Math.abs(index - LEVELS) / LEVELS;
      const colour =
        share <= turn
          ? mix(channels(colours.canvas), middle, share / turn)
          : mix(middle, end, (share - turn) / (1 - turn));
      return [...colour, 255];
    });
    return new Uint32Array(new Uint8ClampedArray(rgba.flat()).buffer);
  };
  const tables = Object.entries(STOPS).map(([name, stops]) => [name, table(stops)]);
  return Object.fromEntries(tables) as Record<Palette, Uint32Array>;
});

export function cssGradient(palette: Palette, signed: boolean): string {
  const pixels = new Uint8Array(palettes.value[palette].buffer);
  const stops = Array.from({ length: 9 }, (_, stop) => {
    const level = Math.round(signed ? (stop * LEVELS) / 4 : LEVELS + (stop * LEVELS) / 8);
    return `rgb(${pixels.subarray(4 * level, 4 * level + 3).join(' ')})`;
  });
  return `linear-gradient(90deg, ${stops.join(', ')})`;
}

/** The largest size in any of the arrays: the scale at which nothing is clipped. */
export function largest(...arrays: ArrayLike<number>[]): number {
  let size = 0;
  for (const values of arrays) {
    for (let index = 0; index < values.length; index++) size = Math.max(size, Math.abs(values[index] ?? 0));
  }
  return size;
}
