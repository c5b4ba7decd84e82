// Where the names of the data's kinds are written on the map.
import type { Size } from '../../../ui/use-size.ts';

/** In pixels. `x` and `y` are its middle, and `size` is its type's. */
interface Label {
  text: string;
  x: number;
  y: number;
  width: number;
  size: number;
}

/** A longer name is cut short. */
const MOST_EMS = 8;

/** A generous width for bold type, in which a Chinese character is square. */
function emsOf(text: string): number {
  const ems = [...text].reduce(
    (sum, letter) => sum + (/[ -~]/.test(letter) && !/[A-Zmw]/.test(letter) ? 0.62 : 1),
    0.2,
  );
  return Math.min(ems, MOST_EMS);
}

/** Each goes to the free place nearest to where it is wanted, inside the room. One with no free place is left out. */
export function placeLabels(wanted: { text: string; at: [number, number] }[], room: Size, rem: number): Label[] {
  // Digits can be large. Words would bury the map.
  const size = rem * (wanted.every(({ text }) => text.length <= 2) ? 1.9 : 1.15);
  const steps = Array.from({ length: 41 }, (_, index) => ((index - 20) * size) / 4);
  const shifts = steps.flatMap((dx) => steps.map((dy) => [dx, dy] as const));
  shifts.sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
  const placed: Label[] = [];
  for (const { text, at } of wanted) {
    const width = emsOf(text) * size;
    const isFree = ({ x, y }: Label): boolean =>
      Math.abs(x - room.width / 2) <= (room.width - width) / 2 &&
      Math.abs(y - room.height / 2) <= (room.height - size) / 2 &&
      placed.every((other) => Math.abs(other.x - x) >= (other.width + width) / 2 || Math.abs(other.y - y) >= size);
    const label = shifts.map(([dx, dy]) => ({ text, x: at[0] + dx, y: at[1] + dy, width, size })).find(isFree);
    if (label) placed.push(label);
  }
  return placed;
}
