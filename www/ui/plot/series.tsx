// What a plot shows. Everything here is placed by its values, and not by pixels.
import type { JSX } from 'preact';
import { boxPath, dotPath, Fill, linePath, Stroke, type Paint, type Pen, type Place } from './diagram.tsx';
import { useFrame, type Frame } from './plot.tsx';

/** One for each x. A line is drawn straight across an undefined value, and is broken at NaN. */
export type Values = readonly (number | undefined)[];

interface Series {
  /** 0, 1, 2 and so on, unless given. */
  x?: readonly number[];
  values: Values;
}

/** The unbroken pieces of a line. A value that has no place on the axis, such as 0 on a logarithmic one, is left out. */
export function piecesOf(frame: Pick<Frame, 'x' | 'y'>, { x, values }: Series): Place[][] {
  const pieces: Place[][] = [[]];
  values.forEach((value, index) => {
    const y = frame.y(value ?? NaN);
    if (Number.isNaN(value)) pieces.push([]);
    else if (Number.isFinite(y)) pieces.at(-1)?.push([frame.x(x?.[index] ?? index), y]);
  });
  return pieces.filter((piece) => piece.length > 0);
}

export function Curve(props: Series & Pen): JSX.Element {
  return <Stroke {...props} d={piecesOf(useFrame(), props).map(linePath).join('')} />;
}

/** `radius` is in rem. */
export function Dots({ radius = 0.22, ...props }: Series & Paint & { radius?: number }): JSX.Element {
  const frame = useFrame();
  const places = piecesOf(frame, props).flat();
  return <Fill {...props} d={places.map((place) => dotPath(place, radius * frame.unit)).join('')} />;
}

export function Band({
  x,
  low,
  high,
  colour,
}: Pick<Series, 'x'> & Paint & Record<'low' | 'high', Values>): JSX.Element {
  const frame = useFrame();
  const lower = piecesOf(frame, { x, values: low });
  const outlines = piecesOf(frame, { x, values: high }).map((upper, at) => [...upper, ...(lower[at] ?? []).reverse()]);
  return <Fill colour={colour} opacity={0.19} d={outlines.map((outline) => `${linePath(outline)}z`).join('')} />;
}

/** They stand on 0, at evenly spaced x. `share` is how much of that space a bar takes. */
export function Bars({ share = 0.86, ...props }: Series & Paint & { share?: number }): JSX.Element {
  const frame = useFrame();
  const half = (share * (frame.x(props.x?.[1] ?? 1) - frame.x(props.x?.[0] ?? 0))) / 2;
  const bar = ([x, y]: Place): string => boxPath([x - half, frame.y(0)], [x + half, y]);
  return <Fill {...props} d={piecesOf(frame, props).flat().map(bar).join('')} />;
}
