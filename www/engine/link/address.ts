// A link as text: #/screen/detail?name=value.
import { splitQuery } from './host-query.ts';
import type { Params } from './scope.ts';

export interface Route {
  screen: string;
  /** What follows the screen's name, such as a lesson's. */
  detail: string;
}

export interface Address {
  route: Route;
  params: Params;
  /** Whether the link has lost its end. */
  isCut: boolean;
}

/** Most of a link can be cut off and leave a good link to another run. So a shared link first says how long it is. */
const LENGTH_PARAM = 'length';
/** Mail and chat programs add parameters of their own. */
const TRACKER = /^utm_|clid$/;

/** Counted after decoding, since mail and chat programs escape characters as they like. */
function lengthOf(entries: [string, string][]): number {
  return entries.flat().join('').length;
}

export function withLength(params: Params): Params {
  const length = lengthOf(Object.entries(params));
  return length === 0 ? params : { [LENGTH_PARAM]: String(length), ...params };
}

export function writeQuery(params: Params): string {
  // These are safe after the #, and links are easier to read with them left alone.
  return String(new URLSearchParams(params)).replace(/%(3A|3B|3D|2C|7E)/g, decodeURIComponent);
}

export function writeHash({ screen, detail }: Route, params: Params): string {
  const query = writeQuery(params);
  return `#/${screen}${detail && `/${detail}`}${query && `?${query}`}`;
}

/** Our parameters count before the # too. A link that was cut short loses its last one, which may be half of one. */
export function readAddress(hash: string, search = ''): Address {
  const [, path = '', query = hash.slice(1)] = /^#?\/?([^?=]*)(?:\?|$)(.*)/.exec(hash) ?? [];
  const [named, ...detail] = path.split('/');
  const screen = named || 'watch';
  const { ours } = splitQuery(search, screen);
  const all = [...new URLSearchParams(ours), ...new URLSearchParams(query)].filter(([name]) => !TRACKER.test(name));
  const promised = all.find(([name]) => name === LENGTH_PARAM)?.[1];
  const entries = all.filter(([name]) => name !== LENGTH_PARAM);
  const isCut = promised !== undefined && (entries.length === 0 || lengthOf(entries) < Number(promised));
  const params = Object.fromEntries(isCut ? entries.slice(0, -1) : entries);
  return { route: { screen, detail: detail.join('/') }, params, isCut };
}
