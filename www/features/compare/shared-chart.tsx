import type { JSX } from 'preact';
import type { Doubt, Figure } from '#engine';
import type { Run } from '../../state/run/run.ts';
import { Chart } from '../../ui/chart.tsx';
import { useParams } from '../../ui/context.ts';
import type { Estimate } from '../../ui/estimate.ts';
import { lineOfFigures } from '../../ui/figure.tsx';
import { formatCount } from '../../ui/format.ts';
import { Readout } from '../../ui/readout.tsx';
import { ifRecent } from '../../ui/run/recent.ts';
import { measuresText } from '../../ui/text/measures.ts';
import { shellText } from '../../ui/text/shell.ts';
import { VIEW } from './params.ts';
import { rivalsOf, useRace } from './rivals.ts';
import { compareText } from './text.ts';

interface Moment {
  update: number;
  seconds: number;
  doubts?: Doubt[];
}

interface SharedChartProps<T> {
  title: string;
  unit: string;
  testId: string;
  pointsOf: (run: Run) => T[];
  estimateOf: (point: T) => Estimate;
  detailsOf: (point: T, run: Run) => string[];
}

/** Its own range, or else one standard error each way. */
function withBand({ value, kind, standardError = 0, low, high }: Estimate): Figure {
  return { value, kind, low: low ?? value - standardError, high: high ?? value + standardError };
}

/** A line for each run, and their standings. */
export function SharedChart<T extends Moment>(props: SharedChartProps<T>): JSX.Element {
  const { title, pointsOf, estimateOf } = props;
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
    const figures = x.map((place) => curves[index]?.get(place)).map((point) => point && withBand(estimateOf(point)));
    // Where there are few points, dots show where they were measured.
    return lineOfFigures(figures, { label: name, colour, dots: (curves[index]?.size ?? 0) <= 12 });
  });

  // Measuring lags behind training, by more for some runs than for others.
  const common = byTime ? undefined : x.findLast((place) => curves.every((curve) => curve.has(place)));
  const shown = curves.map((curve, index) => (byTime ? histories[index]?.at(-1) : curve.get(common ?? NaN)));

  return (
    <div class="shared-chart">
      <Chart
        label={measuresText.overTraining(title)}
        x={x}
        lines={lines}
        xLabel={byTime ? compareText.seconds : shellText.update}
        logX={!byTime && axis.value === 'log'}
      />
      <Standings {...props} points={shown} common={common} />
    </div>
  );
}

/** `points` has each run's latest. `common` is their update, unless the runs are kept level by time. */
type StandingsProps<T> = SharedChartProps<T> & { points: (T | undefined)[]; common: number | undefined };

function Standings<T extends Moment>(props: StandingsProps<T>): JSX.Element {
  const { unit, testId, estimateOf, detailsOf, points, common } = props;
  const rivals = rivalsOf(useRace());
  const recent = rivals.map(({ run }, index) => ifRecent(points[index], run.progress.value.updates));
  return (
    <div class="standings" data-update={common}>
      {rivals.map(({ run, name, colour }, index) => {
        const point = recent[index];
        const after = point && common === undefined && ` · ${compareText.after(point.seconds.toFixed(1))}`;
        return (
          <Readout
            label={`${name}${after || ''}`}
            quantity={point && estimateOf(point)}
            details={point && detailsOf(point, run)}
            {...{ colour, unit, testId }}
            doubts={point?.doubts}
          />
        );
      })}
      <p class="note">{common !== undefined && recent[0] ? measuresText.at(formatCount(common)) : '\u00a0'}</p>
    </div>
  );
}
