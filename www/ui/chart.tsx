import 'uplot/dist/uPlot.min.css';
import './chart.css';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import uPlot from 'uplot';
import { look } from './appearance.ts';
import { chartData, chartOptions, hasLabelledMarks, type ChartSpec } from './chart-options.ts';
import { formatCount, formatNumber, formatTick } from './format.ts';
import { Swatch } from './readout.tsx';
import { useSize } from './use-size.ts';

export type { Mark } from './chart-marks.ts';
export type { ChartSpec, Line } from './chart-options.ts';

/** A line chart, as large as the room that its parent gives it. Pointing at it shows the values there. */
export function Chart(spec: ChartSpec): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  const latest = useRef(spec);
  latest.current = spec;
  const [pointed, setPointed] = useState<number>();
  const room = useSize(frame);
  const theme = look.value;
  const layout = JSON.stringify([
    spec.lines.map(({ colour, dashed, dots, low }) => [colour, dashed, dots, Boolean(low)]),
    [spec.logX, spec.logY, spec.xLabel, spec.yLabel, hasLabelledMarks(spec)],
  ]);

  useLayoutEffect(() => {
    if (!holder.current || room.width === 0 || room.height === 0) return undefined;
    const options = chartOptions(() => latest.current, room, setPointed);
    const made = (plot.current = new uPlot(options, chartData(latest.current), holder.current));
    return () => {
      made.destroy();
      plot.current = null;
    };
  }, [layout, room, theme]);
  useLayoutEffect(() => plot.current?.setData(chartData(spec)), [spec]);

  const lastValues = spec.lines.flatMap(({ label, values }) => {
    const value = values.findLast((candidate) => Number.isFinite(candidate));
    return value === undefined ? [] : [`${label} ${formatNumber(value)}`];
  });
  const events = (spec.marks ?? []).flatMap(({ x, label }) => (label ? [`${spec.xLabel} ${x}: ${label}`] : []));
  return (
    <div class="chart" ref={frame}>
      <div ref={holder} role="img" aria-label={`${spec.label}: ${[...lastValues, ...events].join(', ')}`} />
      {spec.hint && <p class="chart-hint note">{spec.hint}</p>}
      {pointed !== undefined && <Values spec={spec} index={pointed} />}
    </div>
  );
}

function Values({ spec, index }: { spec: ChartSpec; index: number }): JSX.Element {
  // The events since the point before, since their labels may have had no room on the chart.
  const [from = -Infinity, to = NaN] = [spec.x[index - 1], spec.x[index]];
  const events = (spec.marks ?? []).filter(({ x, label }) => label && x > from && x <= to);
  return (
    <div class="chart-values note" aria-hidden="true">
      {spec.xLabel} {formatTick(spec.x[index] ?? NaN)}
      {spec.lines.map(({ label, colour, dashed, values }) => {
        const value = values[index];
        return (
          value !== undefined &&
          !Number.isNaN(value) && (
            <span>
              <Swatch colour={colour} dashed={dashed} />
              {label} <b>{formatNumber(value, 4)}</b>
            </span>
          )
        );
      })}
      {events.map(({ x, label }) => (
        <span>
          {spec.xLabel} {formatCount(x)}: <b>{label}</b>
        </span>
      ))}
    </div>
  );
}
