// What stands before the # belongs to the host, as in ?forcedownload=0, unless it has one of the names below.
import { scopeOf } from './scope.ts';

const OF_RUNS = `
  data binarize digits rows hidden method k batch chains sampler burnIn layout temperatures rate rateDecay fadeFrom
  fadeTo momentum weightDecay centring initialSpread initialBias seed preset engine until`;

/** Released links may have these before the #. The lists never grow: a new parameter works only after it. */
const OURS: Record<string, string | undefined> = {
  train: `${OF_RUNS} changes at pace`,
  compare: `${OF_RUNS} runs level`,
  play: 'view model example region damage start temperature show seed',
  landscape: `
    view playTo distribution drawing bins samples hidden method k rate initialSpread seed chains burnIn layout updates
    phases alone steps draw`,
  lessons: 'step seed',
};
const OF_PAGE = 'lang theme present hide length';
const PREFIXED = /^(view|network|cost|patterns)\./;

/** Divides a query, leaving the host's part exactly as it was written. */
export function splitQuery(search: string, screen: string): { ours: string; hosts: string } {
  const known = `${OF_PAGE} ${OURS[scopeOf(screen)] ?? ''}`.trim().split(/\s+/);
  const isOurs = (pair: string): boolean => PREFIXED.test(pair) || known.includes(pair.split('=')[0] ?? '');
  const pairs = search.slice(1).split('&');
  return { ours: pairs.filter(isOurs).join('&'), hosts: pairs.filter((pair) => !isOurs(pair)).join('&') };
}
