// Which panels and controls are in view. A lesson, a link's `hide` and the presenter each narrow them.
import { computed, effect, signal } from '@preact/signals';
import { linkParam } from './link-param.ts';
import { PAGE_SCOPE, route } from './link.ts';

export interface Spotlight {
  /** The `data-part`s that stay. Without this, everything does. */
  show?: string[];
  point: string[];
}

export const spotlight = signal<Spotlight>();
/** The panel that has the whole screen. */
export const enlarged = signal<string>();

const hideParam = linkParam(PAGE_SCOPE, 'hide', '', { kind: 'name' });
const hiddenByLink = computed(() => hideParam.value.split(',').filter(Boolean));

/** Whether a panel is on this screen at all, enlarged or not. */
export function isOffered(part: string): boolean {
  return !hiddenByLink.value.includes(part) && (spotlight.value?.show?.includes(part) ?? true);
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
    ${any(hiddenByLink.value)} { display: none !important }
    ${show ? `${others}, .run-controls:not(:has(${kept})) { display: none !important }` : ''}
    ${any(point)} { outline: 0.15rem solid var(--accent); outline-offset: 0.1rem; border-radius: 0.3rem }`;
});
