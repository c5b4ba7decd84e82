// Showing a `Figure`: a number with the range in which the truth should lie.
import './readout.css';
import type { JSX } from 'preact';
import type { Doubt, Figure } from '#engine';
import type { Line } from './chart.tsx';
import { formatNumber } from './format.ts';
import { Popover } from './popover.tsx';
import { Swatch } from './readout.tsx';
import { measuresText } from './text/measures.ts';
import { shellText } from './text/shell.ts';

type Style = Pick<Line, 'label' | 'colour' | 'dashed' | 'dots'>;

/** A line whose band is each figure's range. */
export function lineOfFigures(figures: (Figure | undefined)[], style: Style): Line {
  const edge = (end: 'value' | 'low' | 'high'): (number | undefined)[] =>
    figures.map((figure) => figure?.[end] ?? figure?.value);
  return { ...style, values: edge('value'), low: edge('low'), high: edge('high') };
}

/** The value, and its range if it has both ends, rounded outwards, to at most four figures. */
export function formatFigure({ value, low, high }: Figure): [value: string, range?: string] {
  if (low === undefined || high === undefined || high - low < 1e-3) return [formatNumber(value, 4)];
  const [byWidth, bySize] = [-Math.floor(Math.log10((high - low) / 2)), 3 - Math.floor(Math.log10(Math.abs(value)))];
  const decimals = Math.max(0, Math.min(byWidth, bySize));
  const fixed = (number: number, round: (scaled: number) => number): string =>
    (round(number * 10 ** decimals) / 10 ** decimals).toFixed(decimals).replace('-', '−');
  return [fixed(value, Math.round), measuresText.range(fixed(low, Math.floor), fixed(high, Math.ceil))];
}

type FigureReadoutProps = Partial<Style> & { label: string; figure: Figure | undefined; testId: string };

export function FigureReadout({ figure, label, colour, dashed, testId }: FigureReadoutProps): JSX.Element {
  const [value, range] = figure ? formatFigure(figure) : [];
  return (
    <p class="readout">
      <span class="readout-label">
        {colour && <Swatch colour={colour} dashed={dashed} />}
        {label}{' '}
      </span>
      {figure ? (
        <span data-testid={testId}>
          <b>{value}</b>{' '}
          <span class="note">
            {shellText.nats}, {shellText.kinds[figure.kind]}
            {range && ` (${range})`}
          </span>
        </span>
      ) : (
        <span class="note">{measuresText.measuring}</span>
      )}
    </p>
  );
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
