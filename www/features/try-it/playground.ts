// The screen's state: its link, which also holds what has been drawn or switched by hand.
import { computed, signal } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import { asMnistDigit, pathAsMnistDigit } from '#engine';
import { ownDataError } from '../../engine/import/problems.ts';
import { problemError } from '../../engine/problems.ts';
import { packBytes, unpackBytes } from '../../state/link/packed.ts';
import type { Param } from '../../state/link/params.ts';
import { effectDuring } from '../../state/waiting.ts';
import type { Workspace } from '../../state/workspace.ts';
import { useWorkspace } from '../../ui/context.ts';
import type { Model } from './model.ts';
import { PLAY_PARAMS, type PlayParams } from './params.ts';

export const INK = 255;
/** Pad pixels along one pixel of a digit. */
export const FINENESS = 5;
/** No pad, picture or layer is larger. */
const MAX_VALUES = (28 * FINENESS) ** 2;

export interface Sketch {
  /** The pad's grey levels: finer than the model's pixels for digits, and the same as them otherwise. */
  levels: Uint8Array;
  /** Where the middle of the pen has been, unless the sketch is an example that was altered. */
  path?: Uint8Array;
}

/** How something that is set by hand goes into a link: as a small number for each pixel or unit. */
interface Coding<T> {
  countFor: (model: Model) => number;
  write: (made: T) => Uint8Array;
  read: (numbers: Uint8Array) => T;
}

const asBits = (countFor: Coding<unknown>['countFor']): Coding<Uint8Array> => ({
  countFor,
  write: (bits) => bits,
  read: (numbers) => numbers.map((number) => number & 1),
});

const [HAS_INK, ON_PATH, KNOWS_PATH] = [1, 2, 4];
const AS_SKETCH: Coding<Sketch> = {
  countFor: ({ isDigits, summary }) => summary.columns * (isDigits ? FINENESS ** 2 : 1),
  write: ({ levels, path }) =>
    levels.map((level, at) => (level ? HAS_INK : 0) | (path?.[at] ? ON_PATH : 0) | (path ? KNOWS_PATH : 0)),
  read(numbers) {
    const where = (flag: number): Uint8Array => numbers.map((number) => (number & flag ? INK : 0));
    return { levels: where(HAS_INK), path: (numbers[0] ?? 0) & KNOWS_PATH ? where(ON_PATH) : undefined };
  },
};

/** It lives in a parameter of the link, and counts for any model of the right size. */
class ByHand<T> {
  private readonly found = computed((): { count?: number; made?: T; error?: Error } => {
    const { name, value } = this.param;
    if (!value) return {};
    try {
      const numbers = unpackBytes(value, MAX_VALUES);
      if (numbers) return { count: numbers.length, made: this.coding.read(numbers) };
    } catch {
      // Damaged or too long, it gets the same message.
    }
    return { error: ownDataError({ code: 'bad-drawing', name }) };
  });

  constructor(
    private readonly param: Param<string>,
    private readonly coding: Coding<T>,
    { services, lifetime }: Workspace,
  ) {
    services.notices.reportWhile(() => this.found.value.error, lifetime);
  }

  of(model: Model): T | undefined {
    const { count, made } = this.found.value;
    return count === this.coding.countFor(model) ? made : undefined;
  }

  /** Why the link's value is not shown, if it was made for a model of another size. */
  misfit(model: Model | undefined): Error | undefined {
    const isOther = model && this.found.value.made && !this.of(model);
    return isOther ? problemError({ code: 'drawing-of-other-size', name: this.param.name }) : undefined;
  }

  keep(made: T): void {
    this.param.value = packBytes(this.coding.write(made));
  }

  forget(): void {
    this.param.value = '';
  }
}

export class Playground {
  readonly params: PlayParams;
  readonly sketch: ByHand<Sketch>;
  /** The pixels that the brush has damaged. */
  readonly brushed: ByHand<Uint8Array>;
  /** The hidden units that are on, unless they follow the picture. */
  readonly switches: ByHand<Uint8Array>;
  private readonly model = signal<Model>();
  private lastClasses: string[] = [];

  constructor(private readonly workspace: Workspace) {
    const { link, lifetime, services } = workspace;
    const known = Object.keys(PLAY_PARAMS.params);
    const { drawing, brushed, switches, example, model } = (this.params = workspace.params(PLAY_PARAMS));
    this.sketch = new ByHand(drawing, AS_SKETCH, workspace);
    this.brushed = new ByHand(
      brushed,
      asBits(({ summary }) => summary.columns),
      workspace,
    );
    this.switches = new ByHand(
      switches,
      asBits(({ hidden }) => hidden),
      workspace,
    );
    for (const made of [this.sketch, this.brushed])
      services.notices.reportWhile(() => made.misfit(this.model.value), lifetime);
    this.forgetWith([example], this.sketch, this.brushed);
    this.forgetWith([example, drawing, model], this.switches);
    services.notices.reportWhile(() => {
      const name = Object.keys(link.paramsOf(PLAY_PARAMS.scope)).find((given) => !known.includes(given));
      return name === undefined ? undefined : problemError({ code: 'unknown-parameter', name, known });
    }, lifetime);
  }

  /** Rises whenever a link is opened, when the views start again. */
  get openings(): number {
    return this.workspace.link.openingsOf(PLAY_PARAMS.scope);
  }

  /** A class that was chosen for the last model is dropped if this one lacks it. One that a link made up is refused. */
  takeUp(model: Model): void {
    const { classes } = model;
    const wanted = this.params.class;
    if (this.lastClasses.includes(wanted.value) && !classes.includes(wanted.value)) wanted.value = '';
    this.lastClasses = classes;
    this.model.value = model;
  }

  nextExample(model: Model): void {
    this.sketch.forget();
    this.params.example.value = (this.params.example.value + 1) % exampleCount(model);
  }

  /** Forgets `made` whenever one of `causes` changes, except by a link that is opened, which says what to show. */
  private forgetWith(causes: Param<unknown>[], ...made: { forget(): void }[]): void {
    let last = { openings: -1, values: '' };
    effectDuring(this.workspace.lifetime, () => {
      const before = last;
      last = { openings: this.openings, values: String(causes.map(({ value }) => value)) };
      if (last.openings === before.openings && last.values !== before.values) made.forEach((each) => each.forget());
    });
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
