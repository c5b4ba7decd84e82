// How much a formula comes to, found without typesetting it. Temml limits the number of expansions but not their size,
// so a few hundred characters could take gigabytes. This leans on its expander and its parse tree, and
// tests/unit/lesson-limits.test.js holds a case for each thing that is assumed of them.
import temml, { type Options } from 'temml';
import { MAX_DEPTH } from './limits.ts';

interface Token {
  text: string;
}

/** The part of Temml's `MacroExpander` that is watched. */
interface Expander {
  popToken: () => Token;
  pushTokens: (tokens: Token[]) => void;
  expandNextToken: () => Token;
  macros: { set: (name: string, macro: { tokens?: Token[] } | undefined, isGlobal?: boolean) => void };
}

/** The expander handles a token several times, and far faster than a browser lays out a symbol. */
const TOKENS_PER_SYMBOL = 10;
/** Arguments are copied into a macro's body in one go, before anything can count them. */
const MAX_PLACEHOLDERS = 50;
/** Temml typesets the contents of these more than once, to measure them. */
const COPIES: Record<string, number> = { cancelto: 3, lap: 2 };
/**
 * `\begin{alignat}{N}` makes N pairs of columns while it is parsed. This matches unless the name is spelt out and N has
 * at most two digits. Each argument ends with a token called EOF.
 */
const UNBOUNDED_COLUMNS = /^\\begin(?:(?:(?!EOF)[^\\])*\\|align(?:ed)?at\*?EOF(?! *\d{0,2} *(?:EOF|$)))/;

/** A macro that is a function is handed the expander. This one goes in front of the formula. */
const WATCH = '\\@watch';

class Excess extends Error {}

/** In symbols. It stops counting, and gives Infinity, once the formula is too deep or has more than `most`. */
export function sizeOf(source: string, options: Options, most: number): number {
  let size = 0;
  const count = (symbols: number): void => {
    size += symbols;
    if (size > most) throw new Excess();
  };
  // It expands to a space, because the first token after it is fetched by a call that began unwatched.
  const macros = { ...options.macros, [WATCH]: (expander: Expander) => (watch(expander, count), ' ') };
  try {
    countNodes(temml.__parse(`${WATCH} ${source}`, { ...options, macros }), count);
    return size;
  } catch (error) {
    // Groups that are nested thousands deep fill the stack before they can be counted.
    if (error instanceof Excess || /call stack|recursion/.test(String(error))) return Infinity;
    throw error;
  }
}

function watch(expander: Expander, count: (symbols: number) => void): void {
  const { macros } = expander;
  const [pop, push] = [expander.popToken.bind(expander), expander.pushTokens.bind(expander)];
  const [next, define] = [expander.expandNextToken.bind(expander), macros.set.bind(macros)];
  expander.popToken = () => {
    count(1 / TOKENS_PER_SYMBOL);
    return pop();
  };
  expander.pushTokens = (tokens) => {
    count(tokens.length / TOKENS_PER_SYMBOL);
    push(tokens);
  };
  let sinceBegin = '';
  expander.expandNextToken = () => {
    const token = next();
    sinceBegin = token.text === '\\begin' ? token.text : sinceBegin.length < 60 ? sinceBegin + token.text : sinceBegin;
    if (UNBOUNDED_COLUMNS.test(sinceBegin)) count(Infinity);
    return token;
  };
  macros.set = (name, macro, isGlobal) => {
    if ((macro?.tokens?.filter(({ text }) => text === '#').length ?? 0) > MAX_PLACEHOLDERS) count(Infinity);
    // After an unmatched bracket, Temml parses once more, with the macros as they are by then.
    if (name === WATCH) count(Infinity);
    define(name, macro, isGlobal);
  };
}

/** A part that the tree holds twice is counted twice, as it will be typeset twice. */
function countNodes(node: unknown, count: (symbols: number) => void, copies = 1, depth = 0): void {
  if (typeof node !== 'object' || node === null) return;
  const { type, body } = node as { type?: string; body?: unknown[][] };
  if (type) count(depth > MAX_DEPTH ? Infinity : copies);
  // Short rows are filled up to the length of the first.
  if (type === 'array') count(copies * (body?.length ?? 0) * (body?.[0]?.length ?? 0));
  for (const [name, child] of Object.entries(node)) {
    if (name !== 'loc') countNodes(child, count, copies * (COPIES[type ?? ''] ?? 1), type ? depth + 1 : depth);
  }
}
