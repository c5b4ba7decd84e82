import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Layout } from '../../engine/layout.ts';
import { look, reducedMotion } from '../../ui/appearance.ts';
import { palettes } from '../../ui/palette.ts';
import { useSize } from '../../ui/use-size.ts';
import { brushFor, inks, type Ink } from './surface.tsx';

const MILLISECONDS_PER_PICTURE = 1100;
/** From one picture to the next, in pictures. */
const PITCH = 1.1;

interface StreamProps {
  /** Of the newest update. */
  values: Float32Array;
  palette: Ink;
  of: Layout;
  isMoving: boolean;
}

/** The rest of the batch, drifting from left to right. Each picture enters from the newest update. */
export function Stream({ values, palette, of, isMoving }: StreamProps): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const room = useSize(frame);
  const newest = useRef(values);
  newest.current = values;
  const drifts = isMoving && !reducedMotion.value;

  useLayoutEffect(() => {
    if (room.height === 0) return undefined;
    let taken = 0;
    const next = (): Float32Array => {
      const all = newest.current;
      // The first particle is the large one.
      const index = ++taken % (all.length / of.columns);
      return all.subarray(index * of.columns, (index + 1) * of.columns);
    };
    const pitch = PITCH * room.height;
    const pictures = Array.from({ length: Math.ceil(room.width / pitch) + 1 }, next);
    let [shift, last, request] = [0, performance.now(), 0];
    const advance = (): void => {
      shift += drifts ? Math.min(1, (performance.now() - last) / MILLISECONDS_PER_PICTURE) : 0;
      last = performance.now();
      if (shift >= 1) {
        shift -= 1;
        pictures.pop();
        pictures.unshift(next());
      }
      const brush = brushFor(canvas.current, room, of);
      pictures.forEach((picture, place) =>
        brush?.picture(picture, 0, (brush.hasMargin ? inks : palettes).value[palette], {
          x: (place - 1 + shift) * pitch,
          y: 0,
          size: room.height,
        }),
      );
      if (drifts) request = requestAnimationFrame(advance);
    };
    advance();
    return () => cancelAnimationFrame(request);
  }, [room, drifts || values, palette, look.value]);

  return (
    <div class="surface stream" ref={frame}>
      <canvas ref={canvas} />
    </div>
  );
}
