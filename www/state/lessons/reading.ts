// Reads a lesson's file, whether it is built in or a teacher's own. The first slip is thrown, with its place.
import { parse, type ParseError } from 'jsonc-parser';
import type { Offers } from '../screen-offer.ts';
import { FORMAT, VERSION, type Action, type Lesson, type Question, type Step, type Words } from './lesson.ts';
import { slipError, type Place, type Slip } from './slips.ts';
import { piecesOf, typeset } from './tex.ts';

export const MOST_BYTES = 300_000;
export const MOST_STEPS = 99;
const MOST_OPTIONS = 8;
const MOST_CLICKS = 50;
const STEP_FIELDS = [
  'screen',
  'link',
  'show',
  'point',
  'hide',
  'withhold',
  'text',
  'question',
  'options',
  'answer',
  'run',
  'outcome',
];

type Fields = Record<string, unknown>;

function need(condition: unknown, slip: Slip, place?: Place): asserts condition {
  if (!condition) throw slipError(slip, place);
}

/** Comments and a comma after the last entry are allowed, since people write these files by hand. */
export function parseJson(text: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const lines = text.slice(0, errors[0]?.offset).split('\n');
  need(errors.length === 0, { kind: 'syntax', line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 });
  return value;
}

export function readLesson(written: unknown, offers: Offers): Lesson {
  const version = (written as Fields | null | undefined)?.[FORMAT];
  need(typeof version === 'number', { kind: 'not-a-lesson' });
  need(version <= VERSION, { kind: 'newer' });
  const { title, summary, steps } = fieldsOf(written, [FORMAT, 'title', 'summary', 'steps'], {});
  const name = wordsOf(title, { field: 'title' });
  need(name, { kind: 'missing' }, { field: 'title' });
  const all = listOf(steps, { field: 'steps' });
  need(all.length > 0 && all.length <= MOST_STEPS, { kind: 'bad-count', most: MOST_STEPS }, { field: 'steps' });
  return {
    title: name,
    summary: wordsOf(summary, { field: 'summary' }),
    steps: all.map((step, index) => readStep(step, index + 1, offers)),
  };
}

export function readStep(written: unknown, step: number, offers: Offers): Step {
  const fields = fieldsOf(written, STEP_FIELDS, { step });
  const at = (field: string): Place => ({ step, field });
  const screen = textOf(fields.screen, at('screen')) ?? '';
  const offer = Object.hasOwn(offers, screen) ? offers[screen] : undefined;
  need(offer, screen ? { kind: 'unknown-screen', name: screen } : { kind: 'missing' }, at('screen'));
  const parts = [...offer.parts, ...offer.actions];
  const partsIn = (field: string, offered: string[]): string[] => namesOf(fields[field], offered, at(field));
  return {
    screen,
    link: textOf(fields.link, at('link')) ?? '',
    show: fields.show === undefined ? undefined : partsIn('show', parts),
    point: partsIn('point', parts),
    hide: partsIn('hide', [...parts, ...(offer.layers ?? [])]),
    withhold: partsIn('withhold', [...parts, ...(offer.layers ?? [])]),
    text: wordsOf(fields.text, at('text')),
    question: questionOf(fields, at),
    run: actionOf(fields.run ?? {}, offer.actions, at('run')),
    outcome: wordsOf(fields.outcome, at('outcome')),
  };
}

function questionOf(
  { question, options: written, answer }: Fields,
  at: (field: string) => Place,
): Question | undefined {
  const words = wordsOf(question, at('question'));
  const options = listOf(written, at('options')).flatMap((option) => wordsOf(option, at('options')) ?? []);
  need(words ?? options.length === 0, { kind: 'missing' }, at('question'));
  need(options.length <= MOST_OPTIONS, { kind: 'bad-count', most: MOST_OPTIONS }, at('options'));
  need(answer === undefined || (typeof answer === 'number' && options[answer]), { kind: 'bad-answer' }, at('answer'));
  return words && { words, options, answer };
}

function actionOf(written: unknown, offered: string[], place: Place): Action | undefined {
  const { set, press, clicks } = fieldsOf(written, ['set', 'press', 'clicks'], place);
  const isCount = typeof clicks === 'number' && Number.isInteger(clicks) && clicks >= 1 && clicks <= MOST_CLICKS;
  need(clicks === undefined || isCount, { kind: 'bad-count', most: MOST_CLICKS }, { ...place, field: 'clicks' });
  const action = {
    set: textOf(set, place),
    press: namesOf(press ? [press] : [], offered, place)[0],
    clicks,
  };
  return Object.values(action).some(Boolean) ? action : undefined;
}

/** One text for both languages, or one for each. Nothing, if they are blank. */
function wordsOf(written: unknown, place: Place): Words | undefined {
  const given =
    typeof written === 'object' && written !== null ? fieldsOf(written, ['en', 'zh-CN'], place) : { en: written };
  const [en, zh] = [given.en, given['zh-CN']].map((words) => textOf(words, place));
  for (const { kind, source } of [en, zh].flatMap((words) => piecesOf(words ?? ''))) {
    try {
      if (kind !== 'text') typeset(source);
    } catch (error) {
      const reason = (error as Error).message.replace(/ at (position|end of input).*/s, '').trim();
      throw slipError({ kind: 'bad-formula', formula: source.slice(0, 60), reason }, place);
    }
  }
  const either = en ?? zh;
  return either === undefined ? undefined : { en: either, 'zh-CN': zh ?? either };
}

function textOf(written: unknown, place: Place): string | undefined {
  if (written === undefined) return undefined;
  need(typeof written === 'string', { kind: 'not-text' }, place);
  return written.trim() || undefined;
}

function listOf(written: unknown, place: Place): unknown[] {
  need(written === undefined || Array.isArray(written), { kind: 'not-list' }, place);
  return written ?? [];
}

function namesOf(written: unknown, offered: string[], place: Place): string[] {
  return listOf(written, place).map((entry) => {
    const name = textOf(entry, place) ?? '';
    need(offered.includes(name), { kind: 'unknown-part', name }, place);
    return name;
  });
}

function fieldsOf(written: unknown, known: string[], place: Place): Fields {
  need(typeof written === 'object' && written !== null && !Array.isArray(written), { kind: 'not-object' }, place);
  const unknown = Object.keys(written).find((name) => !known.includes(name));
  need(unknown === undefined, { kind: 'unknown-field', name: unknown ?? '' }, place);
  return written as Fields;
}
