// Keeps the address bar and the page in step.
import { effect } from '@preact/signals';
import { readAddress } from '../engine/link/address.ts';
import { splitQuery } from '../engine/link/host-query.ts';
import type { Page } from '../state/page.ts';

const OUR_HISTORY_ENTRY = 'rbm-lab';
/** Safari refuses more than 100 changes in 10 seconds, which playing or dragging a slider would pass. */
const REST_MILLISECONDS = 250;

/** A frame that was given the page as its `srcdoc` has no address. Its name stands in for one. */
export function givenHash(): string | undefined {
  const given = location.protocol === 'about:' ? window.name : location.hash;
  return given.startsWith('#') ? given : undefined;
}

/** Each step of a lesson has an entry in the history, as each screen has. */
const stepOf = ({ workspace }: Page): string | undefined => workspace.link.paramsOf('lessons').step;

export function followAddressBar(page: Page, firstHash: string): void {
  page.open(readAddress(firstHash, location.search));
  if (location.protocol === 'about:') return;
  // Our parameters move behind the #, which is the only part that file:// can change.
  const { ours, hosts } = splitQuery(location.search, page.route.peek().screen);
  if (ours && location.protocol !== 'file:') history.replaceState(null, '', location.pathname + (hosts && `?${hosts}`));
  let written = { route: page.route.peek(), step: stepOf(page) };
  let isNavigating = false;
  let restingUntil = 0;

  addEventListener('popstate', () => {
    const address = readAddress(location.hash);
    isNavigating = true;
    if (history.state === OUR_HISTORY_ENTRY) page.revisit(address);
    else page.open(address);
    isNavigating = false;
  });
  // What a press changes is written at once, since the user may copy the address or reload straight afterwards.
  for (const press of ['click', 'change']) addEventListener(press, () => (restingUntil = 0), { capture: true });

  effect(() => {
    const route = page.route.value;
    const hash = page.hashFor(route);
    const step = stepOf(page);
    const hasMoved = route !== written.route || step !== written.step;
    const method = hasMoved && !isNavigating ? 'pushState' : 'replaceState';
    const write = (): void => {
      history[method](OUR_HISTORY_ENTRY, '', hash);
      restingUntil = performance.now() + REST_MILLISECONDS;
    };
    const rest = hasMoved ? 0 : restingUntil - performance.now();
    written = { route, step };
    if (rest <= 0) return write();
    const waiting = new AbortController();
    page.unsettled.trackWhile(() => true, waiting.signal);
    const timer = setTimeout(() => {
      waiting.abort();
      write();
    }, rest);
    return () => {
      clearTimeout(timer);
      waiting.abort();
    };
  });
}
