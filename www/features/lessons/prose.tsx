import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Words } from '../../state/lessons/lesson.ts';
import { piecesOf, typeset } from '../../state/lessons/tex.ts';
import { Formula } from '../../ui/formula.tsx';
import type { Term } from '../../ui/glossary/term.ts';
import { underlined } from '../../ui/glossary/underlined.tsx';
import { language } from '../../ui/text/language.ts';
import { safeMath } from './safe-math.ts';

const PUNCTUATION = /^[.,;:?!)。，；：？！）、]/;

/** A lesson's words. All but their formulas stay text. Inside a link or a vote they are plain, since no tap reaches a term. */
export function Prose({ words, isPlain = false }: { words: Words; isPlain?: boolean }): JSX.Element {
  const written = words[language.value];
  return <span class="prose">{useMemo(() => render(written, isPlain), [written])}</span>;
}

function render(written: string, isPlain: boolean): ComponentChildren {
  let isBold = false;
  const seen = new Set<Term>();
  const styled = (content: ComponentChildren): ComponentChildren => (isBold ? <b>{content}</b> : content);
  const pieces = piecesOf(written);
  return pieces.map(({ kind, source }, place) => {
    if (kind !== 'text') {
      const formula = <Formula block={kind === 'block'} math={safeMath(typeset(source, kind === 'block'))} />;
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
      return styled(isPlain ? words : underlined(words, seen));
    });
  });
}
