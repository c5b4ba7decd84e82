// Where the names of the data's kinds are written on the map.
import { isShortName } from '../../../ui/class-names.ts';
import type { Size } from '../../../ui/use-size.ts';

/** In pixels. `x` and `y` are its middle. */
export interface Box extends Size {
  x: number;
  y: number;
}

interface Label extends Box {
  text: string;
  /** Of its type. */
  size: number;
}

/** In ems: the height of a line, and the room for the outline on either side of a name. */
export const LINE = 1.2;
const MARGIN = 0.2;

/**
 * Each goes to the free place nearest to where it is wanted, inside the room. One with no free place is left out, and
 * one that is wider than the room is cut short. `emsOf` gives a name's width.
 */
export function placeLabels(
  wanted: { text: string; at: readonly [number, number] }[],
  room: Size,
  rem: number,
  emsOf: (text: string) => number,
  taken: Box[] = [],
): Label[] {
  // Digits can be large. Words would bury the map, and the more so the more there are.
  const size = rem * (wanted.length > 16 ? 0.95 : wanted.every(({ text }) => isShortName(text)) ? 1.9 : 1.15);
  const steps = Array.from({ length: 41 }, (_, index) => ((index - 20) * size) / 3);
  const shifts = steps.flatMap((dx) => steps.map((dy) => [dx, dy] as const));
  shifts.sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
  const placed: Label[] = [];
  for (const { text, at } of wanted) {
    const [width, height] = [Math.min(room.width, (emsOf(text) + 2 * MARGIN) * size), LINE * size];
    const others = [...taken, ...placed];
    const isFree = ({ x, y }: Box): boolean =>
      Math.abs(y - room.height / 2) <= (room.height - height) / 2 &&
      others.every(
        (other) =>
          Math.abs(other.x - x) >= (other.width + width) / 2 || Math.abs(other.y - y) >= (other.height + height) / 2,
      );
    const inside = (x: number): number => Math.max(width / 2, Math.min(room.width - width / 2, x));
    const label = shifts
      .map(([dx, dy]) => ({ text, x: inside(at[0] + dx), y: at[1] + dy, width, height, size }))
      .find(isFree);
    if (label) placed.push(label);
  }
  return placed;
}
