import type { ComponentChildren, JSX } from 'preact';
import type { Figure, Quantity } from '#engine';
import type { Run } from '../../state/run/run.ts';
import { Chart } from '../../ui/chart.tsx';
import { useParams } from '../../ui/context.ts';
import { lineOfFigures } from '../../ui/figure.tsx';
import { formatCount } from '../../ui/format.ts';
import { Swatch } from '../../ui/readout.tsx';
import { measuresText } from '../../ui/text/measures.ts';
import { shellText } from '../../ui/text/shell.ts';
import { rivalsOf, useRace, VIEW } from './rivals.ts';
import { compareText } from './text.ts';

interface Moment {
  update: number;
  seconds: number;
}

interface SharedChartProps<T> {
  title: string;
  unit: string;
  testId: string;
  pointsOf: (run: Run) => T[];
  figureOf: (point: T) => Figure;
  /** The value in words, and then whatever qualifies it. */
  describe: (point: T) => [string, ComponentChildren?];
}

export function withStandardError({ value, kind, standardError = 0 }: Quantity): Figure {
  return { value, kind, low: value - standardError, high: value + standardError };
}

/** A line for each run, and their standings. */
export function SharedChart<T extends Moment>(props: SharedChartProps<T>): JSX.Element {
  const { title, unit, testId, pointsOf, figureOf, describe } = props;
  const [race, { axis }] = [useRace(), useParams(VIEW)];
  const rivals = rivalsOf(race);
  const byTime = race.params.level.value === 'time';
  const histories = rivals.map(({ run }) => pointsOf(run));
  const curves = histories.map((points) => new Map(points.map((at) => [byTime ? at.seconds : at.update, at])));
  const measured = curves.flatMap((curve) => [...curve.keys()]);
  // Without two places of its own, the axis would guess a range.
  const ends = [0, Math.max(byTime ? 1 : 10, ...measured)];
  const x = [...new Set([...ends, ...measured])].sort((a, b) => a - b);
  const lines = rivals.map(({ name, colour }, index) => {
    const figures = x.map((place) => curves[index]?.get(place)).map((point) => point && figureOf(point));
    // Where there are few points, dots show where they were measured.
    return lineOfFigures(figures, { label: name, colour, dots: (curves[index]?.size ?? 0) <= 12 });
  });

  // Measuring lags behind training, by more for some runs than for others.
  const common = byTime ? undefined : x.findLast((place) => curves.every((curve) => curve.has(place)));
  const shown = curves.map((curve, index) => (byTime ? histories[index]?.at(-1) : curve.get(common ?? NaN)));
  const kinds = shown.map((point) => point && shellText.kinds[figureOf(point).kind]);
  const sharedKind = new Set(kinds).size === 1 ? kinds[0] : undefined;
  const when = common === undefined ? undefined : `${shellText.update} ${formatCount(common)}`;

  return (
    <div class="shared-chart">
      <Chart
        label={measuresText.overTraining(title)}
        x={x}
        lines={lines}
        xLabel={byTime ? compareText.seconds : shellText.update}
        logX={!byTime && axis.value === 'log'}
      />
      <div class="standings" data-update={common}>
        {rivals.map(({ name, colour }, index) => {
          const point = shown[index];
          const [value, qualifier] = point ? describe(point) : [];
          return (
            <div class="readout">
              <span class="readout-label" title={name}>
                <Swatch colour={colour} />
                {name}
                {byTime && point && <span class="note"> · {compareText.after(point.seconds.toFixed(1))}</span>}
              </span>
              {value && <b data-testid={testId}>{value}</b>}{' '}
              <span class="note">
                {point ? qualifier : measuresText.measuring} {!sharedKind && kinds[index]}
              </span>
            </div>
          );
        })}
        <p class="note">{[unit, sharedKind, when].filter(Boolean).join(', ')}</p>
      </div>
    </div>
  );
}
