// Most of a link can be cut off and leave a good link to another run. So a shared link first says how long it is.
import type { Params } from './link.ts';

const LENGTH_PARAM = 'length';

/** Counted after decoding, since mail and chat programs escape characters as they like. */
function lengthOf(entries: [string, string][]): number {
  return entries.flat().join('').length;
}

export function withLength(params: Params): Params {
  const length = lengthOf(Object.entries(params));
  return length === 0 ? params : { [LENGTH_PARAM]: String(length), ...params };
}

/** Takes the length off. A link that falls short of it also loses its last parameter, which may be half of one. */
export function checkLength(entries: [string, string][]): { whole: [string, string][]; isCut: boolean } {
  const promised = entries.find(([name]) => name === LENGTH_PARAM)?.[1];
  const rest = entries.filter(([name]) => name !== LENGTH_PARAM);
  const isCut = promised !== undefined && (rest.length === 0 || lengthOf(rest) < Number(promised));
  return { whole: isCut ? rest.slice(0, -1) : rest, isCut };
}
