import { computed, effect, signal, type ReadonlySignal } from '@preact/signals';
import { language } from '../ui/text/language.ts';
import { linkChoice, linkParam } from './link-param.ts';
import { PAGE_SCOPE } from './link.ts';

export function mediaQuery(query: string): ReadonlySignal<boolean> {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener('change', () => (matches.value = media.matches));
  return matches;
}

const systemIsDark = mediaQuery('(prefers-color-scheme: dark)');
export const reducedMotion = mediaQuery('(prefers-reduced-motion: reduce)');
export const themeChoice = linkChoice(PAGE_SCOPE, 'theme', ['auto', 'light', 'dark']);
export const presenting = linkParam(PAGE_SCOPE, 'present', false, { kind: 'switch' });
// `language` reads this parameter before the engine has loaded. This is here to report a bad value.
linkChoice(PAGE_SCOPE, 'lang', ['en', 'zh-CN']);

const root = document.documentElement;
effect(() => void (root.lang = language.value));

/** Names in styles/theme.css. */
const COLOURS = [
  ...['ink', 'muted', 'line', 'surface', 'canvas', 'data', 'data-strong', 'fantasy', 'fantasy-strong'],
  ...['accent', 'third', 'fourth'],
] as const;
export type Colour = (typeof COLOURS)[number];

/** Applies the theme, and gives what a canvas needs to match it. A drawing that reads this follows the theme. */
export const look = computed(() => {
  root.dataset.theme = themeChoice.value === 'auto' ? (systemIsDark.value ? 'dark' : 'light') : themeChoice.value;
  root.toggleAttribute('data-presenting', presenting.value);
  const style = getComputedStyle(root);
  const colours = Object.fromEntries(COLOURS.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]));
  return { colours: colours as Record<Colour, string>, fontFamily: style.fontFamily };
});
effect(() => void look.value);

/** The page's type size in CSS pixels. It grows with the window and in presenter mode. */
export function rem(): number {
  return parseFloat(getComputedStyle(root).fontSize);
}
