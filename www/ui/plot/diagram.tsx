// A picture in SVG, and what it is drawn with. Places are in CSS pixels, so that text and lines are never stretched.
import './plot.css';
import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { look, rem, type Colour } from '../appearance.ts';
import { useSize, type Size } from '../use-size.ts';

export type Place = readonly [x: number, y: number];

export interface Room extends Size {
  /** One rem. */
  unit: number;
}

export interface DiagramProps {
  /** The text alternative. Leave it out only if the words beside the picture say it all. */
  label?: string;
  /** It has controls in it. */
  interactive?: boolean;
  /** Its shapes glide from one state to the next. */
  eases?: boolean;
  /** HTML that lies over it. */
  overlay?: ComponentChildren;
}

/** Fills the room that its parent gives it. */
export function Diagram(props: DiagramProps & { children: (room: Room) => ComponentChildren }): JSX.Element {
  const { label, interactive, eases, overlay, children } = props;
  const holder = useRef<HTMLDivElement>(null);
  const size = useSize(holder);
  // Presenter mode can change the type's size, and leave the room as it was.
  void look.value;
  return (
    <div class="diagram" ref={holder}>
      <svg
        class={eases ? 'eases' : undefined}
        role={label ? (interactive ? 'group' : 'img') : undefined}
        aria-label={label}
        aria-hidden={!label}
      >
        {size.width > 0 && size.height > 0 && children({ ...size, unit: rem() })}
      </svg>
      {overlay}
    </div>
  );
}

export interface Paint {
  colour: Colour;
  opacity?: number;
}

export interface Pen extends Paint {
  dashed?: boolean;
  /** In rem. */
  width?: number;
  part?: string;
}

export function Fill({ d, colour, opacity }: Paint & { d: string }): JSX.Element {
  return <path class="shape" d={d} style={{ fill: `var(--${colour})`, opacity }} />;
}

export function Stroke({ d, colour, opacity, dashed, width = 0.18, part }: Pen & { d: string }): JSX.Element {
  const style = { stroke: `var(--${colour})`, strokeWidth: `${width}rem`, opacity };
  return <path class={dashed ? 'shape stroke dashed' : 'shape stroke'} d={d} style={style} data-part={part} />;
}

export function linePath(places: readonly Place[]): string {
  return places.map(([x, y], index) => `${index > 0 ? 'L' : 'M'}${x.toFixed(1)} ${y.toFixed(1)}`).join('');
}

export function boxPath([x0, y0]: Place, [x1, y1]: Place): string {
  return `M${x0} ${y0}V${y1}H${x1}V${y0}z`;
}

export function dotPath([x, y]: Place, radius: number): string {
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
}

/** The outline of an arrow whose whole length, head included, is from one place to the other. */
export function arrowPath([x0, y0]: Place, [x1, y1]: Place, width: number): string {
  const length = Math.hypot(x1 - x0, y1 - y0);
  const [along, across] = length > 0 ? [(x1 - x0) / length, (y1 - y0) / length] : [0, 0];
  const head = Math.min(length, 2.6 * width);
  const [shaft, wing] = [Math.min(width / 2, head / 4), head / 2];
  const side: Place[] = [
    [0, shaft],
    [length - head, shaft],
    [length - head, wing],
  ];
  const outline: Place[] = [...side, [length, 0], ...side.toReversed().map(([u, v]): Place => [u, -v])];
  return `${linePath(outline.map(([u, v]) => [x0 + u * along - v * across, y0 + u * across + v * along]))}z`;
}
