// The editor works in one language. Words that a file has in both keep the other as it was.
import type { WrittenLesson } from '../../../state/lessons/lesson.ts';
import { language } from '../../../ui/text/language.ts';

type Written = WrittenLesson['summary'];

export function inOneLanguage(words: Written): string {
  return typeof words === 'object' ? (words[language.value] ?? words.en ?? words['zh-CN'] ?? '') : (words ?? '');
}

export function rewritten(words: Written, typed: string): NonNullable<Written> {
  return typeof words === 'object' ? { ...words, [language.value]: typed } : typed;
}
