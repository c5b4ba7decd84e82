// The address bar: #/screen/detail?name=value. Each screen has its own scope of parameters, and keeps them while
// another is shown. Parameters before the # are read too, and moved after it, since file:// can change only that part.
import { batch, effect, signal } from '@preact/signals';
import { checkLength, withLength } from './link-length.ts';

export type Params = Readonly<Record<string, string>>;

export interface Route {
  screen: string;
  /** What follows the screen's name, such as a lesson's. */
  detail: string;
}

/** Parameters of the whole page, which go with every screen. */
export const PAGE_SCOPE = 'page';
const PAGE_PARAMS = ['lang', 'theme', 'present', 'hide'];
/** Screens that show another's state. */
const SHARED_SCOPES = new Map([['inspect', 'train']]);
const OUR_HISTORY_ENTRY = 'rbm-lab';

export const route = signal<Route>({ screen: 'train', detail: '' });
/** Whether the link that was last opened had lost its end. */
export const linkWasCut = signal(false);
const scopes = signal(new Map<string, Params>());
const openListeners = new Map<string, Set<() => void>>();

export function scopeOf(screen: string): string {
  return SHARED_SCOPES.get(screen) ?? screen;
}

export function paramsOf(scope: string): Params {
  return scopes.value.get(scope) ?? {};
}

/** Records a change that has already happened. `undefined` removes a parameter. */
export function setParams(scope: string, changes: Record<string, string | undefined>): void {
  const entries = Object.entries({ ...scopes.peek().get(scope), ...changes });
  const kept = entries.filter((entry): entry is [string, string] => entry[1] !== undefined);
  scopes.value = new Map(scopes.peek()).set(scope, Object.fromEntries(kept));
}

/** Replaces a scope's parameters, as opening a link does. Lessons set up their screens this way. */
export function openParams(scope: string, params: Params): void {
  scopes.value = new Map(scopes.peek()).set(scope, params);
  openListeners.get(scope)?.forEach((listener) => listener());
}

/** For state that must start again when a link is opened, such as a run. Returns a way to stop listening. */
export function whenOpened(scope: string, listener: () => void): () => void {
  const listeners = openListeners.get(scope) ?? new Set();
  openListeners.set(scope, listeners.add(listener));
  return () => listeners.delete(listener);
}

export function goTo(screen: string, detail = ''): void {
  history.pushState(OUR_HISTORY_ENTRY, '', hashFor({ screen, detail }));
  route.value = { screen, detail };
}

/** The part of a link from the # on. */
export function hashFor(to: Route): string {
  return writeHash(to, { ...paramsOf(scopeOf(to.screen)), ...paramsOf(PAGE_SCOPE) });
}

/** The same for the present screen, to be sent to others. `extra` adds to the screen's parameters. */
export function hashToShare(extra: Params): string {
  const params = { ...paramsOf(scopeOf(route.value.screen)), ...extra, ...paramsOf(PAGE_SCOPE) };
  return writeHash(route.value, withLength(params));
}

function writeHash({ screen, detail }: Route, params: Params): string {
  // These are safe after the #, and links are easier to read with them left alone.
  const query = String(new URLSearchParams(params)).replace(/%(3A|3B|3D|2C)/g, decodeURIComponent);
  return `#/${screen}${detail && `/${detail}`}${query && `?${query}`}`;
}

export function followAddressBar(): void {
  readAddress(location.search);
  if (location.search && location.protocol !== 'file:') history.replaceState(null, '', location.pathname);
  // Back and Forward only change the screen: an old entry's parameters must not restart a run.
  addEventListener('popstate', () => {
    if (history.state === OUR_HISTORY_ENTRY) route.value = parseHash().route;
    else readAddress('');
  });
  let writing: ReturnType<typeof setTimeout> | undefined;
  const write = (): void => history.replaceState(OUR_HISTORY_ENTRY, '', hashFor(route.peek()));
  effect(() => {
    hashFor(route.value);
    // Safari refuses more than 100 changes in 10 seconds, which dragging a slider would pass.
    if (writing === undefined) write();
    writing ??= setTimeout(() => {
      writing = undefined;
      write();
    }, 250);
  });
}

function parseHash(): { route: Route; query: string } {
  const [, path = '', query = ''] = /^#?\/?([^?=]*)(?:\?|$)(.*)/.exec(location.hash) ?? [
    '',
    '',
    location.hash.slice(1),
  ];
  const [screen, ...detail] = path.split('/');
  return { route: { screen: screen || 'train', detail: detail.join('/') }, query };
}

function readAddress(search: string): void {
  const { route: opened, query } = parseHash();
  // Mail and chat programs add parameters of their own.
  const isTracker = ([name]: [string, string]): boolean => /^utm_|clid$/.test(name);
  const all = [...new URLSearchParams(search), ...new URLSearchParams(query)].filter((entry) => !isTracker(entry));
  const { whole, isCut } = checkLength(all);
  linkWasCut.value = false;
  const part = (ofPage: boolean): Params =>
    Object.fromEntries(whole.filter(([name]) => PAGE_PARAMS.includes(name) === ofPage));
  batch(() => {
    setParams(PAGE_SCOPE, part(true));
    route.value = opened;
    linkWasCut.value = isCut;
    openParams(scopeOf(opened.screen), part(false));
  });
}
