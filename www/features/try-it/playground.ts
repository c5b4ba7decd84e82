// The screen's state: its link, and what has been drawn by hand.
import { signal } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import { asMnistDigit, pathAsMnistDigit } from '#engine';
import { problemError } from '../../engine/problems.ts';
import type { Workspace } from '../../state/workspace.ts';
import { useWorkspace } from '../../ui/context.ts';
import type { Model } from './model.ts';
import { PLAY_PARAMS, type PlayParams } from './params.ts';

export const INK = 255;

export interface Sketch {
  /** The pad's grey levels: finer than the model's pixels for digits, and the same as them otherwise. */
  levels: Uint8Array;
  /** Where the middle of the pen has been, unless the sketch is an example that was altered. */
  path?: Uint8Array;
}

/** Pixels set by hand. They are there only in the context in which they were drawn. */
class Painting<Pixels> {
  private readonly kept = signal<{ context: string; pixels: Pixels }>();

  constructor(private readonly contextOf: (model: Model) => string) {}

  of(model: Model): Pixels | undefined {
    const kept = this.kept.value;
    return kept?.context === this.contextOf(model) ? kept.pixels : undefined;
  }

  keep(model: Model, pixels: Pixels): void {
    this.kept.value = { context: this.contextOf(model), pixels };
  }

  forget(): void {
    this.kept.value = undefined;
  }
}

export class Playground {
  readonly params: PlayParams;
  readonly sketch = new Painting<Sketch>((model) => this.contextOf(model));
  /** The pixels that the brush has damaged. */
  readonly brushed = new Painting<Uint8Array>((model) => this.contextOf(model));
  private lastClasses: string[] = [];

  constructor(private readonly workspace: Workspace) {
    const { link, lifetime, services } = workspace;
    const known = Object.keys(PLAY_PARAMS.params);
    this.params = workspace.params(PLAY_PARAMS);
    services.notices.reportWhile(() => {
      const name = Object.keys(link.paramsOf(PLAY_PARAMS.scope)).find((given) => !known.includes(given));
      return name === undefined ? undefined : problemError({ code: 'unknown-parameter', name, known });
    }, lifetime);
  }

  /** Rises whenever a link is opened, when all that was done by hand starts again. */
  get openings(): number {
    return this.workspace.link.openingsOf(PLAY_PARAMS.scope);
  }

  /** A class that was chosen for the last model is dropped if this one lacks it. One that a link made up is refused. */
  takeUp({ classes }: Model): void {
    const wanted = this.params.class;
    if (this.lastClasses.includes(wanted.value) && !classes.includes(wanted.value)) wanted.value = '';
    this.lastClasses = classes;
  }

  nextExample(model: Model): void {
    this.sketch.forget();
    this.params.example.value = (this.params.example.value + 1) % exampleCount(model);
  }

  /** A painting outlasts a change of view or of model, but not one of data, of example or of link. */
  private contextOf({ dataName, summary }: Model): string {
    return [dataName, summary.columns, this.params.example.value, this.openings].join();
  }
}

export const usePlayground = (): Playground => useWorkspace().get(Playground);

function exampleCount({ examples, summary }: Model): number {
  return examples.length / summary.columns;
}

/** The picture that the views share, as a 0 or 1 for each visible unit: an example, until something is drawn. */
export function usePicture(model: Model): Uint8Array {
  const { sketch, params } = usePlayground();
  const drawn = sketch.of(model);
  const start = (params.example.value % exampleCount(model)) * model.summary.columns;
  return useMemo(() => {
    if (!drawn) return model.examples.slice(start, start + model.summary.columns);
    if (!model.isDigits) return drawn.levels.map((level) => Number(level > 0));
    return drawn.path ? pathAsMnistDigit(drawn.path) : asMnistDigit(drawn.levels);
  }, [model, drawn, start]);
}
