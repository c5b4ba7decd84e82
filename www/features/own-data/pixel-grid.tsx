import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Shape } from '#engine';
import { importText } from './text.ts';

interface PixelGridProps {
  shape: Shape;
  pixels: number[];
  onSet: (pixel: number, on: boolean) => void;
}

/** Pixels to paint by dragging, or with the arrow keys and Space. */
export function PixelGrid({ shape: { width, height }, pixels, onSet }: PixelGridProps): JSX.Element {
  const grid = useRef<HTMLDivElement>(null);
  const stroke = useRef<{ on: boolean; x: number; y: number }>(undefined);
  const [focused, setFocused] = useState(0);

  const paint = (event: PointerEvent): void => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * width;
    const y = ((event.clientY - box.top) / box.height) * height;
    const pixelAt = (x: number, y: number): number | undefined =>
      x >= 0 && x < width && y >= 0 && y < height ? Math.floor(y) * width + Math.floor(x) : undefined;
    // The first pixel decides whether the stroke draws or erases.
    if (event.type === 'pointerdown') stroke.current = { on: !pixels[pixelAt(x, y) ?? 0], x, y };
    const from = stroke.current;
    if (!from || event.buttons !== 1) return void (stroke.current = undefined);
    // A quick hand moves several pixels between two events.
    const steps = Math.ceil(Math.hypot(x - from.x, y - from.y)) || 1;
    for (let step = 1; step <= steps; step++) {
      const pixel = pixelAt(from.x + ((x - from.x) * step) / steps, from.y + ((y - from.y) * step) / steps);
      if (pixel !== undefined) onSet(pixel, from.on);
    }
    stroke.current = { on: from.on, x, y };
  };
  const moveByKey = (event: KeyboardEvent): void => {
    const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
    if (!move) return;
    event.preventDefault();
    (grid.current?.children[focused + move] as HTMLElement | undefined)?.focus();
  };

  return (
    <div
      ref={grid}
      class="pixel-grid"
      role="group"
      aria-label={importText.pixels}
      style={{ '--across': width, aspectRatio: `${width} / ${height}` }}
      onPointerDown={paint}
      onPointerMove={paint}
      onPointerUp={() => (stroke.current = undefined)}
      onKeyDown={moveByKey}
    >
      {pixels.map((on, pixel) => (
        <button
          aria-label={importText.pixel(Math.floor(pixel / width) + 1, (pixel % width) + 1)}
          aria-pressed={on === 1}
          tabIndex={pixel === Math.min(focused, pixels.length - 1) ? 0 : -1}
          onFocus={() => setFocused(pixel)}
          // A pointer's click has been painted already.
          onClick={(event) => event.detail === 0 && onSet(pixel, !on)}
        />
      ))}
    </div>
  );
}
