// A canvas whose drawing eases from one true state to the next.
import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Layout } from '../../engine/layout.ts';
import { look, rem } from '../../ui/appearance.ts';
import { animate, cleared } from '../../ui/canvas.ts';
import { useWorkspace } from '../../ui/context.ts';
import { LEVELS, palettes } from '../../ui/palette.ts';
import { paintTiles } from '../../ui/tile-grid.ts';
import { asDrawn, labelsOn, shapeOf } from '../../ui/unit-picture.ts';
import { useSize, type Size } from '../../ui/use-size.ts';

/** A smaller picture has no room for its label's name. In rem. */
const MIN_NAMED_SIDE = 5;

export type Numbers = Record<string, Float32Array>;

/** Everything is in CSS pixels. */
export interface Brush extends Size {
  context: CanvasRenderingContext2D;
  /** Whether a picture can be read without a background that shows where it ends. */
  hasMargin: boolean;
  /** Draws picture number `index` of `values` in the middle of a square. */
  picture(values: Float32Array, index: number, colours: Uint32Array, square: Square, scale?: number): void;
}

export interface Square {
  x: number;
  y: number;
  size: number;
}

interface SurfaceProps<T> {
  /** Where the numbers are heading. */
  target: T;
  draw: (brush: Brush, now: T) => void;
  /** How a row of the data is drawn. */
  of: Layout;
  /** The time in which the numbers get two thirds of the way. */
  milliseconds: number;
  /** Numbers that go there at once. Half way between two pictures is no picture. */
  atOnce?: keyof T;
  label?: string;
  testId?: string;
}

/** The colours of the two phases, on no background: a value gives only how opaque its pixel is. */
export const inks = computed(() => {
  const inkOf = (palette: Uint32Array): Uint32Array =>
    palette.map((_, level) => ((palette.at(-1) ?? 0) & 0xffffff) | ((2 * Math.max(0, level - LEVELS)) << 24));
  const { data, fantasy, weighted } = palettes.value;
  // Its pixels that are on lie below zero, and keep their colours.
  const overNothing = inkOf(weighted).map((ink, level) => (level < LEVELS ? (weighted[level] ?? ink) : ink));
  return { data: inkOf(data), fantasy: inkOf(fantasy), weighted: overNothing };
});

export type Ink = keyof typeof inks.value;

/** Each picture is painted here at one pixel per value, and then enlarged. */
const onePicture = computed(() => new OffscreenCanvas(1, 1));

/** After this many of those times, what is left of the way cannot be seen. */
const TIMES_TO_ARRIVE = 6;
const MIN_SIDE_WITH_MARGIN = 16;

export function Surface<T extends Numbers>(props: SurfaceProps<T>): JSX.Element {
  const { target, draw, of, milliseconds, atOnce, label, testId } = props;
  const { pending } = useWorkspace();
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const room = useSize(frame);
  const shown = useRef<T>(null);
  const paint = useRef<() => void>(null);
  paint.current = () => {
    const brush = brushFor(canvas.current, room, of);
    if (brush && shown.current) draw(brush, shown.current);
  };

  useLayoutEffect(() => {
    const now = shown.current;
    const fits = now && Object.entries(target).every(([name, { length }]) => now[name]?.length === length);
    if (fits && atOnce) now[atOnce] = structuredClone(target[atOnce]);
    const moving = new AbortController();
    pending.trackWhile(() => true, moving.signal);
    let last = 0;
    const stop = animate(fits ? TIMES_TO_ARRIVE * milliseconds : 0, (share) => {
      if (share < 1 && now) approach(now, target, 1 - Math.exp(TIMES_TO_ARRIVE * (last - share)));
      else shown.current = structuredClone(target);
      last = share;
      paint.current?.();
      if (share === 1) moving.abort();
    });
    return () => {
      stop();
      moving.abort();
    };
  }, [target]);
  useLayoutEffect(() => paint.current?.(), [room, draw, look.value]);

  return (
    <div class="surface" ref={frame}>
      <canvas ref={canvas} role={label ? 'img' : undefined} aria-label={label} data-testid={testId} />
    </div>
  );
}

function approach(now: Numbers, target: Numbers, share: number): void {
  for (const [name, values] of Object.entries(now)) {
    const goal = target[name] ?? values;
    for (let at = 0; at < values.length; at++) values[at] = (values[at] ?? 0) * (1 - share) + (goal[at] ?? 0) * share;
  }
}

/** Clears the canvas, and gives the means to draw on it. */
export function brushFor(canvas: HTMLCanvasElement | null, room: Size, of: Layout): Brush | undefined {
  const context = cleared(canvas, room);
  if (!context) return undefined;
  const scratch = onePicture.value;
  const shape = shapeOf(of);
  const picture: Brush['picture'] = (all, index, colours, { x, y, size }, scale) => {
    const values = all.subarray(index * of.columns, (index + 1) * of.columns);
    const tile = { ...asDrawn(values, of, 1, scale !== undefined), count: 1, shape, scale: scale ?? 1 };
    paintTiles(scratch, { ...shape, columns: 1, zoom: 1 }, tile, colours);
    const zoom = size / Math.max(shape.width, shape.height);
    const [wide, high] = [zoom * shape.width, zoom * shape.height];
    // Where a pixel is not two dots wide, sharp edges would make some pixels twice the size of others.
    context.imageSmoothingEnabled = zoom * devicePixelRatio < 2;
    context.drawImage(scratch, x + (size - wide) / 2, y + (size - high) / 2, wide, high);
    if (scale !== undefined || size < MIN_NAMED_SIDE * rem()) return;
    const font = `600 ${size / 6}px ${look.value.style.fontFamily}`;
    Object.assign(context, { font, fillStyle: look.value.colours.ink, textAlign: 'left', textBaseline: 'top' });
    context.fillText(labelsOn(values, of, 0), x + size / 30, y + size / 15, 0.8 * size);
  };
  return { ...room, context, picture, hasMargin: shape.width >= MIN_SIDE_WITH_MARGIN };
}
