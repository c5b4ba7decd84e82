// The pieces from which this screen's pictures are drawn, as SVG in CSS pixels.
import './figure.css';
import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Quantity } from '#engine';
import { rem, type Colour } from '../../ui/appearance.ts';
import { formatCount, formatNumber, formatTick } from '../../ui/format.ts';
import { Swatch } from '../../ui/readout.tsx';
import { useSize } from '../../ui/use-size.ts';

export interface Room {
  width: number;
  height: number;
  /** One rem. */
  unit: number;
}

interface FigureProps {
  /** The text alternative. */
  label: string;
  /** For a picture with controls in it. */
  interactive?: boolean;
  children: (room: Room) => ComponentChildren;
}

/** Fills the room that its parent gives it. */
export function Figure({ label, interactive, children }: FigureProps): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const size = useSize(frame);
  return (
    <div class="figure" ref={frame}>
      <svg role={interactive ? 'group' : 'img'} aria-label={label}>
        {size.width > 0 && size.height > 0 && children({ ...size, unit: rem() })}
      </svg>
    </div>
  );
}

/** Where bins and their values fall in a picture. */
export interface Scale {
  left: number;
  right: number;
  base: number;
  binWidth: number;
  /** The largest value on the axis. */
  top: number;
  /** Of a bin's middle. */
  x(bin: number): number;
  y(value: number): number;
}

/** `above` and `below` are kept free, in pixels. */
export function binScale(room: Room, bins: number, top: number, above: number, below: number, hasTicks = true): Scale {
  const [left, right, base] = [hasTicks ? 3.2 * room.unit : 0, room.width - 0.2 * room.unit, room.height - below];
  const binWidth = (right - left) / bins;
  const x = (bin: number): number => left + (bin + 0.5) * binWidth;
  return { left, right, base, binWidth, top, x, y: (value) => base - (value / top) * (base - above) };
}

/** The least of `steps` times a power of ten that reaches `value`. */
export function roundUp(value: number, steps = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10]): number {
  if (!(value > 0)) return 1;
  const power = 10 ** Math.floor(Math.log10(value));
  return power * (steps.find((step) => step * power >= value) ?? 10);
}

/** A round number above `value`, which stays put while it still suits, so that an axis does not jitter. */
export function useCeiling(value: number, frozen = false): number {
  const ceiling = useRef(0);
  if (!frozen && (value > ceiling.current || value < 0.68 * ceiling.current)) ceiling.current = roundUp(value);
  return ceiling.current || 1;
}

export function Grid({ scale, unit, label }: { scale: Scale; unit: number; label?: string }): JSX.Element {
  const most = Math.max(1, Math.min(5, (scale.base - scale.y(scale.top)) / (2 * unit)));
  const step = roundUp(scale.top / most, [1, 2, 5, 10]);
  const ticks = Array.from({ length: Math.floor(scale.top / step + 1e-9) + 1 }, (_, index) => index * step);
  return (
    <g>
      <text class="tick middle" transform={`translate(${0.3 * unit} ${scale.y(scale.top / 2)}) rotate(-90)`}>
        {label}
      </text>
      {ticks.map((tick) => (
        <>
          <path class={tick ? 'grid' : 'axis'} d={`M${scale.left} ${scale.y(tick)}H${scale.right}`} />
          <text class="tick end" x={scale.left - 0.4 * unit} y={scale.y(tick)}>
            {formatTick(tick)}
          </text>
        </>
      ))}
    </g>
  );
}

/** `fill` is the share of a bin's width that its bar takes. */
export function barsPath(scale: Scale, values: readonly number[], fill = 0.86): string {
  const width = fill * scale.binWidth;
  const bar = (value: number, bin: number): string =>
    `M${scale.x(bin) - width / 2} ${scale.base}V${scale.y(value)}h${width}V${scale.base}z`;
  return values.map(bar).join('');
}

export function curvePath(scale: Scale, values: readonly number[]): string {
  return `M${values.map((value, bin) => `${scale.x(bin)} ${scale.y(value)}`).join('L')}`;
}

/** The outline of an arrow whose whole length, head included, is from one point to the other. */
export function arrowPath([x0, y0]: Point, [x1, y1]: Point, width: number): string {
  const length = Math.hypot(x1 - x0, y1 - y0);
  const [along, across] = length > 0 ? [(x1 - x0) / length, (y1 - y0) / length] : [0, 0];
  const head = Math.min(length, 2.6 * width);
  const [shaft, wing] = [Math.min(width / 2, head / 4), head / 2];
  const side: Point[] = [
    [0, shaft],
    [length - head, shaft],
    [length - head, wing],
  ];
  const outline: Point[] = [...side, [length, 0], ...side.toReversed().map(([u, v]): Point => [u, -v])];
  return `M${outline.map(([u, v]) => `${x0 + u * along - v * across} ${y0 + u * across + v * along}`).join('L')}z`;
}

export type Point = readonly [number, number];

export function dotPath([x, y]: Point, radius: number): string {
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
}

type Entry = readonly [label: string, colour: Colour, look?: 'dashed' | 'bars' | '↑' | '↓' | '●'];

export function Legend({ entries }: { entries: (Entry | false)[] }): JSX.Element {
  return (
    <p class="legend">
      {entries
        .filter((entry) => entry !== false)
        .map(([label, colour, look]) => (
          <span key={label}>
            {look === undefined || look === 'dashed' ? (
              <Swatch colour={colour} dashed={look === 'dashed'} />
            ) : (
              <i class={look === 'bars' ? 'patch' : 'symbol'} style={{ color: `var(--${colour})` }} aria-hidden="true">
                {look !== 'bars' && look}
              </i>
            )}
            {label}
          </span>
        ))}
    </p>
  );
}

export function exact(value: number): Quantity {
  return { value, kind: 'exact' };
}

/** `value` × 10 to the `exponent`, which need not fit in a number. */
export function formatLarge(value: number, exponent = 0): string {
  const [digits = '', own = ''] = value.toExponential(2).split('e');
  const power = exponent + Number(own);
  if (power >= -2 && power < 7) return (power < 2 ? formatNumber : formatCount)(value * 10 ** exponent);
  return `${digits} × ${powerOfTen(power)}`;
}

export function powerOfTen(power: number): string {
  return `10${superscript(power)}`;
}

export function superscript(whole: number): string {
  return String(whole).replace(/./g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)] ?? '⁻');
}

export function formatPercent(share: number): string {
  return `${formatNumber(100 * share, share < 0.1 ? 2 : 3)}%`;
}

/** For text alternatives: where a distribution is highest, counting bins from 1. */
export function peakOf(values: readonly number[]): number {
  return values.indexOf(Math.max(...values)) + 1;
}
