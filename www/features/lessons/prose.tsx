import DOMPurify from 'dompurify';
import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Words } from '../../state/lessons/lesson.ts';
import { piecesOf, typeset } from '../../state/lessons/tex.ts';
import { Formula } from '../../ui/formula.tsx';
import { language } from '../../ui/text/language.ts';

/** Even the commands that the typesetter trusts can give links, ids, colours and styles. Only mathematics stays. */
const MATHEMATICS = {
  ALLOWED_TAGS:
    'math mrow mi mn mo mtext mspace mfrac msqrt mroot msub msup msubsup munder mover munderover mtable mtr mtd mstyle mpadded mphantom'.split(
      ' ',
    ),
  ALLOWED_ATTR:
    'class mathvariant form fence separator stretchy symmetric largeop movablelimits accent lspace rspace minsize maxsize width linethickness displaystyle scriptlevel'.split(
      ' ',
    ),
};

const PUNCTUATION = /^[.,;:?!)。，；：？！）、]/;

/** A lesson's words. All but their formulas stay text. */
export function Prose({ words }: { words: Words }): JSX.Element {
  const written = words[language.value];
  return <span class="prose">{useMemo(() => render(written), [written])}</span>;
}

function render(written: string): ComponentChildren {
  let isBold = false;
  const styled = (content: ComponentChildren): ComponentChildren => (isBold ? <b>{content}</b> : content);
  const pieces = piecesOf(written);
  return pieces.map(({ kind, source }, place) => {
    if (kind !== 'text') {
      const formula = (
        <Formula block={kind === 'block'} math={DOMPurify.sanitize(typeset(source), MATHEMATICS) as MathMl} />
      );
      if (kind === 'block') return formula;
      // A line may break after any formula, which would strand the full stop that follows it.
      return (
        <span class="unbroken">
          {formula}
          {PUNCTUATION.exec(pieces[place + 1]?.source ?? '')?.[0]}
        </span>
      );
    }
    const text = pieces[place - 1]?.kind === 'formula' ? source.replace(PUNCTUATION, '') : source;
    return text.split('**').map((words, index) => {
      if (index > 0) isBold = !isBold;
      return styled(words);
    });
  });
}
