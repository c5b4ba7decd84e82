import type { JSX } from 'preact';
import type { Run } from '../../state/run/run.ts';
import { useParams } from '../../ui/context.ts';
import type { Estimate } from '../../ui/estimate.ts';
import { formatCount } from '../../ui/format.ts';
import { Chart, lineOf } from '../../ui/plot/index.ts';
import { Readout } from '../../ui/readout.tsx';
import type { SmallPrint } from '../../ui/run/details.tsx';
import { ifRecent } from '../../ui/run/recent.ts';
import { measuresText } from '../../ui/text/measures.ts';
import { shellText } from '../../ui/text/shell.ts';
import { VIEW } from './params.ts';
import { rivalsOf, useRace, type Rival } from './rivals.ts';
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
  estimateOf: (point: T) => Estimate;
  smallPrintOf: (run: Run, point: T) => SmallPrint;
}

/** A line for each run, and their standings. */
export function SharedChart<T extends Moment>(props: SharedChartProps<T>): JSX.Element {
  const { title, pointsOf, estimateOf } = props;
  const [race, { axis }] = [useRace(), useParams(VIEW)];
  const rivals = rivalsOf(race);
  const byTime = race.params.level.value === 'time' && race.racers.value.length > 0;
  const histories = rivals.map(({ run }) => pointsOf(run));
  // An opened model is a level line. So are checkpoints on an axis of time, which they do not have.
  const isLevel = ({ models }: Rival): boolean => models === 1 || (models > 1 && byTime);
  const curves = rivals.map(
    (rival, index) =>
      new Map(isLevel(rival) ? [] : histories[index]?.map((at) => [byTime ? at.seconds : at.update, at])),
  );
  const measured = curves.flatMap((curve) => [...curve.keys()]);
  // Without two places of its own, the axis would guess a range.
  const ends = [0, Math.max(byTime ? 1 : 10, ...measured)];
  const x = [...new Set([...ends, ...measured])].sort((a, b) => a - b);
  const lines = rivals.map((rival, index) => {
    const points = x.map((place) => (isLevel(rival) ? histories[index]?.at(-1) : curves[index]?.get(place)));
    const estimates = points.map((point) => point && estimateOf(point));
    // Where there are few points, dots show where they were measured.
    const dots = !isLevel(rival) && (rival.models > 1 || (curves[index]?.size ?? 0) <= 12);
    return lineOf(estimates, { label: rival.name, colour: rival.colour, dashed: isLevel(rival), dots });
  });

  // Measuring lags behind training, by more for some runs than for others.
  const ofRacers = curves.filter((_, index) => rivals[index]?.models === 0);
  const isCommon = (place: number): boolean => ofRacers.length > 0 && ofRacers.every((curve) => curve.has(place));
  // A race by time leaves them at different updates, and they may then have none in common until it goes on.
  const reached = race.racers.value.map((run) => run.progress.value.updates);
  const areApart = byTime || (!race.isPlaying.value && new Set(reached).size > 1);
  const common = areApart ? undefined : x.findLast(isCommon);
  const shown = rivals.map(({ run, models }, index) => {
    const points = histories[index] ?? [];
    if (models > 0) return points.find(({ update }) => update === run.measurements.presentUpdate);
    if (areApart) return ifRecent(points.at(-1), run.progress.value.updates);
    return ifRecent(curves[index]?.get(common ?? NaN), Math.min(...reached));
  });
  const ofSteps = [
    ofRacers.length > 0 && shellText.update,
    rivals.some(({ models }) => models > 1) && compareText.checkpoint,
  ];

  return (
    <div class="chart-row">
      {!rivals.every(isLevel) && (
        <Chart
          label={measuresText.overTraining(title)}
          x={x}
          lines={lines}
          xLabel={byTime ? compareText.seconds : ofSteps.filter(Boolean).join(' / ')}
          logX={!byTime && ofRacers.length > 0 && axis.value === 'log'}
        />
      )}
      <Standings {...props} points={shown} common={common} />
    </div>
  );
}

/** `points` has each run's latest. `common` is their update, unless the runs stand apart. */
type StandingsProps<T> = SharedChartProps<T> & { points: (T | undefined)[]; common: number | undefined };

function Standings<T extends Moment>(props: StandingsProps<T>): JSX.Element {
  const { unit, testId, estimateOf, smallPrintOf, points, common } = props;
  const rivals = rivalsOf(useRace());
  const isRacing = rivals.some(({ models }, index) => models === 0 && points[index]);
  return (
    <div class="readouts standings" data-update={common}>
      {rivals.map(({ run, name, colour, models }, index) => {
        const point = points[index];
        const when =
          models > 1
            ? `${compareText.checkpoint} ${point?.update}`
            : compareText.after(point?.seconds.toFixed(1) ?? '');
        const after = point && (models > 1 || (models === 0 && common === undefined)) && ` · ${when}`;
        return (
          <Readout
            label={`${name}${after || ''}`}
            quantity={point && estimateOf(point)}
            {...(point && smallPrintOf(run, point))}
            {...{ colour, unit, testId }}
          />
        );
      })}
      <p class="note">{common !== undefined && isRacing ? measuresText.at(formatCount(common)) : '\u00a0'}</p>
    </div>
  );
}
