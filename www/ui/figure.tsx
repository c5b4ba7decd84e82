// A `Figure`'s range as a band on a chart, and the doubts about it.
import type { JSX } from 'preact';
import type { Doubt, Figure } from '#engine';
import type { Line } from './chart.tsx';
import { formatNumber } from './format.ts';
import { Popover } from './popover.tsx';
import { measuresText } from './text/measures.ts';

type Style = Pick<Line, 'label' | 'colour' | 'dashed' | 'dots'>;

/** A line whose band is each figure's range. */
export function lineOfFigures(figures: (Figure | undefined)[], style: Style): Line {
  const edge = (end: 'value' | 'low' | 'high'): (number | undefined)[] =>
    figures.map((figure) => figure?.[end] ?? figure?.value);
  return { ...style, values: edge('value'), low: edge('low'), high: edge('high') };
}

function describeDoubt(doubt: Doubt): string {
  if (doubt.code === 'few-effective-runs') return measuresText.fewRuns(formatNumber(doubt.effective, 2), doubt.runs);
  return measuresText.doubts[doubt.code](formatNumber(doubt.nats, 2));
}

/** Nothing, or a warning that opens to say why an estimate cannot be trusted. */
export function Doubts({ doubts }: { doubts: Doubt[] }): JSX.Element | null {
  if (doubts.length === 0) return null;
  const label = doubts.every(({ code }) => code === 'loose-bound') ? measuresText.loose : measuresText.unreliable;
  return (
    <Popover part="doubts" label={label} buttonClass="doubts" button={`⚠ ${label}`}>
      <div class="stack">
        {doubts.map((doubt) => (
          <p>{describeDoubt(doubt)}</p>
        ))}
      </div>
    </Popover>
  );
}
