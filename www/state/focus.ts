// Which panels and controls are in view. A lesson, a link's `hide` and the presenter each narrow them.
import { computed, effect, signal } from '@preact/signals';
import { linkParam } from './link-param.ts';
import { PAGE_SCOPE, route } from './link.ts';

export interface Spotlight {
  /** The `data-part`s that stay. Without this, everything does. */
  show?: string[];
  /** Lines, numbers and controls inside the shown panels that are beside the point. */
  hide?: string[];
  /** What would give the answer away. It keeps its room, and appears when the step is run. */
  withhold?: string[];
  point: string[];
}

export const spotlight = signal<Spotlight>();
/** Whether the lesson's step has been run. */
export const hasRun = signal(false);
/** The panel that has the whole screen. */
export const enlarged = signal<string>();

const hideParam = linkParam(PAGE_SCOPE, 'hide', '', { kind: 'name' });
const hiddenByLink = computed(() => hideParam.value.split(',').filter(Boolean));
const hidden = computed(() => [...hiddenByLink.value, ...(spotlight.value?.hide ?? [])]);
const withheld = computed(() => (hasRun.value ? [] : (spotlight.value?.withhold ?? [])));

/** For a part that is not one element, such as a line of a chart. */
export function isHidden(part: string): boolean {
  return hidden.value.includes(part) || withheld.value.includes(part);
}

/** Whether a panel is on this screen at all, enlarged or not. */
export function isOffered(part: string): boolean {
  return !hidden.value.includes(part) && (spotlight.value?.show?.includes(part) ?? true);
}

effect(() => {
  void [route.value, spotlight.value];
  enlarged.value = undefined;
});
effect(() => void document.documentElement.toggleAttribute('data-enlarged', enlarged.value !== undefined));

// Controls are too many to each ask, so a style sheet hides them and points at them.
const sheet = document.head.appendChild(document.createElement('style'));
effect(() => {
  const any = (parts: string[]): string => `:is(${parts.map((part) => `[data-part="${CSS.escape(part)}"]`).join()})`;
  const { show, point = [] } = spotlight.value ?? {};
  // The counter goes with whatever moves it.
  const kept = any([
    ...(show ?? []),
    ...point,
    ...(show?.some((part) => /^(play|step)$/.test(part)) ? ['updates'] : []),
  ]);
  const others = `:is(.run-controls [data-part], main [data-part="view"], .inspect-tabs):not(${kept})`;
  sheet.textContent = `
    ${any(hidden.value)} { display: none !important }
    ${any(withheld.value)} { visibility: hidden }
    ${show ? `${others}, .run-controls:not(:has(${kept})) { display: none !important }` : ''}
    ${any(point)} { outline: 0.15rem solid var(--accent); outline-offset: 0.1rem; border-radius: 0.3rem }
    ${any(point)}:not(.panel):has(.value) {
      --value-size: 1.9rem; --earlier-display: inline-block;
      grid-column: 1 / -1; width: 100%; margin-block: 0.1rem; padding: 0.15rem 0.4rem
    }`;
});
