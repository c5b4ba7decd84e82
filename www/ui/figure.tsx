import type { Figure } from '#engine';
import type { Line } from './chart.tsx';

type Style = Pick<Line, 'label' | 'colour' | 'dashed' | 'dots'>;

/** A line whose band is each figure's range. */
export function lineOfFigures(figures: (Figure | undefined)[], style: Style): Line {
  const edge = (end: 'value' | 'low' | 'high'): (number | undefined)[] =>
    figures.map((figure) => figure?.[end] ?? figure?.value);
  return { ...style, values: edge('value'), low: edge('low'), high: edge('high') };
}
