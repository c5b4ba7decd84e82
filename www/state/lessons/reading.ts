// Reads a lesson's file, whether it is built in or a teacher's own. The first slip is thrown, with its place.
import { getNodeValue, parseTree, visit, type JSONVisitor, type Node } from 'jsonc-parser';
import type { Offers } from '../screen-offer.ts';
import type { Lesson, Step, Words, WrittenStep, WrittenWords } from './lesson.ts';
import { MAX_BYTES, MAX_SYMBOLS } from './limits.ts';
import { checkDraft, checkStep, checkWhole } from './schema.ts';
import { slipError, type Place } from './slips.ts';
import { piecesOf, symbolsIn, type Piece } from './tex.ts';

/** A lesson itself has five levels of brackets. */
const MAX_BRACKETS = 20;

/** Comments and a comma after the last entry are allowed, since people write these files by hand. */
export function parseJson(text: string): unknown {
  const options = { allowTrailingComma: true };
  const refuse = (kind: 'syntax' | 'too-nested', line: number, column: number): never => {
    throw slipError({ kind, line: line + 1, column: column + 1 });
  };
  const onBracket: JSONVisitor['onArrayBegin'] = (_offset, _length, line, column, path) => {
    if (path().length >= MAX_BRACKETS) refuse('too-nested', line, column);
  };
  const onError: JSONVisitor['onError'] = (_error, _offset, _length, line, column) => refuse('syntax', line, column);
  visit(text, { onArrayBegin: onBracket, onObjectBegin: onBracket, onError }, options);
  // Unlike the library's `parse`, this takes "__proto__" for a field like any other.
  return getNodeValue(parseTree(text, [], options) as Node);
}

export const fits = (text: string): boolean => new Blob([text]).size <= MAX_BYTES;

export function readLesson(written: unknown, offers: Offers): Lesson {
  const draft = checkDraft(written);
  if (!fits(JSON.stringify(draft))) throw slipError({ kind: 'too-large', most: MAX_BYTES });
  checkWhole(draft);
  const inLesson = { symbols: 0 };
  const wordsOf = wordReader({}, inLesson);
  return {
    title: wordsOf(draft.title, 'title') as Words,
    summary: wordsOf(draft.summary, 'summary'),
    steps: draft.steps.map((step, index) => readStep(step, index + 1, offers, inLesson)),
  };
}

/** `number` counts from 1. */
export function readStep(written: WrittenStep, number: number, offers: Offers, inLesson = { symbols: 0 }): Step {
  checkStep(written, number, offers);
  const { screen, link = '', show, point = [], hide = [], withhold = [], options = [], answer, run } = written;
  const wordsOf = wordReader({ step: number }, inLesson);
  const [text, words] = [wordsOf(written.text, 'text'), wordsOf(written.question, 'question')];
  const action = { ...run, set: trimmed(run?.set) };
  return {
    ...{ screen, link: link.trim(), show, point, hide, withhold, text },
    question: words && { words, options: options.flatMap((option) => wordsOf(option, 'options') ?? []), answer },
    run: Object.values(action).some(Boolean) ? action : undefined,
    outcome: wordsOf(written.outcome, 'outcome'),
  };
}

const trimmed = (text: string | undefined): string | undefined => (text?.trim() ? text.trim() : undefined);

/** Gives the words for both languages, or nothing if they are blank. */
type WordReader = (written: WrittenWords | undefined, field: string) => Words | undefined;

/** Reads words that are shown together, and counts their symbols against the limits. */
function wordReader({ step }: Place, inLesson: { symbols: number }): WordReader {
  let inStep = 0;
  return (written, field) => {
    const [en, zh] = (typeof written === 'object' ? [written.en, written['zh-CN']] : [written]).map(trimmed);
    for (const piece of [en, zh].flatMap((words) => piecesOf(words ?? ''))) {
      const symbols = measure(piece, { step, field });
      inStep += symbols;
      inLesson.symbols += symbols;
      const kind = 'too-many-symbols';
      if (inStep > MAX_SYMBOLS.step) throw slipError({ kind, most: MAX_SYMBOLS.step }, step ? { step } : { field });
      if (inLesson.symbols > MAX_SYMBOLS.lesson) throw slipError({ kind, most: MAX_SYMBOLS.lesson });
    }
    const either = en ?? zh;
    return either === undefined ? undefined : { en: either, 'zh-CN': zh ?? either };
  };
}

function measure(piece: Piece, place: Place): number {
  const formula = piece.source.length > 60 ? `${piece.source.slice(0, 60)}…` : piece.source;
  let symbols: number;
  try {
    symbols = symbolsIn(piece, MAX_SYMBOLS.step);
  } catch (error) {
    const reason = (error as Error).message.replace(/ at (position|end of input).*/s, '').trim();
    throw slipError({ kind: 'bad-formula', formula, reason: reason.slice(0, 200) }, place);
  }
  if (symbols === Infinity) throw slipError({ kind: 'formula-too-large', formula }, place);
  return symbols;
}
