import type { Plugin } from 'vite';
import { typeset } from '../www/state/lessons/tex.ts';

const TEMPLATE = /\btex`([^`]*)`/g;

export function formulasInCode(code: string): string[] {
  return [...code.matchAll(TEMPLATE)].map(([, source = '']) => typeset(source));
}

/** Replaces each tex`…` in the page's source with its MathML, so that a slip in one fails the build. */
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
