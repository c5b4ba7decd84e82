// The usual plot: series over one x, on axes that fit them, with their values under the pointer.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Estimate } from '../estimate.ts';
import { formatCount, formatNumber, formatTick } from '../format.ts';
import { Stroke } from './diagram.tsx';
import { Swatch, type Key } from './legend.tsx';
import { LABEL_ROW_HEIGHT, Marks, type Mark } from './marks.tsx';
import { Plot, useFrame, type Axis } from './plot.tsx';
import { rangeOf } from './scale.ts';
import { Band, Bars, Curve, Dots, type Values } from './series.tsx';

export interface Line extends Key {
  values: Values;
  /** A shaded band, such as an error. */
  low?: Values;
  high?: Values;
  dots?: boolean;
}

export interface ChartSpec {
  /** The text alternative, to which each line's last value is added. */
  label: string;
  /** In rising order. */
  x: readonly number[];
  lines: Line[];
  marks?: Mark[];
  xLabel: string;
  yLabel?: string;
  /** Spaces x by log(1 + x), so that 0 has a place. */
  logX?: boolean;
  logY?: boolean;
  /** The axes reach these too. */
  xIncludes?: number[];
  yIncludes?: number[];
  /** What to do about a chart that is still empty. */
  hint?: string;
}

/** A line whose band is each estimate's range, or else one standard error each way. */
export function lineOf(estimates: (Estimate | undefined)[], style: Omit<Line, 'values'>): Line {
  const edge = (end: 'low' | 'high', sign: number): Values =>
    estimates.map((each) => each && (each[end] ?? each.value + sign * (each.standardError ?? 0)));
  return { ...style, values: estimates.map((each) => each?.value), low: edge('low', -1), high: edge('high', 1) };
}

export function Chart(spec: ChartSpec): JSX.Element {
  const { x, lines, marks = [], hint } = spec;
  const [pointed, setPointed] = useState<number>();
  const lastValues = lines.flatMap(({ label, values, symbol }) => {
    const value = values.findLast((candidate) => Number.isFinite(candidate));
    return value === undefined || symbol === 'bars' ? [] : [`${label} ${formatNumber(value)}`];
  });
  const events = marks.flatMap((mark) => (mark.label ? [`${spec.xLabel} ${mark.x}: ${mark.label}`] : []));
  return (
    <Plot
      label={`${spec.label}: ${[...lastValues, ...events].join(', ')}`}
      {...axesOf(spec)}
      margins={({ unit }) => (events.length > 0 ? { top: LABEL_ROW_HEIGHT * unit } : {})}
      overlay={
        <>
          {hint && <p class="chart-hint note">{hint}</p>}
          {pointed !== undefined && <PointedValues spec={spec} index={pointed} />}
        </>
      }
    >
      {lines.map(({ low, high, colour }) => low && high && <Band {...{ x, low, high, colour }} />)}
      {lines.map((line) => (
        <Series x={x} line={line} />
      ))}
      <Marks marks={marks} />
      <Pointer x={x} pointed={pointed} onPoint={setPointed} />
    </Plot>
  );
}

function axesOf({ x, lines, xIncludes = [], yIncludes = [], ...spec }: ChartSpec): Record<'x' | 'y', Axis> {
  const places = [x[0] ?? 0, x.at(-1) ?? 0, ...xIncludes];
  const [first, last] = [Math.min(...places), Math.max(...places)];
  const heights = [...lines.flatMap(({ values, low = [], high = [] }) => [...values, ...low, ...high]), ...yIncludes];
  const drawn = heights.filter((y): y is number => Number.isFinite(y) && !(spec.logY && Number(y) <= 0));
  const spacing = spec.logY ? 'log' : 'linear';
  return {
    x: { range: [first, last > first ? last : first + 1], spacing: spec.logX ? 'log1p' : 'linear', name: spec.xLabel },
    y: { range: rangeOf(drawn, spacing), spacing, name: spec.yLabel },
  };
}

function Series({ x, line: { values, colour, dashed, dots, symbol } }: { x: ChartSpec['x']; line: Line }): JSX.Element {
  const [{ isTall }, series] = [useFrame(), { x, values, colour }];
  if (symbol === 'bars') return <Bars {...series} opacity={0.6} />;
  return (
    <>
      <Curve {...series} dashed={dashed} width={isTall ? 0.24 : 0.16} />
      {/* A line of one point would otherwise be invisible. */}
      {(dots ?? x.length === 1) && <Dots {...series} />}
    </>
  );
}

type PointerProps = Pick<ChartSpec, 'x'> & { pointed: number | undefined; onPoint: (index?: number) => void };

/** Finds the x nearest to the mouse, or to a tap. */
function Pointer({ x, pointed, onPoint }: PointerProps): JSX.Element {
  const { left, right, top, bottom, ...frame } = useFrame();
  const point = (event: MouseEvent): void => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const away = x.map((value) => Math.abs(frame.x(value) - left - (event.clientX - box.left)));
    onPoint(x.length > 0 ? away.indexOf(Math.min(...away)) : undefined);
  };
  const at = x[pointed ?? -1];
  return (
    <g class="chart-pointer">
      {at !== undefined && <Stroke d={`M${frame.x(at)} ${top}V${bottom}`} colour="muted" width={0.07} dashed />}
      <rect
        {...{ x: left, y: top, width: Math.max(0, right - left), height: Math.max(0, bottom - top) }}
        onMouseMove={point}
        onMouseLeave={() => onPoint()}
      />
    </g>
  );
}

function PointedValues({ spec, index }: { spec: ChartSpec; index: number }): JSX.Element {
  // The events since the point before, since their labels may have had no room on the chart.
  const [from = -Infinity, to = NaN] = [spec.x[index - 1], spec.x[index]];
  const events = (spec.marks ?? []).filter(({ x, label }) => label && x > from && x <= to);
  const known = spec.lines.filter(({ values }) => !Number.isNaN(values[index] ?? NaN));
  return (
    <div class="chart-values note" aria-hidden="true">
      {spec.xLabel} {formatTick(to)}
      {known.map((line) => (
        <span>
          <Swatch {...line} />
          {line.label} <b>{formatNumber(line.values[index] ?? NaN, 4)}</b>
        </span>
      ))}
      {events.map(({ x, label }) => (
        <span>
          {spec.xLabel} {formatCount(x)}: <b>{label}</b>
        </span>
      ))}
    </div>
  );
}
