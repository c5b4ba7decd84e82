import { reducedMotion } from './appearance.ts';

/** Scrolls one of a screen's parts into view, or else the whole screen. */
export function revealPart(screen: HTMLElement | null, part = ''): void {
  const element = screen?.querySelector(`[data-part="${CSS.escape(part)}"]`) ?? screen;
  element?.scrollIntoView({ block: 'nearest', behavior: reducedMotion.value ? 'auto' : 'smooth' });
}
