import type { JSX } from 'preact';
import { language } from '../../ui/text/language.ts';
import type { Words } from '../../state/lesson.ts';

/** A lesson's words, as the build escaped and typeset them. */
export function Prose({ words }: { words: Words<MathMl> }): JSX.Element {
  return <span dangerouslySetInnerHTML={{ __html: words[language.value] }} />;
}
