import type { JSX } from 'preact';
import type { Words } from '../../state/lesson.ts';
import { language } from '../../ui/text/language.ts';

/** A lesson's words, as the build escaped and typeset them. */
export function Prose({ words }: { words: Words<MathMl> }): JSX.Element {
  return <span dangerouslySetInnerHTML={{ __html: words[language.value] }} />;
}
