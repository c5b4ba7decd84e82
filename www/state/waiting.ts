// Waiting for signals, so that nothing has to poll.
import { effect } from '@preact/signals';
import { lifetimeWithin, onAbort } from '../engine/lifetime.ts';

/** An effect that ends with `lifetime`. */
export function effectDuring(lifetime: AbortSignal, work: Parameters<typeof effect>[0]): void {
  if (!lifetime.aborted) onAbort(lifetime, effect(work));
}

/** Resolves once `condition` holds, or after so many milliseconds. Rejects if `lifetime` ends first. */
export function until(condition: () => unknown, lifetime: AbortSignal, milliseconds?: number): Promise<void> {
  const waiting = lifetimeWithin(lifetime);
  return new Promise<void>((resolve, reject) => {
    const timer = milliseconds === undefined ? undefined : setTimeout(resolve, milliseconds);
    onAbort(waiting.signal, () => {
      clearTimeout(timer);
      reject(waiting.signal.reason as Error);
    });
    effectDuring(waiting.signal, () => {
      if (condition()) resolve();
    });
  }).finally(() => waiting.abort());
}
