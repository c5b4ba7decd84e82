// A chart's marks: a vertical line at each event. Their labels stand in a row above the plot, where they hide no curve.
import type { JSX } from 'preact';
import { Stroke } from './diagram.tsx';
import { tickWidth, useFrame } from './plot.tsx';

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

export function Marks({ marks }: { marks: Mark[] }): JSX.Element {
  const { left: from, right: to, top, bottom, unit, ...frame } = useFrame();
  const inView = marks.map(({ x, label }) => ({ x: frame.x(x), label })).filter(({ x }) => x > from - 1 && x < to + 1);
  const row = { width: frame.width, gap: 0.8 * unit, widthOf: (text: string) => tickWidth(text, unit) };
  const underline = top - 0.45 * unit;
  return (
    <>
      {inView.map(({ x, label }) => (
        <Stroke
          d={`M${x} ${top}V${bottom}`}
          colour={label ? 'muted' : 'ink'}
          width={label ? 0.07 : 0.12}
          dashed={!!label}
        />
      ))}
      {placeLabels(inView, row).map(({ x, text, left, width }) => {
        const nearest = Math.max(left, Math.min(left + width, x));
        return (
          <>
            <text class="tick mark" x={left} y={underline - 0.52 * unit}>
              {text}
            </text>
            <Stroke
              d={`M${left} ${underline}h${width}M${nearest} ${underline}L${x} ${top}`}
              colour="muted"
              width={0.05}
            />
          </>
        );
      })}
    </>
  );
}
