// Being a good guest in a slide or a web page.
import './frame.css';
import { Race } from '../state/compare/race.ts';
import type { Page } from '../state/page.ts';
import { Session } from '../state/session.ts';

const DECK_MOVES: Record<string, string | undefined> = {
  PageDown: 'next',
  ArrowRight: 'next',
  PageUp: 'prev',
  ArrowLeft: 'prev',
};

export function followFrame(page: Page): void {
  if (parent === window) return;
  restOutOfView(page);
  // This listener is the last, so a key that the page has a use for never gets here.
  addEventListener('keydown', ({ key, target, defaultPrevented }) => {
    const method = DECK_MOVES[key];
    const isOfControl = key.startsWith('Arrow') && (target as Element).matches('input, select, textarea, dialog *');
    // reveal.js takes such messages from any origin.
    if (method && !defaultPrevented && !isOfControl) parent.postMessage(JSON.stringify({ method }), '*');
  });
}

/** Out of view there is no screen, and so no work but the runs', which are paused. */
function restOutOfView({ focus, workspace }: Page): void {
  const seen = { inWindow: true, onSlide: true };
  let resting: (Session | Race)[] = [];
  const update = (change: Partial<typeof seen>): void => {
    const isInView = Object.values(Object.assign(seen, change)).every(Boolean);
    if (isInView === focus.isInView.value) return;
    const owners = [workspace.existing(Session), workspace.existing(Race)].filter((owner) => owner !== undefined);
    // A replay is left to finish, since the link asks for its end.
    const isReplaying = (owner: Session | Race): boolean =>
      owner.slot.runs.value.some((run) => run.activity.value === 'seeking');
    if (!isInView) resting = owners.filter((owner) => owner.isPlaying.value && !isReplaying(owner));
    focus.isInView.value = isInView;
    for (const owner of resting) if (owner.isPlaying.value !== isInView) owner.togglePlay();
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
