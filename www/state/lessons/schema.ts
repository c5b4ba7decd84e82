// What a lesson's file may hold. Each message is the kind of a slip, which slips.ts puts into words.
import * as v from 'valibot';
import type { Offers } from '../screen-offer.ts';
import { FORMAT, VERSION, type WrittenLesson, type WrittenStep, type WrittenWords } from './lesson.ts';
import { MAX_CLICKS, MAX_LINK_CHARACTERS, MAX_OPTIONS, MAX_STEPS } from './limits.ts';
import { slipError, type Slip } from './slips.ts';

const isObject = (value: unknown): boolean => typeof value === 'object' && value !== null && !Array.isArray(value);

const isBlank = (words: WrittenWords): boolean =>
  !(typeof words === 'string' ? [words] : Object.values(words)).some((text) => text?.trim());

/* eslint-disable @typescript-eslint/explicit-function-return-type -- Valibot infers the types of schemas. */
const fields = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.pipe(
    v.custom<v.InferInput<v.StrictObjectSchema<Entries, undefined>>>(isObject, 'not-object'),
    v.strictObject(entries, ({ expected }) => (expected === 'never' ? 'unknown-field' : 'missing')),
  );

const Text = v.string('not-text');
const Name = v.pipe(Text, v.trim());
const Names = v.pipe(
  v.array(Name, 'not-list'),
  v.transform((names) => [...new Set(names)]),
);
const InBothLanguages = fields({ en: v.optional(Text), 'zh-CN': v.optional(Text) });
const Words = v.lazy((words) => (isObject(words) ? InBothLanguages : Text));
/** `null`, `false` and `""` are other ways to leave a field out. */
const unlessEmpty = <Schema extends v.GenericSchema>(schema: Schema) =>
  v.optional(
    v.pipe(
      v.unknown(),
      v.transform((value) => value || undefined),
      v.optional(schema),
    ),
  );

const Step = fields({
  screen: Name,
  link: v.optional(Text),
  show: v.optional(Names),
  point: v.optional(Names),
  hide: v.optional(Names),
  withhold: v.optional(Names),
  text: v.optional(Words),
  question: v.optional(Words),
  options: v.optional(
    v.pipe(
      v.array(Words, 'not-list'),
      v.filterItems((option) => !isBlank(option)),
    ),
  ),
  answer: v.optional(v.number('bad-answer')),
  run: unlessEmpty(
    fields({ set: v.optional(Text), press: unlessEmpty(Name), clicks: v.optional(v.number('bad-count')) }),
  ),
  outcome: v.optional(Words),
});

/** The fields and their types. A lesson that is still being written fits this, whatever slips it has. */
export const Draft: v.GenericSchema<unknown, WrittenLesson> = v.pipe(
  // The version comes first, since a newer file has fields that are unknown here.
  v.looseObject({ [FORMAT]: v.pipe(v.number('not-a-lesson'), v.maxValue(VERSION, 'newer')) }, 'not-a-lesson'),
  fields({ [FORMAT]: v.number(), title: Words, summary: v.optional(Words), steps: v.array(Step, 'not-list') }),
);

const Link = v.optional(v.pipe(Text, v.maxLength(MAX_LINK_CHARACTERS, 'too-long')));
const Count = (most: number) =>
  v.pipe(v.number(), v.integer('bad-count'), v.minValue(1, 'bad-count'), v.maxValue(most, 'bad-count'));

/** What a draft's step needs before it can be played. */
function playableStep({ screen, question = '', options = [] }: WrittenStep, offers: Offers): v.GenericSchema {
  const { parts = [], actions = [], details = [] } = (Object.hasOwn(offers, screen) && offers[screen]) || {};
  const among = (...names: string[][]) => v.optional(v.array(v.picklist(names.flat(), 'unknown-part')));
  return v.object({
    screen: v.picklist(Object.keys(offers), screen ? 'unknown-screen' : 'missing'),
    link: Link,
    show: among(parts, actions),
    point: among(parts, actions),
    hide: among(parts, actions, details),
    withhold: among(parts, actions, details),
    question: v.optional(
      v.custom(() => options.length === 0 || !isBlank(question), 'missing'),
      '',
    ),
    options: v.optional(v.pipe(v.array(v.unknown()), v.maxLength(MAX_OPTIONS, 'bad-count'))),
    answer: v.optional(v.picklist([...options.keys()], 'bad-answer')),
    run: v.optional(
      v.object({
        set: Link,
        press: v.optional(v.picklist(actions, 'unknown-part')),
        clicks: v.optional(Count(MAX_CLICKS)),
      }),
    ),
  });
}
/* eslint-enable @typescript-eslint/explicit-function-return-type */

/** What a draft needs besides playable steps. */
const Whole = v.object({
  title: v.custom((title) => !isBlank(title as WrittenWords), 'missing'),
  steps: v.pipe(v.array(v.unknown()), v.minLength(1, 'bad-count'), v.maxLength(MAX_STEPS, 'bad-count')),
});

/** Gives a copy that holds nothing but a lesson's fields, or throws the first slip in their names and types. */
export const checkDraft = (written: unknown): WrittenLesson => check(Draft, written);

export const checkWhole = (draft: WrittenLesson): void => void check(Whole, draft);

/** `number` counts from 1. */
export const checkStep = (step: WrittenStep, number: number, offers: Offers): void =>
  void check(playableStep(step, offers), step, ['steps', number - 1]);

const MOST: Record<string, number> = { steps: MAX_STEPS, options: MAX_OPTIONS, clicks: MAX_CLICKS };

function check<T>(schema: v.GenericSchema<unknown, T>, value: unknown, within: unknown[] = []): T {
  const { success, output, issues } = v.safeParse(schema, value, { abortEarly: true });
  if (success) return output;
  const [{ message: kind, input, path = [] }] = issues;
  const keys = [...within, ...path.map(({ key }) => key)];
  // An unknown field is placed in whatever holds it.
  if (kind === 'unknown-field') keys.pop();
  const [, index, ...inStep] = keys;
  const isInStep = keys[0] === 'steps' && typeof index === 'number';
  const field = (inStep.includes('clicks') ? 'clicks' : isInStep ? inStep[0] : keys[0]) as string | undefined;
  const slip = {
    kind,
    name: typeof input === 'string' ? input.slice(0, 60) : '',
    most: MOST[field ?? ''] ?? MAX_LINK_CHARACTERS,
  } as Slip;
  throw slipError(slip, { step: isInStep ? index + 1 : undefined, field: field === FORMAT ? undefined : field });
}
