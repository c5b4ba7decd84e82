// Finds the term under a pointer, in whatever text or formula is there. So no screen has to mark its terms.
import { termOfSymbol, usesIn } from '../../ui/glossary/glossary.ts';
import type { Term } from '../../ui/glossary/term.ts';

export interface Found {
  term: Term;
  box: DOMRect;
}

/** A tap on one of these is meant for the thing itself. A field's name is the exception, as the field is right beside it. */
const CONTROL =
  'a, button, summary, label:not(.field-label), input, select, textarea, [role=button], code, .meaning, .glossary';
/** How far beside a term a tap may land, in pixels. A finger is wider than a symbol. */
const REACH = 6;

export function termAt({ target, clientX, clientY }: MouseEvent): Found | undefined {
  if (!(target instanceof Element) || target.closest(CONTROL)) return undefined;
  const formula = target.closest('.formula');
  const distance = ({ box: { left, right, top, bottom } }: Found): number =>
    Math.hypot(Math.max(left - clientX, 0, clientX - right), Math.max(top - clientY, 0, clientY - bottom));
  // Of two that are as near, the first stays first: P₀ comes before the P in it.
  return (formula ? symbolsIn(formula) : wordsIn(target))
    .filter((found) => distance(found) <= REACH)
    .sort((a, b) => distance(a) - distance(b))[0];
}

function symbolsIn(formula: Element): Found[] {
  return [...formula.querySelectorAll('msub, mover, mi, mo, mtext')].flatMap((element) => {
    const term = termOfSymbol(element.textContent);
    return term ? [{ term, box: element.getBoundingClientRect() }] : [];
  });
}

function wordsIn({ childNodes }: Element): Found[] {
  return [...childNodes].flatMap((node) =>
    (node instanceof Text ? usesIn(node.data) : []).flatMap(({ term, start, end }) => {
      const range = new Range();
      range.setStart(node, start);
      range.setEnd(node, end);
      return [...range.getClientRects()].map((box) => ({ term, box }));
    }),
  );
}
