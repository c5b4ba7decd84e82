import type { ComponentChildren } from 'preact';
import { usesIn } from './glossary.ts';
import type { Term } from './term.ts';

/**
 * The text with each term underlined, but for those in `seen`, to which it adds. The line only shows that a tap will
 * be answered: app/glossary/term-at.ts finds terms in any text.
 */
export function underlined(text: string, seen = new Set<Term>()): ComponentChildren {
  const pieces: ComponentChildren[] = [];
  let done = 0;
  for (const { term, start, end } of usesIn(text)) {
    if (seen.has(term) || term.isAssumed) continue;
    seen.add(term);
    pieces.push(text.slice(done, start), <span class="defined">{text.slice(start, end)}</span>);
    done = end;
  }
  return [...pieces, text.slice(done)];
}
