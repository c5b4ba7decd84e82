// Being a good guest in a slide or a web page.
import './frame.css';
import type { Page } from '../state/page.ts';
import { restOutOfView } from './resting.ts';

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
