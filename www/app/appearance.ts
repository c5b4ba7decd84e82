// Applies the language, the theme and the focus to the document.
import { effect, signal, type Signal } from '@preact/signals';
import type { Focus } from '../state/focus.ts';
import { PAGE_SCOPE } from '../engine/link/scope.ts';
import { DISPLAY_PARAMS, type Page } from '../state/page.ts';
import { COLOURS, isNarrow, look, reducedMotion, type Colour } from '../ui/appearance.ts';
import { language } from '../ui/text/language.ts';

/** Whatever size a screen's own layout gave a panel or its holder, it now takes an equal share of the frame. */
const FILLING = [
  'flex: 1 1 0',
  'width: auto',
  'height: auto',
  'min-width: 0',
  'min-height: 0',
  'max-height: none',
  'aspect-ratio: auto',
  'align-items: stretch',
]
  .map((rule) => `${rule} !important;`)
  .join(' ');

function followMedia(query: string, matches: Signal<boolean>): Signal<boolean> {
  const media = matchMedia(query);
  matches.value = media.matches;
  media.addEventListener('change', () => (matches.value = media.matches));
  return matches;
}

/** The link's language, or else the browser's. This needs no engine, so that a failure to load it can be worded. */
export function followLanguage({ workspace }: Page): void {
  effect(() => {
    const wanted = workspace.link.paramsOf(PAGE_SCOPE).lang ?? navigator.language;
    document.documentElement.lang = language.value = wanted.toLowerCase().startsWith('zh') ? 'zh-CN' : 'en';
  });
}

export function followAppearance({ workspace, focus, unsettled }: Page): void {
  const root = document.documentElement;
  const { theme, present } = workspace.params(DISPLAY_PARAMS);
  const systemIsDark = followMedia('(prefers-color-scheme: dark)', signal(false));
  followMedia('(prefers-reduced-motion: reduce)', reducedMotion);
  followMedia('(width <= 700px)', isNarrow);
  let applied = '';
  effect(() => {
    root.dataset.theme = theme.value === 'auto' ? (systemIsDark.value ? 'dark' : 'light') : theme.value;
    const wanted = `${root.dataset.theme} ${root.toggleAttribute('data-presenting', present.value)}`;
    if (wanted === applied) return;
    applied = wanted;
    const style = getComputedStyle(root);
    const colours = Object.fromEntries(COLOURS.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]));
    look.value = { colours: colours as Record<Colour, string>, style };
  });
  effect(() => void root.toggleAttribute('data-enlarged', focus.enlarged.value !== undefined));
  effect(() => void root.toggleAttribute('data-embedded', focus.only.value !== undefined));
  effect(() => void root.toggleAttribute('data-settled', unsettled.isIdle.value));
  // Controls are too many to each ask, so a style sheet hides them and points at them.
  const sheet = document.head.appendChild(document.createElement('style'));
  effect(() => void (sheet.textContent = rulesFor(focus) + rulesToKeep(focus.only.value)));
}

const any = (parts: string[]): string => `:is(${parts.map((part) => `[data-part="${CSS.escape(part)}"]`).join()})`;

/** Hides all that neither is one of the parts, nor holds one, nor lies in one. frame.css lays out what is left. */
function rulesToKeep(parts: string[] | undefined): string {
  if (!parts) return '';
  const kept = `:is(${any(parts)}, .popover, .start-up)`;
  return `
    .app > .top-bar, main :not(${kept}, ${kept} *, :has(${any(parts)}, .start-up)) { display: none !important }
    main :has(${any(parts)}.panel) { ${FILLING} display: flex !important; flex-direction: column !important; padding: 0 !important }
    main ${any(parts)}.panel { ${FILLING} }
    @media (aspect-ratio > 4 / 3) { main .panel-row:has(${any(parts)}.panel) { flex-direction: row !important } }`;
}

function rulesFor({ spotlight, hidden, withheld }: Focus): string {
  const { show, point = [] } = spotlight.value ?? {};
  // The counter goes with whatever moves it.
  const counter = show?.some((part) => /^(play|step)$/.test(part)) ? ['updates'] : [];
  const kept = any([...(show ?? []), ...point, ...counter]);
  const others = `:is(.run-controls [data-part], main [data-part="view"], .inspect-tabs):not(${kept})`;
  return `
    ${any(hidden.value)} { display: none !important }
    ${any(withheld.value)} { visibility: hidden }
    ${show ? `${others}, .run-controls:not(:has(${kept})) { display: none !important }` : ''}
    ${any(point)} { outline: 0.15rem solid var(--accent); outline-offset: 0.1rem; border-radius: 0.3rem }
    ${any(point)}:not(.panel):has(.value) {
      --value-size: 1.9rem; --earlier-display: inline-block;
      grid-column: 1 / -1; width: 100%; margin-block: 0.1rem; padding: 0.15rem 0.4rem
    }`;
}
