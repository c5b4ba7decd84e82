// The picture that the views share: an example from the data, until something is drawn.
import { signal } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import { asMnistDigit } from '#engine';
import { openings, params } from './params.ts';
import type { Stage } from './stage.ts';

/** Pixels set by hand. They outlast a change of view or of model, but not one of data, of example or of link. */
export class Handiwork {
  private readonly kept = signal<{ context: string; pixels: Uint8Array }>();

  of(stage: Stage): Uint8Array | undefined {
    const kept = this.kept.value;
    return kept?.context === contextOf(stage) ? kept.pixels : undefined;
  }

  keep(stage: Stage, pixels: Uint8Array): void {
    this.kept.value = { context: contextOf(stage), pixels };
  }

  forget(): void {
    this.kept.value = undefined;
  }
}

function contextOf({ dataName, summary }: Stage): string {
  return [dataName, summary.columns, params.example.value, openings.value].join();
}

export const INK = 255;
/** The drawing pad's grey levels: finer than the model's pixels for digits, and the same as them otherwise. */
export const sketch = new Handiwork();

function exampleCount({ examples, summary }: Stage): number {
  return examples.length / summary.columns;
}

export function nextExample(stage: Stage): void {
  sketch.forget();
  params.example.value = (params.example.value + 1) % exampleCount(stage);
}

/** One 0 or 1 for each visible unit. */
export function usePicture(stage: Stage): Uint8Array {
  const drawn = sketch.of(stage);
  const start = (params.example.value % exampleCount(stage)) * stage.summary.columns;
  return useMemo(() => {
    if (!drawn) return stage.examples.slice(start, start + stage.summary.columns);
    return stage.isDigits ? asMnistDigit(drawn) : drawn.map((level) => Number(level > 0));
  }, [stage, drawn, start]);
}
