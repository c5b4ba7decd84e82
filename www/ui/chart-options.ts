// Turns a description of a chart into uPlot's options and data.
import type uPlot from 'uplot';
import { look, rem, type Colour } from './appearance.ts';
import { drawMarks, LABEL_ROW_HEIGHT, type Mark } from './chart-marks.ts';
import { formatTick } from './format.ts';
import type { Size } from './use-size.ts';

/** One for each x. The line is drawn straight across an undefined value, and is broken at NaN. */
type Values = readonly (number | undefined)[];

export interface Line {
  label: string;
  colour: Colour;
  values: Values;
  /** A shaded band, such as an error. */
  low?: Values;
  high?: Values;
  dashed?: boolean;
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
  /** The x axis reaches at least this far. */
  xReach?: number;
  /** The y axis includes these. */
  yIncludes?: number[];
  /** What to do about a chart that is still empty. */
  hint?: string;
}

/** In rem. It keeps the x axis's name clear of the lowest y tick. */
const X_TICK_GAP = 0.45;

/** uPlot scales a font to the screen's pixels only if its size is a whole number. */
const typeSize = (unit: number): number => Math.round(0.85 * unit);

/** How far left of the plot the x axis's name ends, in rem. Half of the first tick lies there too. */
const nameInset = ({ x }: ChartSpec): number => 0.45 + 0.25 * formatTick(Math.round(x[0] ?? 0)).length;

const place = (spec: ChartSpec, x: number): number => (spec.logX ? Math.log10(1 + x) : x);

export const hasLabelledMarks = ({ marks = [] }: ChartSpec): boolean => marks.some(({ label }) => label);

/** The lines first, then the edges of their bands. */
export function chartData(spec: ChartSpec): uPlot.AlignedData {
  const edges = spec.lines.flatMap(({ low, high }) => (low && high ? [high, low] : []));
  // uPlot breaks a line at null, and passes over undefined.
  const drawable = (value: number | undefined): number | null | undefined => {
    if (Number.isNaN(value)) return null;
    return value !== undefined && Number.isFinite(value) && (!spec.logY || value > 0) ? value : undefined;
  };
  const columns = [...spec.lines.map(({ values }) => values), ...edges].map((values) => values.map(drawable));
  return [spec.x.map((x) => place(spec, x)), ...columns];
}

export function chartOptions(current: () => ChartSpec, room: Size, onPoint: (index?: number) => void): uPlot.Options {
  const spec = current();
  const { colours, style } = look.value;
  const unit = rem();
  const font = `${typeSize(unit)}px ${style.fontFamily}`;
  const isTall = room.height > 14 * unit;
  const banded = spec.lines.filter(({ low, high }) => low && high);
  const axis = {
    font,
    stroke: colours.muted,
    ticks: { show: false },
    grid: { stroke: colours.line, width: 1 },
    gap: 3,
  };
  const edge = { width: 0, points: { show: false } };

  return {
    ...room,
    padding: [(hasLabelledMarks(spec) ? LABEL_ROW_HEIGHT : 0.45) * unit, 1.1 * unit, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
    scales: {
      x: { time: false, range: () => xRange(current()) },
      y: spec.logY
        ? { distr: 3, range: (_, min, max) => wholeDecades(min, max) }
        : { range: (_, min, max) => paddedRange([min, max, ...(current().yIncludes ?? [])]) },
    },
    axes: [
      {
        ...axis,
        gap: X_TICK_GAP * unit,
        size: (X_TICK_GAP + 0.95) * unit,
        // uPlot draws no axis that is shorter than this. A logarithmic one spaces its own ticks.
        space: (spec.logX ? 1 : 4) * unit,
        ...(isTall && { label: spec.xLabel, labelFont: font, labelSize: 1.1 * unit }),
        ...(spec.logX && { splits: (_, __, min, max, step, pixels) => decades(min, max, pixels / step / unit) }),
        values: (_, splits) => splits.map((x) => formatTick(spec.logX ? Math.round(10 ** x - 1) : x)),
      },
      {
        ...axis,
        // Before the first ticks, uPlot passes null.
        size(plot, labels: string[] | null) {
          const ticks = (labels ?? []).map((label) => widthOf(plot, label, font) + 0.4 * unit);
          const name = widthOf(plot, spec.xLabel, font) + nameInset(current()) * unit + 1;
          return Math.ceil(Math.max(2.9 * unit, ...ticks, isTall ? 0 : name - (spec.yLabel ? 1.1 * unit : 0)));
        },
        space: Math.max((isTall ? 1.7 : 1.2) * unit, room.height / 9),
        ...(spec.logY && {
          splits: (_, __, min, max) => powersOfTen(min, max, room.height / unit),
          filter: (_, splits) => splits,
        }),
        values: (_, splits) => splits.map((y) => (typeof y === 'number' ? formatTick(y) : '')),
        ...(spec.yLabel && { label: spec.yLabel, labelFont: font, labelSize: 1.1 * unit }),
      },
    ],
    series: [
      {},
      ...spec.lines.map(({ colour, dashed, dots }) => ({
        stroke: colours[colour],
        width: (isTall ? 0.24 : 0.16) * unit,
        dash: dashed ? [0.3 * unit * devicePixelRatio, 0.25 * unit * devicePixelRatio] : undefined,
        // A line of one point would otherwise be invisible.
        points: { show: () => dots ?? current().x.length === 1, size: 0.45 * unit, fill: colours[colour] },
      })),
      ...banded.flatMap(() => [{ ...edge }, { ...edge }]),
    ],
    bands: banded.map(({ colour }, index) => {
      const high = 1 + spec.lines.length + 2 * index;
      return { series: [high, high + 1], fill: `${colours[colour]}30` };
    }),
    hooks: {
      draw: [(plot) => drawNotes(plot, current(), unit, !isTall)],
      setCursor: [(plot) => onPoint(plot.cursor.idx ?? undefined)],
    },
  };
}

/** From the data itself: uPlot widens a single point to ±100, which on a logarithmic axis is a googol. */
function xRange(spec: ChartSpec): [number, number] {
  const first = spec.x[0] ?? 0;
  const last = Math.max(spec.x.at(-1) ?? 0, spec.xReach ?? 0);
  return [place(spec, first), place(spec, last > first ? last : first + 1)];
}

function paddedRange(values: (number | null)[]): [number, number] {
  const known = values.filter((value) => value !== null);
  if (known.length === 0) return [0, 1];
  const [min, max] = [Math.min(...known), Math.max(...known)];
  if (min === 0 && max === 0) return [0, 1];
  // The floor keeps uPlot from looking for ticks in a range too thin to have any.
  const padding = Math.max(0.06 * (max - min), 1e-3 * Math.abs(max), 1e-9);
  return [min === 0 ? 0 : min - padding, max + padding];
}

function wholeDecades(min: number | null, max: number | null): [number, number] {
  const lowest = Math.floor(Math.log10(min ?? 1));
  return [10 ** lowest, 10 ** Math.max(lowest + 1, Math.ceil(Math.log10(max ?? 1)))];
}

/** 0, 10, 100 and so on, with 3 and 30 between them on a wide chart, and only some of them on a narrow one. */
function decades(min: number, max: number, remPerDecade: number): number[] {
  const steps = remPerDecade > 9 ? [1, 3] : [1];
  const stride = Math.ceil(2.3 / remPerDecade);
  const powers = Array.from({ length: Math.floor(max / stride) + 1 }, (_, index) => index * stride);
  const round = powers.flatMap((power) => steps.map((step) => Math.log10(1 + step * 10 ** power)));
  // On a narrow chart, 1 would touch 0.
  return [0, ...round.filter((x) => x * remPerDecade > 1.3)].filter((x) => x >= min && x <= max);
}

/** uPlot would rule nine lines to a decade, which is a grey block on a small chart. */
function powersOfTen(min: number, max: number, heightInRem: number): number[] {
  const [lowest, highest] = [Math.round(Math.log10(min)), Math.round(Math.log10(max))];
  const stride = Math.max(1, Math.ceil((2 * (highest - lowest)) / heightInRem));
  return Array.from(
    { length: Math.floor((highest - lowest) / stride) + 1 },
    (_, at) => 10 ** (highest - at * stride),
  ).reverse();
}

function widthOf({ ctx }: uPlot, text: string, font: string): number {
  ctx.save();
  ctx.font = font;
  const { width } = ctx.measureText(text);
  ctx.restore();
  return width;
}

/** The marks, and a low chart's name for its x axis. That stands before the ticks, where it costs no height. */
function drawNotes(plot: uPlot, spec: ChartSpec, unit: number, namesAxis: boolean): void {
  const { colours, style } = look.value;
  const { ctx, bbox } = plot;
  const scale = ctx.canvas.width / plot.width;
  ctx.save();
  ctx.font = `${Math.round(typeSize(unit) * scale)}px ${style.fontFamily}`;
  Object.assign(ctx, { textAlign: 'right', textBaseline: 'top', fillStyle: colours.muted });
  const [left, below] = [
    bbox.left - nameInset(spec) * unit * scale,
    bbox.top + bbox.height + X_TICK_GAP * unit * scale,
  ];
  if (namesAxis) ctx.fillText(spec.xLabel, left, below);
  const marks = (spec.marks ?? []).map(({ x, label }) => ({ x: plot.valToPos(place(spec, x), 'x', true), label }));
  drawMarks(ctx, marks, bbox, { unit: unit * scale, ink: colours.ink, muted: colours.muted });
  ctx.restore();
}
