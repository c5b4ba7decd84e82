// What the pictures that are painted on a canvas have in common.
import { computed } from '@preact/signals';
import { look, reducedMotion } from './appearance.ts';
import type { Size } from './use-size.ts';

/** An empty canvas with a pixel for each of the screen's, to be drawn on in CSS pixels. A hidden one gives nothing. */
export function cleared(canvas: HTMLCanvasElement | null, room: Size): CanvasRenderingContext2D | undefined {
  const context = canvas?.getContext('2d');
  if (!canvas || !context || room.width === 0 || room.height === 0) return undefined;
  const [width, height] = [Math.round(room.width * devicePixelRatio), Math.round(room.height * devicePixelRatio)];
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
    Object.assign(canvas.style, { width: `${room.width}px`, height: `${room.height}px` });
  }
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, room.width, room.height);
  return context;
}

/**
 * Calls `draw` at every frame with the share of `milliseconds` that has passed, and returns what stops it. The last
 * call has exactly 1. It comes from a timer, because a page that is out of view gets no frames, and may yet be printed.
 */
export function animate(milliseconds: number, draw: (share: number) => void): () => void {
  const start = performance.now();
  let request = 0;
  const advance = (): void => {
    draw(Math.min(0.999, (performance.now() - start) / milliseconds));
    request = requestAnimationFrame(advance);
  };
  const finish = (): void => {
    cancelAnimationFrame(request);
    draw(1);
  };
  const timer = milliseconds > 0 && !reducedMotion.peek() ? setTimeout(finish, milliseconds) : undefined;
  (timer ? advance : finish)();
  return () => {
    clearTimeout(timer);
    cancelAnimationFrame(request);
  };
}

/** Its font is set once, since asking the page for it makes the browser work out the page's styles again. */
function rulerOf(weight: string): OffscreenCanvasRenderingContext2D {
  const ruler = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
  ruler.font = `${weight} 100px ${look.peek().style.fontFamily}`;
  return ruler;
}

const rulers = computed(() => ({ normal: rulerOf('normal'), bold: rulerOf('bold') }));

/** How wide a text is in the page's font, in ems. */
export function emsOf(text: string, weight: 'normal' | 'bold' = 'normal'): number {
  return rulers.value[weight].measureText(text).width / 100;
}
