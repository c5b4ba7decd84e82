import type { JSX } from 'preact';
import type { Run } from '../../state/run/run.ts';
import { useFocus } from '../context.ts';
import { Chart, type ChartSpec, type Line, type Mark, type Values } from '../plot/index.ts';
import { describeSetting } from '../text/settings.ts';
import { shellText } from '../text/shell.ts';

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
  const [rewoundTo, recordsTo] = [run.rewoundTo.value, useFocus().recordingTo.value];
  const chart = { xIncludes: [10, marks.at(-1)?.x ?? 0], ...spec, xLabel: shellText.update, marks };
  if (recordsTo !== undefined)
    return <Chart {...chart} {...upTo(run.progress.value.updates, spec)} xIncludes={[recordsTo]} />;
  if (rewoundTo !== undefined) marks.push({ x: rewoundTo });
  const gaps = run.measurements.gaps.value.filter((gap) => !spec.x.includes(gap));
  return <Chart {...chart} {...(gaps.length > 0 && withGaps(spec, gaps))} />;
}

type Data = Pick<ChartSpec, 'x' | 'lines' | 'yIncludes'>;

function withValues({ values, low, high, ...style }: Line, change: (values: Values) => Values): Line {
  return { ...style, values: change(values), low: low && change(low), high: high && change(high) };
}

/** In a recording the curves grow, on a y axis that already has room for the whole of them. */
function upTo(update: number, { x, lines, yIncludes = [] }: Data): Data {
  const count = x.findLastIndex((place) => place <= update) + 1;
  return {
    x: x.slice(0, count),
    lines: lines.map((line) => withValues(line, (values) => values.slice(0, count))),
    yIncludes: [...yIncludes, ...lines.flatMap(({ values }) => values.filter((value) => value !== undefined))],
  };
}

/** Breaks each line where its points were lost. A line with dots already shows where it was measured. */
function withGaps({ x, lines }: Data, gaps: number[]): Data {
  const places = [...x, ...gaps].sort((a, b) => a - b);
  const broken = (line: Line): Line =>
    withValues(line, (values) => places.map((at) => (gaps.includes(at) && !line.dots ? NaN : values[x.indexOf(at)])));
  return { x: places, lines: lines.map(broken) };
}
