// How a row of visible units becomes a picture: its pixels, or those that its code stands for, and beside them a strip
// with a cell for each label unit.
import type { Shape } from '#engine';
import { pixelsOf, type Layout } from '../engine/layout.ts';

export type Box = Shape & { x: number; y: number };

/** A label that is off is a little darker than blank pixels, so that the strip can be seen. */
const LABEL_OFF = -0.2;

/** The pixels' own shape. Rows that are not pictures are folded into lines, to be about square. */
function pixelShape(of: Layout): Shape {
  const width = Math.ceil(Math.sqrt(pixelsOf(of)));
  return of.shape ?? { width, height: Math.ceil(pixelsOf(of) / width) };
}

/** From the top down, and in several columns if there are more labels than lines. */
function labelBox({ width, height }: Shape, classes: number, label: number): Box {
  const [perColumn, cellWidth] = [Math.ceil(classes / Math.ceil(classes / height)), Math.ceil(width / 14)];
  const top = (place: number): number => Math.round((place * height) / perColumn);
  const [x, y] = [width + cellWidth * Math.floor(label / perColumn), top(label % perColumn)];
  return { x, y, width: cellWidth, height: top((label % perColumn) + 1) - y };
}

/** Of the whole picture, with any labels. */
export function shapeOf(of: Layout): Shape {
  const [shape, classes] = [pixelShape(of), of.classes?.length ?? 0];
  if (classes === 0) return shape;
  const last = labelBox(shape, classes, classes - 1);
  return { width: last.x + last.width, height: shape.height };
}

/** Where a unit is drawn. A unit of a code has no place of its own. */
export function boxOf(of: Layout, unit: number): Box | undefined {
  const [shape, classes] = [pixelShape(of), of.classes?.length ?? 0];
  if (unit >= of.columns - classes) return labelBox(shape, classes, unit - (of.columns - classes));
  return of.code ? undefined : { x: unit % shape.width, y: Math.floor(unit / shape.width), width: 1, height: 1 };
}

export function unitAt(of: Layout, x: number, y: number): number | undefined {
  const [{ width }, classes] = [pixelShape(of), of.classes?.length ?? 0];
  const candidates =
    x < width ? [y * width + x] : Array.from({ length: classes }, (_, label) => of.columns - 1 - label);
  return candidates.find((unit) => {
    const box = unit >= 0 && unit < of.columns ? boxOf(of, unit) : undefined;
    return box && x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
  });
}

/** The first `count` rows of `values`, as they are drawn, and how many values each picture then has. */
export function asDrawn(
  values: ArrayLike<number>,
  of: Layout,
  count: number,
  areWeights: boolean,
): { values: ArrayLike<number>; length: number } {
  if (!of.code && !of.classes) return { values, length: of.columns };
  const rows = (values instanceof Float32Array ? values : Float32Array.from(values)).subarray(0, count * of.columns);
  const [pixels, stride] = of.code ? [of.code.asPixels(rows, areWeights), pixelsOf(of)] : [rows, of.columns];
  const [shape, whole, classes] = [pixelShape(of), shapeOf(of), of.classes?.length ?? 0];
  const length = whole.width * whole.height;
  const drawn = new Float32Array(count * length);
  const boxes = Array.from({ length: classes }, (_, label) => labelBox(shape, classes, label));
  for (let row = 0; row < count; row++) {
    const own = pixels.subarray(row * stride, row * stride + pixelsOf(of));
    const lineAt = (y: number): number => row * length + y * whole.width;
    for (let y = 0; y < shape.height; y++) drawn.set(own.subarray(y * shape.width, (y + 1) * shape.width), lineAt(y));
    boxes.forEach(({ x, y, width, height }, label) => {
      const value = rows[(row + 1) * of.columns - classes + label] ?? 0;
      for (let line = y; line < y + height; line++) {
        drawn.fill(areWeights || value > -LABEL_OFF ? value : LABEL_OFF, lineAt(line) + x, lineAt(line) + x + width);
      }
    });
  }
  return { values: drawn, length };
}

/** The names of the labels that are on in a row, or more likely on than off. */
export function labelsOn(values: ArrayLike<number>, { columns, classes = [] }: Layout, row: number): string {
  return classes.filter((_, label) => (values[(row + 1) * columns - classes.length + label] ?? 0) > 0.5).join(' ');
}
