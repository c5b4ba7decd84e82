// Formulas, and the little markup that a lesson's words may have.
import temml from 'temml';

const MACROS = {
  '\\data': '\\class{data-colour}{#1}',
  '\\fantasy': '\\class{fantasy-colour}{#1}',
  '\\KL': '\\mathrm{KL}(#1\\,\\Vert\\,#2)',
};

/** A lesson is someone else's text. Of all that could reach the page or the network, it gets our two colours. */
function isTrusted(context: object): boolean {
  return 'class' in context && (context.class === 'data-colour' || context.class === 'fantasy-colour');
}

/** TeX to MathML. `\data{…}` and `\fantasy{…}` take the two phases' colours; `\KL{P}{Q}` is a divergence. */
export function typeset(source: string): string {
  return temml.renderToString(source, {
    macros: { ...MACROS },
    trust: isTrusted,
    maxSize: [10, 100],
    throwOnError: true,
  });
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
