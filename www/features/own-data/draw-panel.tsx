import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { nameOfDrawing } from '../../engine/import/drawing.ts';
import { Select } from '../../ui/fields.tsx';
import { Tiles } from '../../ui/tiles.tsx';
import { ErrorLine } from './files-panel.tsx';
import { PixelGrid } from './pixel-grid.tsx';
import type { Sketchbook } from './sketchbook.ts';
import { importText } from './text.ts';

const SIZES = ['2x2', '3x3', '4x4', '5x5', '6x6', '8x8', '12x12', '16x16'];
const MAX_PATTERNS = 48;

export function DrawPanel({
  sketchbook,
  use,
}: {
  sketchbook: Sketchbook;
  use: (name: string) => Promise<void>;
}): JSX.Element {
  const { size, chosen } = sketchbook;
  const [error, setError] = useState<unknown>();
  const drawing = sketchbook.drawing;
  const { patterns, ...shape } = drawing;
  const isFull = patterns.length >= MAX_PATTERNS;
  return (
    <>
      <div class="own-data-body own-data-columns">
        <figure class="stack">
          <PixelGrid
            shape={shape}
            pixels={patterns[chosen.value] ?? []}
            onSet={(pixel, on) => sketchbook.setPixel(pixel, on)}
          />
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
            <button disabled={isFull} onClick={() => sketchbook.replaceChosen(sketchbook.sketch, new Set())}>
              {importText.add}
            </button>
            <button disabled={isFull} onClick={() => sketchbook.replaceChosen(sketchbook.sketch, sketchbook.sketch)}>
              {importText.copy}
            </button>
            <button onClick={() => sketchbook.replaceChosen(new Set())}>{importText.clear}</button>
            <button disabled={patterns.length === 1} onClick={() => sketchbook.replaceChosen()}>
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
