/** `pattern` is a regular expression for the term's forms in running text. */
type Wording = readonly [name: string, pattern: string, meaning: string];

export interface Term {
  en: Wording;
  'zh-CN': Wording;
  /** How formulas write it. A letter with a subscript or a hat is the two together, such as `P0`. */
  symbols: readonly string[];
  /** A student of the course knows it already, so no lesson has to introduce it. */
  isAssumed?: boolean;
}

export function term(symbols: string, en: Wording, zh: Wording): Term {
  return { en, 'zh-CN': zh, symbols: symbols.split(' ').filter(Boolean) };
}

export const assumed = (known: Term): Term => ({ ...known, isAssumed: true });
