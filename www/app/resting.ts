// A frame that is out of view does no work. A still copy stands in for its screen, so that the host's page prints whole.
import { ignore, lifetimeWithin, onAbort } from '../engine/lifetime.ts';
import { scopeOf } from '../engine/link/scope.ts';
import { sleep } from '../engine/pace.ts';
import { Race } from '../state/compare/race.ts';
import type { Page } from '../state/page.ts';
import { Session } from '../state/session.ts';
import { MEASURE_NOW } from '../ui/use-size.ts';

const LOOK_MILLISECONDS = 100;
/** Sizes lead to questions, and answers to pictures, so the screen must be ready this many times running. */
const LOOKS_WHEN_READY = 4;
/** A screen that plays by itself may never be ready. The time of a replay does not count. */
const MAX_LOOKS = 100;

const isReplaying = ({ slot }: Session | Race): boolean =>
  slot.loading.value !== undefined || slot.runs.value.some((run) => run.activity.value === 'seeking');

function ownersOf({ workspace }: Page): (Session | Race)[] {
  return [workspace.existing(Session), workspace.existing(Race)].filter((owner) => owner !== undefined);
}

export function restOutOfView(page: Page): void {
  const seen = { inWindow: true, onSlide: true };
  let [absence, hasBeenSeen]: [AbortController | undefined, boolean] = [undefined, false];
  const update = (change: Partial<typeof seen>): void => {
    if (Object.values(Object.assign(seen, change)).every(Boolean)) {
      absence?.abort();
      [absence, hasBeenSeen] = [undefined, true];
    } else if (!absence) {
      absence = lifetimeWithin(page.workspace.lifetime);
      rest(page, hasBeenSeen, absence.signal).catch(ignore);
    }
  };
  new IntersectionObserver((entries) => update({ inWindow: entries.at(-1)?.isIntersecting ?? true })).observe(
    document.documentElement,
  );
  // A slide that has only faded out still lies in the window. reveal.js says when it comes and goes.
  addEventListener('message', ({ data, source }) => {
    if (source === parent && (data === 'slide:start' || data === 'slide:stop'))
      update({ onSlide: data === 'slide:start' });
  });
}

async function rest(page: Page, hasBeenSeen: boolean, absence: AbortSignal): Promise<void> {
  const { focus, workspace, route } = page;
  const scope = scopeOf(route.value.screen);
  const opened = workspace.link.paramsOf(scope);
  // A replay is left to finish, since the link asks for its end.
  const paused = ownersOf(page).filter((owner) => owner.isPlaying.value && !isReplaying(owner));
  for (const owner of paused) owner.togglePlay();
  onAbort(absence, () => {
    focus.isInView.value = true;
    for (const owner of paused) if (!owner.isPlaying.value) owner.togglePlay();
  });
  // A frame that has no size would not be printed either.
  if (!hasBeenSeen && innerWidth > 0) await untilDrawn(page, absence);
  const main = document.querySelector('main');
  const still = main && stillOf(main);
  if (still) main.after(still);
  onAbort(absence, () => still?.remove());
  focus.isInView.value = false;
  // Whatever has played by itself meanwhile starts again for the reader.
  if (!hasBeenSeen && ownersOf(page).length === 0) workspace.link.open(scope, opened);
}

async function untilDrawn(page: Page, absence: AbortSignal): Promise<void> {
  const isReady = (): boolean =>
    page.workspace.isReady && [...page.runs].every((run) => !run.measurements.isBehind.value);
  for (let [looks, ready] = [0, 0]; ready < LOOKS_WHEN_READY && looks < MAX_LOOKS;) {
    dispatchEvent(new Event(MEASURE_NOW));
    await sleep(LOOK_MILLISECONDS);
    absence.throwIfAborted();
    ready = isReady() ? ready + 1 : 0;
    if (!ownersOf(page).some(isReplaying)) looks++;
  }
}

function stillOf(live: HTMLElement): HTMLElement {
  const still = Object.assign(live.cloneNode(true) as HTMLElement, { inert: true });
  const [canvases, lists] = [live.querySelectorAll('canvas'), live.querySelectorAll('select')];
  // A clone has neither a canvas's picture nor a list's choice.
  still.querySelectorAll('canvas').forEach((copy, index) => {
    if (copy.width * copy.height > 0) copy.getContext('2d')?.drawImage(canvases[index] as HTMLCanvasElement, 0, 0);
  });
  still.querySelectorAll('select').forEach((copy, index) => (copy.value = lists[index]?.value ?? ''));
  return still;
}
