// Presenter mode: larger type, one panel at a time, and the keys that a clicker sends.
import './presenter.css';
import type { JSX } from 'preact';
import { ignore } from '../engine/lifetime.ts';
import type { Param } from '../state/link/params.ts';
import { DISPLAY_PARAMS, type Page } from '../state/page.ts';
import { IconButton } from '../ui/button.tsx';
import { useParams } from '../ui/context.ts';
import { presenterText } from './presenter-text.ts';

type Action = (() => unknown) | undefined;

/** A clicker's two buttons. Some send arrows, which count unless a control is using them. */
function clickerMove({ key, target }: KeyboardEvent, isPresenting: boolean): 'forward' | 'back' | undefined {
  const arrowsAreFree = isPresenting && !(target as Element).matches('input, select, [role=application]');
  const arrows = arrowsAreFree && ({ ArrowRight: 'forward', ArrowLeft: 'back' } as const);
  return ({ PageDown: 'forward', PageUp: 'back', ...arrows } as const)[key];
}

function offeredPanels(): (string | undefined)[] {
  return [...document.querySelectorAll<HTMLElement>('main .panel')].map((panel) => panel.dataset.part);
}

function actionFor(event: KeyboardEvent, page: Page): Action {
  const { key, defaultPrevented, ctrlKey, metaKey, altKey } = event;
  if (defaultPrevented || ctrlKey || metaKey || altKey) return undefined;
  const [target, { enlarged }, { present }] = [
    event.target as Element,
    page.focus,
    page.workspace.params(DISPLAY_PARAMS),
  ];
  const move = clickerMove(event, present.value);
  // A lesson or slow motion has steps of its own for the clicker.
  const ownStep = move && page.workspace.actions.value[move];
  if (ownStep) return ownStep;
  if (target.matches('input[type=text], select') || document.querySelector(':popover-open, dialog[open]'))
    return undefined;
  if (key === 'Escape' && enlarged.value) return () => (enlarged.value = undefined);
  if (!present.value) return undefined;
  // The clicker goes round the panels, with all of them together between the last and the first.
  const stops = [undefined, ...offeredPanels()];
  if (move)
    return () =>
      (enlarged.value = stops.at((stops.indexOf(enlarged.value) + (move === 'forward' ? 1 : -1)) % stops.length));
  if (/^\d$/.test(key)) return () => (enlarged.value = stops[Number(key)]);
  if (key === 'Escape') return () => setPresenting(present, false);
  // A clicker's third button, which blanks a slide, sends b or a full stop.
  const isPlayKey = key === 'b' || key === '.' || (key === ' ' && !target.matches('button, input'));
  const name = isPlayKey ? 'play' : { s: 'step', r: 'reset' }[key];
  return name ? page.shownWorkspace.actions.value[name] : undefined;
}

export function followKeys(page: Page): void {
  addEventListener('keydown', (event) => {
    const action = actionFor(event, page);
    action?.();
    if (action) event.preventDefault();
  });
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
