// A diagram with two axes. What is drawn between them comes from series.tsx.
import { createContext, type ComponentChildren, type JSX } from 'preact';
import { useContext, useRef } from 'preact/hooks';
import { emsOf } from '../canvas.ts';
import { formatTick } from '../format.ts';
import { Diagram, type DiagramProps, type Room } from './diagram.tsx';
import { roundUp, scaleOf, ticksOf, type Range, type Scale, type Spacing } from './scale.ts';

export type Tick = readonly [value: number, text: string];
type Sides = Record<'left' | 'right' | 'top' | 'bottom', number>;

export interface Axis {
  range: Range;
  spacing?: Spacing;
  name?: string;
  /** In place of round numbers. */
  ticks?: Tick[];
}

/** Where the axes lie in the room, and where values fall between them. */
export interface Frame extends Room, Sides {
  x: Scale;
  y: Scale;
  /** There is height to spare. */
  isTall: boolean;
}

interface PlotProps extends DiagramProps {
  x: Axis;
  y: Axis;
  /** In pixels, in place of what the axes need. With none on the left, the y axis is not drawn. */
  margins?: (room: Room) => Partial<Sides>;
  children: ComponentChildren | ((frame: Frame) => ComponentChildren);
}

/** In rem. The first is the size of `.tick` in plot.css. */
const [TYPE_SIZE, ROW_OF_TICKS, ROW_OF_NAME] = [0.85, 1.4, 1.1];

const FrameContext = createContext<Frame | undefined>(undefined);
export const useFrame = (): Frame => useContext(FrameContext) as Frame;

export const tickWidth = (text: string, unit: number): number => emsOf(text) * TYPE_SIZE * unit;

export function Plot({ x, y, margins, children, ...diagram }: PlotProps): JSX.Element {
  return (
    <Diagram {...diagram}>
      {(room) => {
        const layout = layOut(room, x, y, margins?.(room) ?? {});
        return (
          <FrameContext.Provider value={layout.frame}>
            <Axes {...layout} x={x} y={y} />
            {typeof children === 'function' ? (children(layout.frame) as ComponentChildren) : children}
          </FrameContext.Provider>
        );
      }}
    </Diagram>
  );
}

interface Layout {
  frame: Frame;
  xTicks: Tick[];
  yTicks: Tick[];
  /** A low plot has a short name for x before the ticks, where it costs no height. This is how far left it ends. */
  nameInset: number | undefined;
}

function layOut(room: Room, x: Axis, y: Axis, margins: Partial<Sides>): Layout {
  const { width, height, unit } = room;
  const ticksOn = ({ range, spacing = 'linear', ticks }: Axis, length: number, gap: number): Tick[] =>
    ticks ?? ticksOf(range, spacing, length / unit, gap).map((tick) => [tick, formatTick(tick)]);
  const isTall = height > 14 * unit;
  const firstTick = formatTick(Math.round(x.range[0]));
  const hasShortName = x.name && tickWidth(x.name, unit) < 4.5 * unit;
  const nameInset = hasShortName && !isTall && !x.ticks ? tickWidth(firstTick, unit) / 2 + 0.5 * unit : undefined;

  const rows = (x.ticks?.length === 0 ? 0.5 : ROW_OF_TICKS) + (x.name && !nameInset ? ROW_OF_NAME : 0);
  const [top, bottom] = [margins.top ?? 0.5 * unit, height - (margins.bottom ?? rows * unit)];
  // Bars are busy enough, and get fewer lines behind them than curves do.
  const yGap = Math.max(isTall || x.ticks ? 1.7 : 1.2, (bottom - top) / unit / (x.ticks ? 5 : 8));
  const yTicks = margins.left === 0 ? [] : ticksOn(y, bottom - top, yGap);

  const widths = yTicks.map(([, text]) => tickWidth(text, unit) + 0.5 * unit);
  const needed = Math.max(
    // Round ticks get some room to spare, so that the plot holds still as they change.
    Math.max(y.ticks ? 0 : y.name ? 2.2 * unit : 2.9 * unit, ...widths) + (y.name ? ROW_OF_NAME * unit : 0),
    nameInset ? nameInset + tickWidth(x.name ?? '', unit) : 0,
  );
  const [left, right] = [margins.left ?? Math.ceil(needed), width - (margins.right ?? (x.ticks ? 0.2 : 1.1) * unit)];
  const scales = { x: scaleOf(x.range, [left, right], x.spacing), y: scaleOf(y.range, [bottom, top], y.spacing) };
  const frame = { ...room, ...scales, left, right, top, bottom, isTall };
  return { frame, xTicks: ticksOn(x, right - left, 4), yTicks, nameInset };
}

function Axes({ frame, xTicks, yTicks, nameInset, x, y }: Layout & { x: Axis; y: Axis }): JSX.Element {
  const { left, right, top, bottom, height, unit } = frame;
  const across = yTicks.map(([tick]) => `M${left} ${frame.y(tick)}H${right}`);
  const upright = x.ticks ? [] : xTicks.map(([tick]) => `M${frame.x(tick)} ${top}V${bottom}`);
  const below = bottom + 0.85 * unit;
  // An axis's own ticks may be words, so those at its ends keep inside it.
  const anchorOf = (tick: number): string =>
    x.ticks && tick === x.range[0] ? 'start' : x.ticks && tick === x.range[1] ? 'end' : 'middle';
  return (
    <g class="tick">
      <path class="grid" d={[...across, ...upright].join('')} />
      {x.ticks && bottom < height && <path class="axis" d={`M${left} ${bottom}H${right}`} />}
      {xTicks.map(([tick, text]) => (
        <text class={anchorOf(tick)} x={frame.x(tick)} y={below}>
          {text}
        </text>
      ))}
      {yTicks.map(([tick, text]) => (
        <text class="end" x={left - 0.35 * unit} y={frame.y(tick)}>
          {text}
        </text>
      ))}
      <text
        class={nameInset ? 'end' : 'middle'}
        x={nameInset ? left - nameInset : (left + right) / 2}
        y={nameInset ? below : height - 0.55 * unit}
      >
        {x.name}
      </text>
      <text class="middle" transform={`translate(${0.45 * unit} ${(top + bottom) / 2}) rotate(-90)`}>
        {left > 0 && y.name}
      </text>
    </g>
  );
}

/** A round number above `value`, which stays put while it still suits, so that an axis does not jitter. */
export function useCeiling(value: number, frozen = false): number {
  const ceiling = useRef(0);
  if (!frozen && (value > ceiling.current || value < 0.68 * ceiling.current)) ceiling.current = roundUp(value);
  return ceiling.current || 1;
}
