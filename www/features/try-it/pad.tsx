import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { DataSummary, Shape } from '#engine';
import { shapeOf } from '../../ui/unit-picture.ts';
import { Tiles } from '../../ui/tiles.tsx';
import { Fitted } from './fitted.tsx';
import { tryItText } from './text.ts';

/** In pixels of the picture, from its top left corner. */
type Spot = readonly [x: number, y: number];

interface PadProps {
  /** Orange above zero and grey below, to ±1. */
  values: ArrayLike<number>;
  of: Pick<DataSummary, 'shape' | 'columns'>;
  label: string;
  /** The brush's radius in pixels of the picture; 0 paints single pixels. */
  radius: number;
  /** The pixels under the brush, whether they are the first of a stroke, and those under its very middle. */
  onPaint: (pixels: number[], startsStroke: boolean, middle: number[]) => void;
  hint?: string;
  testId: string;
}

const MOVES: Record<string, Spot | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A picture to paint on with mouse, pen, finger or keyboard. */
export function Pad({ values, of, label, radius, onPaint, hint, testId }: PadProps): JSX.Element {
  const shape = shapeOf(of);
  const stroke = useRef<{ pointer: number; at: Spot }>(undefined);
  const isKeyStroke = useRef(false);
  const [cursor, setCursor] = useState<Spot>([Math.floor(shape.width / 2) + 0.5, Math.floor(shape.height / 2) + 0.5]);

  const paint = (from: Spot, to: Spot, startsStroke: boolean): void => {
    const within = (reach: number): number[] =>
      pixelsAlong(from, to, reach, shape).filter((pixel) => pixel < of.columns);
    onPaint(within(radius), startsStroke, within(0));
  };
  const follow = (event: PointerEvent, startsStroke: boolean): void => {
    const pad = event.currentTarget as HTMLElement;
    const { left, top, width, height } = pad.getBoundingClientRect();
    const at: Spot = [((event.clientX - left) / width) * shape.width, ((event.clientY - top) / height) * shape.height];
    if (startsStroke) pad.setPointerCapture(event.pointerId);
    paint(stroke.current?.at ?? at, at, startsStroke);
    stroke.current = { pointer: event.pointerId, at };
  };
  // A resting palm or a second finger must not join the stroke.
  const isStroking = (event: PointerEvent): boolean => stroke.current?.pointer === event.pointerId;
  const lift = (event: PointerEvent): void => void (isStroking(event) && (stroke.current = undefined));
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = event.key === ' ' || event.key === 'Enter' ? [0, 0] : MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    const along = (axis: 0 | 1, size: number): number =>
      Math.max(0.5, Math.min(size - 0.5, cursor[axis] + (move[axis] ?? 0) * Math.max(1, Math.floor(radius))));
    const next: Spot = [along(0, shape.width), along(1, shape.height)];
    const isDab = !MOVES[event.key];
    if (isDab || event.shiftKey) paint(cursor, next, isDab || !isKeyStroke.current);
    isKeyStroke.current = event.shiftKey;
    setCursor(next);
  };
  const cursorStyle = {
    left: `${(100 * cursor[0]) / shape.width}%`,
    top: `${(100 * cursor[1]) / shape.height}%`,
    width: `${(100 * Math.max(2 * radius, 0.7)) / shape.width}%`,
  };

  return (
    <div class="pad-holder">
      <Fitted count={1} of={of}>
        {() => (
          <>
            <Tiles values={values} of={of} palette="data" label={label} />
            <div
              class={radius === 0 ? 'pad ruled' : 'pad'}
              style={{ backgroundSize: `${100 / shape.width}% ${100 / shape.height}%` }}
              role="application"
              tabIndex={0}
              data-testid={testId}
              aria-label={`${label}. ${tryItText.padKeys}`}
              onPointerDown={(event) => event.button === 0 && !stroke.current && follow(event, true)}
              onPointerMove={(event) => isStroking(event) && follow(event, false)}
              onPointerUp={lift}
              onPointerCancel={lift}
              onKeyDown={onKeyDown}
            >
              {hint && <span class="pad-hint">{hint}</span>}
              <i class="pad-cursor" style={cursorStyle} />
              <span class="pad-keys note">{tryItText.padKeys}</span>
            </div>
          </>
        )}
      </Fitted>
    </div>
  );
}

/** The pixels that a round brush covers on its way along a line, in order. */
function pixelsAlong([x0, y0]: Spot, [x1, y1]: Spot, radius: number, { width, height }: Shape): number[] {
  const covered = new Set<number>();
  const dabs = Math.ceil(2 * Math.hypot(x1 - x0, y1 - y0)) || 1;
  for (let dab = 0; dab <= dabs; dab++) {
    const [x, y] = [x0 + ((x1 - x0) * dab) / dabs, y0 + ((y1 - y0) * dab) / dabs];
    for (let row = Math.max(0, Math.floor(y - radius)); row <= Math.min(height - 1, y + radius); row++) {
      for (let column = Math.max(0, Math.floor(x - radius)); column <= Math.min(width - 1, x + radius); column++) {
        if (radius === 0 || Math.hypot(column + 0.5 - x, row + 0.5 - y) <= radius) covered.add(row * width + column);
      }
    }
  }
  return [...covered];
}

export function painted(pixels: Uint8Array, changed: number[], value: number): Uint8Array {
  const next = pixels.slice();
  for (const pixel of changed) next[pixel] = value;
  return next;
}
