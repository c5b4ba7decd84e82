// Formulas, and the little markup that a lesson's words may have.
import temml, { type Options } from 'temml';
import { sizeOf } from './tex-size.ts';

const MACROS = {
  '\\data': '\\class{data-colour}{#1}',
  '\\fantasy': '\\class{fantasy-colour}{#1}',
  '\\KL': '\\mathrm{KL}(#1\\,\\Vert\\,#2)',
};

/** A lesson is someone else's text. Of all that could reach the page or the network, it gets our two colours. */
function isTrusted(context: object): boolean {
  return 'class' in context && (context.class === 'data-colour' || context.class === 'fantasy-colour');
}

/**
 * What only display mode allows. Other formulas are typeset without it, since it ignores a `\\` between two lines.
 */
const NEEDS_DISPLAY = /\\begin\s*\{(align|alignat|gather|equation|multline|split|CD)\*?\}|\\tag\b/;

function optionsFor(source: string, isBlock: boolean): Options {
  return {
    macros: { ...MACROS },
    displayMode: isBlock && NEEDS_DISPLAY.test(source),
    trust: isTrusted,
    maxSize: [10, 100],
    throwOnError: true,
  };
}

/**
 * TeX to MathML. `\data{…}` and `\fantasy{…}` take the two phases' colours; `\KL{P}{Q}` is a divergence. Someone else's
 * formula must have passed `symbolsIn` first.
 */
export function typeset(source: string, isBlock = false): string {
  return temml.renderToString(source, optionsFor(source, isBlock));
}

/** What it takes to show any formula at all, in symbols. */
const SYMBOLS_OF_FORMULA = 10;

/** Browsers lay out long runs of accents, or of letters that join or change direction, in quadratic time. */
const SLOW_CHARACTER = /[^\p{ASCII}\p{Script=Han}]/gu;

/** Infinity for a formula of more than `most`. Throws if it cannot be read. */
export function symbolsIn({ kind, source }: Piece, most: number): number {
  const ofCharacters = (source.match(SLOW_CHARACTER)?.length ?? 0) / 2;
  if (kind === 'text') return ofCharacters + source.split('**').length - 1;
  const size = ofCharacters + SYMBOLS_OF_FORMULA + sizeOf(source, optionsFor(source, kind === 'block'), most);
  if (size <= most) typeset(source, kind === 'block');
  return size;
}

export interface Piece {
  kind: 'text' | 'formula' | 'block';
  source: string;
}

/** `\$` is a dollar sign. So is any $ that is not closed. */
export function piecesOf(words: string): Piece[] {
  return words.split(/((?<!\\)\$\$[^$]+\$\$|(?<!\\)\$[^$]+\$)/).map((part, index): Piece => {
    if (index % 2 === 0) return { kind: 'text', source: part.replaceAll('\\$', '$') };
    return part.startsWith('$$')
      ? { kind: 'block', source: part.slice(2, -2) }
      : { kind: 'formula', source: part.slice(1, -1) };
  });
}
