// Colour scales for pictures. All run from −scale to +scale.
import { computed } from '@preact/signals';
import { look, type Colour } from './appearance.ts';

/** Where `signed` has its plain orange and blue. Beyond that it runs on to their stronger shades. */
export const PLAIN = 0.7;

/** Where `weighted` has a pixel that is on and has no weight. */
export const WEIGHTLESS = -0.2;

/** A colour, its place between −1 and 1, and how much of it lies over the canvas if not all. */
type Stop = [place: number, colour: Colour, strength?: number];

// prettier-ignore
const STOPS = {
  data: [[-1, 'muted'], [0, 'canvas'], [1, 'data']],
  fantasy: [[-1, 'muted'], [0, 'canvas'], [1, 'fantasy']],
  ink: [[-1, 'muted'], [0, 'canvas'], [1, 'ink']],
  /** For both phases in one picture, such as the gradient: orange where the data wins, blue where the fantasy does. */
  signed: [[-1, 'fantasy-strong'], [-PLAIN, 'fantasy'], [0, 'canvas'], [PLAIN, 'data'], [1, 'data-strong']],
  /** Weights and biases belong to neither phase, so they are grey: ink is positive, paper negative, and zero between. */
  weights: [[-1, 'canvas'], [1, 'ink']],
  /** Pixels that are on lie below zero and the others above it. Both grow blue with their weights. */
  weighted: [[-1, 'fantasy-strong'], [WEIGHTLESS, 'muted', 0.32], [0, 'canvas'], [1, 'fantasy']],
} satisfies Record<string, Stop[]>;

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
  const shadeOf = ([, colour, strength = 1]: Stop): number[] =>
    mix(channels(colours.canvas), channels(colours[colour]), strength);
  const table = (stops: Stop[]): Uint32Array => {
    const rgba = Array.from({ length: 2 * LEVELS + 1 }, (_, index) => {
      const place = index / LEVELS - 1;
      const next = stops.findIndex(([at], stop) => stop > 0 && at >= place);
      const [from, to] = stops.slice(next - 1) as [Stop, Stop];
      return [...mix(shadeOf(from), shadeOf(to), (place - from[0]) / (to[0] - from[0])), 255];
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
