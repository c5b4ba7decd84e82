// Lays equal pictures out in a grid, and paints them at one canvas pixel per value.
import type { Shape } from '#engine';
import { LEVELS } from './palette.ts';
import type { Size } from './use-size.ts';

export interface Grid {
  columns: number;
  /** In values, gaps included. */
  width: number;
  height: number;
  /** CSS pixels per value. */
  zoom: number;
}

/** Between tiles, in values. */
export const GAP = 1;

/** The grid with the largest tiles that fits. */
export function fitGrid(count: number, shape: Shape, room: Size, fixedColumns?: number): Grid {
  const withColumns = (columns: number): Grid => {
    const width = columns * (shape.width + GAP) - GAP;
    const height = Math.ceil(count / columns) * (shape.height + GAP) - GAP;
    return { columns, width, height, zoom: Math.min(room.width / width, room.height / height) };
  };
  let best = withColumns(fixedColumns ?? 1);
  for (let columns = 2; columns <= count && !fixedColumns; columns++) {
    // A full last row looks better than slightly larger tiles.
    const worth = (grid: Grid): number => grid.zoom * (count % grid.columns === 0 ? 1.08 : 1);
    if (worth(withColumns(columns)) > worth(best)) best = withColumns(columns);
  }
  // Whole device pixels per value keep every pixel the same size, which is worth a little room.
  const whole = Math.floor(best.zoom * devicePixelRatio) / devicePixelRatio;
  return whole > 0.9 * best.zoom ? { ...best, zoom: whole } : best;
}

export interface TileValues {
  values: ArrayLike<number>;
  count: number;
  shape: Shape;
  /** Values per tile, which a folded row can have fewer of than its shape has room for. */
  length: number;
  scale: number;
}

type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** A new image for each painting would be megabytes of garbage a second. */
const images = new WeakMap<Canvas, ImageData>();

function imageFor(canvas: Canvas, { width, height }: Grid): ImageData {
  const kept = images.get(canvas);
  const image = kept?.width === width && kept.height === height ? kept : new ImageData(width, height);
  images.set(canvas, image);
  return image;
}

export function paintTiles(canvas: Canvas, grid: Grid, tiles: TileValues, colours: Uint32Array): void {
  const { count, shape, length, scale } = tiles;
  // The loop is several times as fast if it only ever sees one kind of array.
  const values = tiles.values instanceof Float32Array ? tiles.values : new Float32Array(tiles.values);
  const image = imageFor(canvas, grid);
  const pixels = new Uint32Array(image.data.buffer).fill(0);
  const levelsPerUnit = scale > 0 ? LEVELS / scale : 0;
  for (let tile = 0; tile < count; tile++) {
    const top = Math.floor(tile / grid.columns) * (shape.height + GAP);
    const left = (tile % grid.columns) * (shape.width + GAP);
    for (let y = 0, index = tile * length, end = index + length; index < end; y++) {
      const lineEnd = Math.min(end, index + shape.width);
      for (let at = (top + y) * grid.width + left; index < lineEnd; index++, at++) {
        const level = (values[index] ?? 0) * levelsPerUnit + LEVELS + 0.5;
        pixels[at] = colours[level < 0 ? 0 : level > 2 * LEVELS ? 2 * LEVELS : level | 0] ?? 0;
      }
    }
  }
  if (canvas.width !== grid.width || canvas.height !== grid.height) {
    Object.assign(canvas, { width: grid.width, height: grid.height });
  }
  (canvas.getContext('2d') as CanvasImageData | null)?.putImageData(image, 0, 0);
}
