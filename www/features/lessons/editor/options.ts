// The options are typed as the lines of one box. While lines come, go and move, the right option stays the right one,
// and each keeps its words in the other language.
import type { WrittenStep } from '../../../state/lessons/lesson.ts';
import { inOneLanguage, rewritten } from './words.ts';

export type Options = Pick<WrittenStep, 'options' | 'answer'>;

export interface Edit {
  /** All that the box holds now. */
  typed: string;
  caret: number;
  /** Whether it added a character, as opposed to deleting, pasting or breaking a line. */
  isTyping: boolean;
}

/**
 * The options after an edit. `atFocus` is what they were before the first, by which a line that was cut is known again
 * when it is pasted. If it is unclear what became of the right option, none is right.
 */
export function retyped(before: Options, atFocus: Options, { typed, caret, isTyping }: Edit): Options {
  const caretLine = typed.slice(0, caret).split('\n').length - 1;
  const lines = typed
    .split('\n')
    .map((text, index) => ({ text, hasCaret: index === caretLine, was: undefined as Entry | undefined }))
    .filter(({ text }) => text.trim());
  const unclaimed = entriesOf(before);
  // The line with the caret claims last: on its way to "10", a new line is "1", which another may be already.
  for (const line of lines.toSorted((a, b) => Number(a.hasCaret) - Number(b.hasCaret))) {
    const alike = unclaimed.filter(({ text }) => text === line.text);
    line.was = alike.find(({ index }) => lines[index] === line) ?? alike[0];
    if (line.was) unclaimed.splice(unclaimed.indexOf(line.was), 1);
  }
  const changed = lines.filter(({ was }) => !was);
  const isRewording = changed.length === 1 && unclaimed.length === 1 && lines[unclaimed[0]?.index ?? -1] === changed[0];
  for (const line of changed) {
    const reworded = isRewording ? unclaimed[0] : undefined;
    const restored = isTyping ? undefined : entriesOf(atFocus).find(({ text }) => text === line.text);
    line.was = reworded?.isRight ? reworded : (restored ?? reworded);
  }

  const right = lines.filter(({ was }) => was?.isRight);
  const answer = right.find((line) => !changed.includes(line)) ?? right[0];
  return {
    options: lines.map(({ text, was }) => rewritten(was?.words, text)),
    answer: answer && lines.indexOf(answer),
  };
}

interface Entry {
  words: NonNullable<Options['options']>[number];
  text: string;
  index: number;
  isRight: boolean;
}

function entriesOf({ options = [], answer }: Options): Entry[] {
  return options.map((words, index) => ({ words, text: inOneLanguage(words), index, isRight: index === answer }));
}
