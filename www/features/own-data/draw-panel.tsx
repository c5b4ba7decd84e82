import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { importText } from './text.ts';
import { Select } from '../../ui/fields.tsx';
import { Tiles } from '../../ui/tiles.tsx';
import { drawingNamed, nameOfDrawing, type Drawing } from '../../engine/import/drawing.ts';
import { ErrorLine } from './files-panel.tsx';
import { PixelGrid } from './pixel-grid.tsx';

const SIZES = ['2x2', '3x3', '4x4', '5x5', '6x6', '8x8', '12x12', '16x16'];
const MOST_PATTERNS = 48;

/** The pixels that are on, as "x,y". Those outside the present size stay, so trying another size loses nothing. */
type Sketch = ReadonlySet<string>;

const size = signal('4x4');
const sketches = signal<Sketch[]>([new Set()]);
const chosen = signal(0);

const placeOf = (pixel: number, width: number): string => `${pixel % width},${Math.floor(pixel / width)}`;

export function editDrawing(name: string): void {
  const { width, height, patterns } = drawingNamed(name);
  size.value = `${width}x${height}`;
  sketches.value = patterns.map((pixels) => new Set(pixels.flatMap((on, pixel) => (on ? placeOf(pixel, width) : []))));
  chosen.value = 0;
}

function presentDrawing(): Drawing {
  const [width = 1, height = 1] = size.value.split('x').map(Number);
  const pixelsOf = (sketch: Sketch): number[] =>
    Array.from({ length: width * height }, (_, pixel) => Number(sketch.has(placeOf(pixel, width))));
  return { width, height, patterns: sketches.value.map(pixelsOf) };
}

function replaceChosen(...replacements: Sketch[]): void {
  sketches.value = sketches.value.toSpliced(chosen.value, 1, ...replacements);
  chosen.value = Math.max(0, chosen.value + replacements.length - 1);
}

export function DrawPanel({ use }: { use: (name: string) => Promise<void> }): JSX.Element {
  const [error, setError] = useState<unknown>();
  const drawing = presentDrawing();
  const { patterns, ...shape } = drawing;
  const sketch = (): Sketch => sketches.value[chosen.value] ?? new Set();
  const isFull = patterns.length >= MOST_PATTERNS;
  const setPixel = (pixel: number, on: boolean): void => {
    const next = new Set(sketch());
    next[on ? 'add' : 'delete'](placeOf(pixel, shape.width));
    replaceChosen(next);
  };
  return (
    <>
      <div class="own-data-body own-data-columns">
        <figure class="stack">
          <PixelGrid shape={shape} pixels={patterns[chosen.value] ?? []} onSet={setPixel} />
          <figcaption class="note">{importText.drawHint}</figcaption>
        </figure>
        <div class="stack">
          <div class="row draw-tools">
            <Select
              label={importText.size}
              options={[...new Set([...SIZES, size.value])].map((name) => [name, name.replace('x', ' × ')] as const)}
              value={size.value}
              onChange={(name) => (size.value = name)}
            />
            <button disabled={isFull} onClick={() => replaceChosen(sketch(), new Set())}>
              {importText.add}
            </button>
            <button disabled={isFull} onClick={() => replaceChosen(sketch(), sketch())}>
              {importText.copy}
            </button>
            <button onClick={() => replaceChosen(new Set())}>{importText.clear}</button>
            <button disabled={patterns.length === 1} onClick={() => replaceChosen()}>
              {importText.remove}
            </button>
          </div>
          <h3 aria-live="polite">{importText.patterns(patterns.length)}</h3>
          <div class="drawn-patterns">
            {patterns.map((pixels, index) => (
              <button aria-current={index === chosen.value} onClick={() => (chosen.value = index)}>
                <Tiles
                  values={pixels}
                  of={{ shape, columns: pixels.length }}
                  palette="data"
                  label={importText.pattern(index + 1)}
                />
              </button>
            ))}
          </div>
        </div>
      </div>
      <ErrorLine error={error} />
      <div class="own-data-actions">
        <p class="note">{importText.drawnInLink}</p>
        <button class="primary" onClick={() => void use(nameOfDrawing(drawing)).catch(setError)}>
          {importText.usePatterns}
        </button>
      </div>
    </>
  );
}
