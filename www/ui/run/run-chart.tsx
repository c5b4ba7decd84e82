import type { JSX } from 'preact';
import type { Quantity } from '#engine';
import type { Run } from '../../state/run/run.ts';
import { Chart, type ChartSpec, type Line, type Mark } from '../chart.tsx';
import { useFocus } from '../context.ts';
import { describeSetting } from '../text/settings.ts';
import { shellText } from '../text/shell.ts';

/** A line with a band of one standard error. */
export function lineOf(quantities: (Quantity | undefined)[], style: Pick<Line, 'label' | 'colour' | 'dashed'>): Line {
  const shifted = (errors: number): (number | undefined)[] =>
    quantities.map((quantity) => quantity && quantity.value + errors * (quantity.standardError ?? 0));
  return { ...style, values: shifted(0), low: shifted(-1), high: shifted(1) };
}

interface RunChartProps extends Omit<ChartSpec, 'xLabel' | 'marks'> {
  run: Run;
  /** A change of method is then named by the method and k alone, whatever else changed with it. */
  isBrief?: boolean;
}

/** A chart over a run's updates, with its changes of settings marked and, after a rewind, the present. */
export function RunChart({ run, isBrief, ...spec }: RunChartProps): JSX.Element {
  const marks: Mark[] = run.plan.value.changes.map(({ update, settings }) => ({
    x: update,
    label: Object.entries(settings)
      .filter(([name]) => !(isBrief && settings.method) || name === 'method' || name === 'k')
      .map(([name, value]) => describeSetting(name, value))
      .join(', '),
  }));
  const rewoundTo = run.rewoundTo.value;
  const xReach = Math.max(10, marks.at(-1)?.x ?? 0);
  // In a recording the curves grow, on an axis that stays put.
  const recordsTo = useFocus().recordingTo.value;
  if (recordsTo !== undefined) {
    const count = spec.x.findLastIndex((x) => x <= run.progress.value.updates) + 1;
    const cut = ({ values, low, high, ...style }: Line): Line => ({
      ...style,
      values: values.slice(0, count),
      low: low?.slice(0, count),
      high: high?.slice(0, count),
    });
    const yIncludes = [
      ...(spec.yIncludes ?? []),
      ...spec.lines.flatMap(({ values }) => values.filter(Number.isFinite) as number[]),
    ];
    return (
      <Chart
        {...spec}
        x={spec.x.slice(0, count)}
        lines={spec.lines.map(cut)}
        {...{ marks, yIncludes }}
        xReach={recordsTo}
        xLabel={shellText.update}
      />
    );
  }
  if (rewoundTo !== undefined) marks.push({ x: rewoundTo });
  const gaps = run.measurements.gaps.value.filter((gap) => !spec.x.includes(gap));
  return (
    <Chart
      xReach={xReach}
      {...spec}
      {...(gaps.length > 0 && withGaps(spec, gaps))}
      xLabel={shellText.update}
      marks={marks}
    />
  );
}

/** Breaks each line where its points were lost. A line with dots already shows where it was measured. */
function withGaps({ x, lines }: Pick<ChartSpec, 'x' | 'lines'>, gaps: number[]): Pick<ChartSpec, 'x' | 'lines'> {
  const places = [...x, ...gaps].sort((a, b) => a - b);
  const broken = ({ values, low, high, ...style }: Line): Line => {
    const along = (known: Line['values']): Line['values'] =>
      places.map((place) => (gaps.includes(place) && !style.dots ? NaN : known[x.indexOf(place)]));
    return { ...style, values: along(values), low: low && along(low), high: high && along(high) };
  };
  return { x: places, lines: lines.map(broken) };
}
