import temml from 'temml';
import type { Plugin } from 'vite';

const MACROS = {
  '\\data': '\\class{data-colour}{#1}',
  '\\fantasy': '\\class{fantasy-colour}{#1}',
  '\\KL': '\\mathrm{KL}(#1\\,\\Vert\\,#2)',
};

const TEMPLATE = /\btex`([^`]*)`/g;

/** TeX to MathML. `\data{…}` and `\fantasy{…}` take the two phases' colours; `\KL{P}{Q}` is a divergence. */
export function typeset(source: string): string {
  return temml.renderToString(source, { macros: { ...MACROS }, trust: true, throwOnError: true });
}

export function formulasInCode(code: string): string[] {
  return [...code.matchAll(TEMPLATE)].map(([, source = '']) => typeset(source));
}

/** Replaces each tex`…` in the page's source with its MathML, so that no typesetter is downloaded. */
export function typesetting(): Plugin {
  return {
    name: 'typesetting',
    enforce: 'pre',
    transform(code, id) {
      if (!/\/www\/.*\.tsx?$/.test(id)) return undefined;
      return code.replace(TEMPLATE, (_, source: string) => JSON.stringify(typeset(source)));
    },
  };
}
