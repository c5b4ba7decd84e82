// Whether this browser and this host let the page run.
import { problemError } from '../engine/problems.ts';

/** The newest features that the page relies on, by their names on MDN. The engine tests for SIMD itself. */
const NEEDS: Record<string, () => boolean> = {
  'Popover API': () => 'showPopover' in HTMLElement.prototype,
  'Array.toSorted()': () => 'toSorted' in Array.prototype,
  DecompressionStream: () => 'DecompressionStream' in globalThis,
  'CSS :has()': () => CSS.supports('selector(:has(a))'),
  'CSS color-mix()': () => CSS.supports('color', 'color-mix(in srgb, red, blue)'),
};

export function checkBrowser(): void {
  const [lacks] = Object.entries(NEEDS).find(([, isThere]) => !isThere()) ?? [];
  if (lacks) throw problemError({ code: 'old-browser', lacks });
}

/** A worker that a policy forbids only fails to start, so the cause must be had from the browser's own report. */
export function watchForPolicy(onForbidden: (error: Error) => void): void {
  document.addEventListener('securitypolicyviolation', ({ disposition, effectiveDirective, blockedURI }) => {
    if (disposition !== 'enforce') return;
    const forbidden = (needs: string): void => onForbidden(problemError({ code: 'forbidden', needs }));
    if (effectiveDirective === 'worker-src') forbidden('worker-src blob:');
    if (effectiveDirective === 'connect-src' && blockedURI === 'data') forbidden('connect-src data:');
    if (effectiveDirective === 'connect-src' && blockedURI.startsWith(location.origin)) forbidden("connect-src 'self'");
  });
}
