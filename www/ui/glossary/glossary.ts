// The one source of what each term and symbol means. `npm run glossary` writes docs/glossary.md from it.
import learning from './learning.ts';
import measuring from './measuring.ts';
import model from './model.ts';
import notation from './notation.ts';
import type { Term } from './term.ts';

export const GLOSSARY = { model, learning, measuring, notation };
export const TERMS: Term[] = Object.values(GLOSSARY).flat();

/** A term where it stands in a text. */
export interface Use {
  term: Term;
  start: number;
  end: number;
}

/** Both languages are looked for, since a lesson of the user's own can be in either. English needs whole words. */
const PATTERNS = TERMS.map((term): [Term, RegExp] => [
  term,
  new RegExp(`(?<![a-z])(?:${term.en[1]})(?![a-z])|${term['zh-CN'][1]}`, 'gi'),
]);

/** Every use, also where they overlap, as "energy" and "free energy" do. */
export function allUsesIn(text: string): Use[] {
  return PATTERNS.flatMap(([term, pattern]) =>
    [...text.matchAll(pattern)].map(({ index, 0: found }) => ({ term, start: index, end: index + found.length })),
  );
}

/** In order. Of two that overlap, the earlier is taken, or else the longer. */
export function usesIn(text: string): Use[] {
  const uses: Use[] = [];
  for (const use of allUsesIn(text).sort((a, b) => a.start - b.start || b.end - a.end))
    if (use.start >= (uses.at(-1)?.end ?? 0)) uses.push(use);
  return uses;
}

export function termOfSymbol(symbol: string): Term | undefined {
  return TERMS.find(({ symbols }) => symbols.includes(symbol));
}
