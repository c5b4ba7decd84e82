// The glossary is whole, and the lessons use no term before they have introduced it.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { glossaryAsMarkdown } from '../../scripts/glossary.ts';
import { piecesOf, typeset } from '../../www/state/lessons/tex.ts';
import { allUsesIn, termOfSymbol, TERMS, usesIn } from '../../www/ui/glossary/glossary.ts';

const course = readdirSync('lessons')
  .sort((a, b) => parseInt(a) - parseInt(b))
  .map((file) => [file, JSON.parse(readFileSync(`lessons/${file}`, 'utf8'))]);

/** A formula's symbols, and each letter together with its subscript or hat. */
function symbolsIn(source) {
  const markup = typeset(source);
  const pairs = [...markup.matchAll(/<m(?:sub|over)[^>]*><mi[^>]*>([^<]*)<\/mi><m\w[^>]*>([^<]*)</g)];
  const singles = [...markup.matchAll(/<m[io](?: [^>]*)?>([^<]+)</g)];
  return { pairs: pairs.map(([, letter, mark]) => letter + mark), singles: singles.map(([, symbol]) => symbol) };
}

/** A lesson introduces a term by putting it, or its symbol, in bold. */
function read(words) {
  const found = { used: [], introduced: [], boldNonTerms: [], symbols: [] };
  let isBold = false;
  for (const { kind, source } of piecesOf(words)) {
    if (kind !== 'text') {
      const { pairs, singles } = symbolsIn(source);
      found.symbols.push(...singles);
      found[isBold ? 'introduced' : 'used'].push(...[...pairs, ...singles].flatMap((each) => termOfSymbol(each) ?? []));
      continue;
    }
    source.split('**').forEach((text, index) => {
      if (index > 0) isBold = !isBold;
      const terms = (isBold ? allUsesIn : usesIn)(text).map(({ term }) => term);
      found[isBold ? 'introduced' : 'used'].push(...terms);
      if (isBold && text && terms.length === 0) found.boldNonTerms.push(text);
    });
  }
  return found;
}

/** In the order in which a student reads them. */
const passagesOf = (lessons, language) =>
  lessons.flatMap(([file, { steps }]) =>
    steps.flatMap(({ text, question, options = [], outcome }, index) =>
      [text, question, ...options, outcome]
        .filter(Boolean)
        .map((words) => ({ place: `${file}, step ${index + 1}`, ...read(words[language]) })),
    ),
  );

function usedTooEarly(lessons, language) {
  const known = new Set(TERMS.filter(({ isAssumed }) => isAssumed));
  return passagesOf(lessons, language).flatMap(({ place, used, introduced }) => {
    for (const term of introduced) known.add(term);
    return [...new Set(used)].filter((term) => !known.has(term)).map((term) => `${place}: ${term.en[0]}`);
  });
}

describe.each(['en', 'zh-CN'])('in %s', (language) => {
  test('no lesson uses a term or a symbol before it has been introduced', () => {
    expect(usedTooEarly(course, language)).toEqual([]);
  });

  test('that check finds what a student misses who skips a lesson', () => {
    const skipping = usedTooEarly(course.toSpliced(1, 1), language).join();
    for (const name of ['Sigmoid', 'Free energy', 'Biases']) expect(skipping).toContain(name);
  });

  test('whatever a lesson introduces is in the glossary', () => {
    expect(passagesOf(course, language).flatMap(({ boldNonTerms }) => boldNonTerms)).toEqual([]);
  });

  test('a term is found by its own name', () => {
    const isFound = (term) => allUsesIn(term[language][0]).some((use) => use.term === term);
    const words = TERMS.filter(({ isAssumed }) => !isAssumed);
    expect(words.filter((term) => !isFound(term)).map((term) => term[language][0])).toEqual([]);
  });
});

test('every symbol in the lessons has a meaning, but for those of school mathematics', () => {
  const OF_SCHOOL = /^(log|[eijx]|[-+−⋅=/(),.?→′⁡^ˆ]|\s*)$/;
  const symbols = new Set(passagesOf(course, 'en').flatMap(({ symbols }) => symbols));
  expect([...symbols].filter((symbol) => !OF_SCHOOL.test(symbol) && !termOfSymbol(symbol))).toEqual([]);
});

test('the longer term wins, and only whole words count', () => {
  const namesIn = (text) => usesIn(text).map(({ term }) => term.en[0]);
  expect(namesIn('The free energy, in nats')).toEqual(['Free energy, F', 'Nat']);
  expect(namesIn('A natural, unbiased parameter')).toEqual(['Unbiased']);
  expect(namesIn('KL(P₀‖P∞)')).toEqual(['KL divergence', 'P₀', 'P∞']);
});

test('the manual’s glossary is the page’s: npm run glossary writes it', () => {
  expect(readFileSync('docs/glossary.md', 'utf8')).toBe(glossaryAsMarkdown());
});
