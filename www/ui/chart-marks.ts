// A chart's marks: a vertical line at each event. Their labels stand in a row above the plot, where they hide no curve.

/** A vertical line: dashed with a label for an event, solid without one for "here". */
export interface Mark {
  x: number;
  label?: string;
}

/** In rem: the row of labels, and below it the strokes that tie each to its line. */
export const LABEL_ROW_HEIGHT = 1.5;

/** All in the same pixels. */
interface Row {
  width: number;
  /** Between two labels. */
  gap: number;
  widthOf: (text: string) => number;
}

interface PlacedLabel {
  x: number;
  text: string;
  left: number;
  width: number;
}

function shortened(text: string, { width, widthOf }: Row): string {
  if (widthOf(text) <= width) return text;
  let kept = text;
  while (kept && widthOf(`${kept}…`) > width) kept = kept.slice(0, -1);
  return `${kept.trimEnd()}…`;
}

/** Each label is as near its mark as its neighbours allow. If the row cannot hold them all, the oldest are left out. */
export function placeLabels(marks: Mark[], row: Row): PlacedLabel[] {
  const placed: PlacedLabel[] = [];
  let free = row.width;
  for (const { x, label } of marks.toReversed()) {
    if (!label) continue;
    const text = shortened(label, row);
    const width = row.widthOf(text);
    if (width > free) break;
    free -= width + row.gap;
    placed.unshift({ x, text, width, left: x - width / 2 });
  }
  // Push them apart to the right, and then back from the right edge.
  let edge = 0;
  for (const label of placed) {
    label.left = Math.max(label.left, edge);
    edge = label.left + label.width + row.gap;
  }
  edge = row.width;
  for (const label of placed.toReversed()) {
    label.left = Math.min(label.left, edge - label.width);
    edge = label.left - row.gap;
  }
  return placed;
}

/** Everything is in the canvas's pixels, and `unit` is one rem. The labels are written in the present font. */
export function drawMarks(
  ctx: CanvasRenderingContext2D,
  marks: Mark[],
  plot: { left: number; top: number; width: number; height: number },
  { unit, ink, muted }: { unit: number; ink: string; muted: string },
): void {
  const inView = marks.filter(({ x }) => x >= plot.left - 1 && x <= plot.left + plot.width + 1);
  Object.assign(ctx, { fillStyle: ink, textAlign: 'left', textBaseline: 'alphabetic' });
  for (const { x, label } of inView) {
    Object.assign(ctx, { strokeStyle: label ? muted : ink, lineWidth: (label ? 0.07 : 0.12) * unit });
    ctx.setLineDash(label ? [0.25 * unit, 0.2 * unit] : []);
    ctx.stroke(new Path2D(`M${x} ${plot.top}v${plot.height}`));
  }
  const row = { width: ctx.canvas.width, gap: 0.8 * unit, widthOf: (text: string) => ctx.measureText(text).width };
  const underline = plot.top - 0.45 * unit;
  Object.assign(ctx, { strokeStyle: muted, lineWidth: 0.05 * unit });
  ctx.setLineDash([]);
  for (const { x, text, left, width } of placeLabels(inView, row)) {
    ctx.fillText(text, left, underline - 0.22 * unit);
    const nearest = Math.max(left, Math.min(left + width, x));
    ctx.stroke(new Path2D(`M${left} ${underline}h${width}M${nearest} ${underline}L${x} ${plot.top}`));
  }
}
