// Presenter mode: larger pictures, folded settings, one panel at a time, and the keys that a clicker sends.
import './presenter.css';
import type { JSX } from 'preact';
import { ignore } from '../engine/lifetime.ts';
import type { Param } from '../state/link/params.ts';
import { DISPLAY_PARAMS, type Page } from '../state/page.ts';
import { IconButton } from '../ui/button.tsx';
import { useParams } from '../ui/context.ts';
import { presenterText } from './presenter-text.ts';

type Action = (() => unknown) | undefined;
type Move = 'forward' | 'back';

const TEXT_FIELD = 'textarea, input:is([type=text], [type=url])';

/**
 * A clicker's two buttons. Some send ← and →, which must go on working after the presenter has clicked on a vote, a
 * slider or a picture. So a control keeps those keys only if it was reached by Tab, and has no other keys for its job.
 */
function clickerMove({ key, target }: KeyboardEvent, isPresenting: boolean, isTabbing: boolean): Move | undefined {
  const keeper = isTabbing ? ':not(body, main, a, button, [type=radio], [type=checkbox])' : TEXT_FIELD;
  const arrowsAreFree = isPresenting && !(target as Element).matches(`${keeper}, dialog *`);
  const arrows = arrowsAreFree && ({ ArrowRight: 'forward', ArrowLeft: 'back' } as const);
  return ({ PageDown: 'forward', PageUp: 'back', ...arrows } as const)[key];
}

function offeredPanels(): (string | undefined)[] {
  return [...document.querySelectorAll<HTMLElement>('main .panel')].map((panel) => panel.dataset.part);
}

function isCovered(): boolean {
  return document.querySelector(':popover-open, dialog[open]') !== null;
}

function clickerAction(move: Move, page: Page, isPresenting: boolean): Action {
  // A lesson or slow motion has steps of its own for the clicker.
  const ownStep = page.workspace.actions.value[move];
  if (ownStep || !isPresenting || isCovered()) return ownStep;
  // Elsewhere it goes round the panels, with all of them together between the last and the first.
  const [{ enlarged }, stops] = [page.focus, [undefined, ...offeredPanels()]];
  return () =>
    (enlarged.value = stops.at((stops.indexOf(enlarged.value) + (move === 'forward' ? 1 : -1)) % stops.length));
}

function keyAction({ key, target: focused }: KeyboardEvent, page: Page, present: Param<boolean>): Action {
  const [target, { enlarged }] = [focused as Element, page.focus];
  if (target.matches(`${TEXT_FIELD}, select`) || isCovered()) return undefined;
  if (key === 'Escape' && enlarged.value) return () => (enlarged.value = undefined);
  if (!present.value) return undefined;
  if (/^\d$/.test(key)) return () => (enlarged.value = offeredPanels()[Number(key) - 1]);
  if (key === 'Escape') return () => setPresenting(present, false);
  // A clicker's third button, which blanks a slide, sends b or a full stop.
  const isPlayKey = key === 'b' || key === '.' || (key === ' ' && !target.matches('button, input'));
  const name = isPlayKey ? 'play' : { s: 'step', r: 'reset' }[key];
  return name ? page.shownWorkspace.actions.value[name] : undefined;
}

export function followKeys(page: Page): void {
  const { present } = page.workspace.params(DISPLAY_PARAMS);
  const take = (event: KeyboardEvent, action: Action): void => {
    if (!action || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    action();
    event.preventDefault();
    event.stopPropagation();
  };
  let isTabbing = false;
  const onClicker = (event: KeyboardEvent): void => {
    isTabbing ||= event.key === 'Tab';
    const move = clickerMove(event, present.value, isTabbing);
    take(event, move && clickerAction(move, page, present.value));
  };
  addEventListener('pointerdown', () => (isTabbing = false), { capture: true });
  // The clicker comes before the control that has the focus, and the other keys come after it.
  addEventListener('keydown', onClicker, { capture: true });
  addEventListener('keydown', (event) => take(event, keyAction(event, page, present)));
}

function setPresenting(present: Param<boolean>, on: boolean): void {
  present.value = on;
  // Phones and embedded pages may refuse the full screen, and the rest works without it.
  if (on) document.documentElement.requestFullscreen?.().catch(ignore);
  else if (document.fullscreenElement) document.exitFullscreen().catch(ignore);
  // Left on this button, Space would end the presentation instead of playing.
  if (on) document.querySelector('main')?.focus();
}

export function PresenterButton(): JSX.Element {
  const { present } = useParams(DISPLAY_PARAMS);
  return (
    <IconButton
      class="presenter-button"
      icon="present"
      label={presenterText.mode}
      aria-pressed={present.value}
      onClick={() => setPresenting(present, !present.value)}
    />
  );
}

export function PresenterKeys(): JSX.Element {
  return (
    <section class="presenter-keys">
      <h2 class="field-label">{presenterText.keysTitle}</h2>
      <dl>
        {presenterText.keys.map(([keys, action]) => (
          <>
            <dt>{keys}</dt>
            <dd>{action}</dd>
          </>
        ))}
      </dl>
    </section>
  );
}
