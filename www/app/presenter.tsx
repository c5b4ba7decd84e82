// Presenter mode: larger type, one panel at a time, and the keys that a clicker sends.
import './presenter.css';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { presenterText } from './presenter-text.ts';
import { presenting } from '../state/appearance.ts';
import { enlarged } from '../state/focus.ts';
import { IconButton } from '../ui/icon.tsx';

export function press(part: string): void {
  document.querySelector<HTMLElement>(`main [data-part="${CSS.escape(part)}"]`)?.click();
}

/** +1 or −1 for a clicker's two buttons. Some send arrows, which count unless a control is using them. */
export function clickerMove(event: KeyboardEvent): number {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return 0;
  const arrowsAreFree = presenting.value && !(event.target as Element).matches('input, select, [role=application]');
  const moves: Record<string, number | undefined> = {
    PageDown: 1,
    PageUp: -1,
    ...(arrowsAreFree && { ArrowRight: 1, ArrowLeft: -1 }),
  };
  return moves[event.key] ?? 0;
}

function offeredPanels(): (string | undefined)[] {
  return [...document.querySelectorAll<HTMLElement>('main .panel')].map((panel) => panel.dataset.part);
}

/** Goes round the panels, with all of them together between the last and the first. */
function movePanel(move: number): void {
  const stops = [undefined, ...offeredPanels()];
  enlarged.value = stops.at((stops.indexOf(enlarged.value) + move) % stops.length);
}

function actionFor(event: KeyboardEvent): (() => unknown) | undefined {
  const { key, target, defaultPrevented, ctrlKey, metaKey, altKey } = event;
  const isBusy =
    (target as Element).matches('input[type=text], select') || document.querySelector(':popover-open, dialog[open]');
  if (defaultPrevented || ctrlKey || metaKey || altKey || isBusy) return undefined;
  if (key === 'Escape' && enlarged.value) return () => (enlarged.value = undefined);
  if (!presenting.value) return undefined;
  if (clickerMove(event)) return () => movePanel(clickerMove(event));
  if (/^\d$/.test(key)) return () => (enlarged.value = offeredPanels()[Number(key) - 1]);
  if (key === 'Escape') return () => present(false);
  // A clicker's third button, which blanks a slide, sends b or a full stop.
  const isPlayKey = key === 'b' || key === '.' || (key === ' ' && !(target as Element).matches('button, input'));
  const part = isPlayKey ? 'play' : { s: 'step', r: 'reset' }[key];
  return part ? () => press(part) : undefined;
}

function present(on: boolean): void {
  presenting.value = on;
  // Phones and embedded pages may refuse the full screen, and the rest works without it.
  const ignore = (): void => undefined;
  if (on) document.documentElement.requestFullscreen?.().catch(ignore);
  else if (document.fullscreenElement) document.exitFullscreen().catch(ignore);
  // Left on this button, Space would end the presentation instead of playing.
  if (on) document.querySelector('main')?.focus();
}

export function PresenterButton(): JSX.Element {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const action = actionFor(event);
      action?.();
      if (action) event.preventDefault();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  return (
    <IconButton
      class="presenter-button"
      icon="present"
      label={presenterText.mode}
      aria-pressed={presenting.value}
      onClick={() => present(!presenting.value)}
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
