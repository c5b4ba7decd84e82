// A link names an attachment as TITLE~HASH, with own: before a data set. The hash says which it is, and the title is for
// people. Where there is no hash, as in a link that was written by hand, the title has to do.
import type { Params } from './scope.ts';

export const HASH_DIGITS = 16;
export const OWN = 'own:';

const HASH = new RegExp(`~([\\da-f]{${HASH_DIGITS}})$`);
const NAMING_PARAM = /^(train\.)?(data|from|on)$/;

export function isOwnData(name: string): boolean {
  return name.startsWith(OWN);
}

export function hashIn(name: string): string | undefined {
  return HASH.exec(name)?.[1];
}

export function titleOf(name: string): string {
  return name.slice(isOwnData(name) ? OWN.length : 0).replace(HASH, '');
}

/** Whether the attachment called `name` is the one that a link asks for. */
export function answersTo(name: string, asked: string): boolean {
  const keyOf = hashIn(asked) ? hashIn : titleOf;
  return isOwnData(name) === isOwnData(asked) && keyOf(name) === keyOf(asked);
}

/** Every attachment that a link names, also inside a list such as `runs`. */
export function namesIn(params: Params): string[] {
  const names = Object.entries(params).flatMap(([key, value]) => {
    const parts = NAMING_PARAM.test(key) ? [value] : value.split(/[,;=]/).map(unescaped);
    return parts.filter((part) => isOwnData(part) || hashIn(part));
  });
  return [...new Set(names)];
}

/** A title can hold the characters that separate the entries of a list. */
export function escaped(value: unknown): string {
  return String(value).replace(/[%,;=]/g, encodeURIComponent);
}

export function unescaped(text: string): string {
  return text.replace(/%(25|2C|3B|3D)/g, decodeURIComponent);
}
