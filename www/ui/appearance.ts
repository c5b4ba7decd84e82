// The display's state. A window has only one, so these are shared; app/appearance.ts keeps them up to date.
import { signal } from '@preact/signals';

/** Names in styles/theme.css. */
export const COLOURS = [
  ...['ink', 'muted', 'line', 'surface', 'canvas', 'data', 'data-strong', 'fantasy', 'fantasy-strong'],
  ...['accent', 'third', 'fourth', 'warning'],
] as const;
export type Colour = (typeof COLOURS)[number];

/** What a canvas needs to match the theme. A drawing that reads this follows the theme. */
export const look = signal({ colours: {} as Record<Colour, string>, style: { fontFamily: '', fontSize: '' } });
export const reducedMotion = signal(false);
export const isNarrow = signal(false);

/** The page's type size in CSS pixels. It grows with the window and in presenter mode. */
export function rem(): number {
  return parseFloat(look.peek().style.fontSize);
}

/** For runs that are compared, in their order. */
export const RUN_COLOURS: Colour[] = ['accent', 'third', 'fourth', 'ink'];
