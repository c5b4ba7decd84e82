// Getting back what a dead worker held. It waits for a press, since what killed the worker may do so again.
import { signal } from '@preact/signals';

/** A screen is mounted anew when this rises, and so starts its own workers again. */
export const recoveries = signal(0);

const restorers = new Set<() => Promise<void>>();
let recovering: Promise<void> | undefined;

/** For a worker that outlives the screens. Returns a way to stop listening. */
export function whenRecovering(restore: () => Promise<void>): () => void {
  restorers.add(restore);
  return () => restorers.delete(restore);
}

export function isRecovering(): boolean {
  return recovering !== undefined;
}

/** The screens come last, so that they find the runs alive. */
export function recover(): Promise<void> {
  return (recovering ??= Promise.all([...restorers].map((restore) => restore()))
    .then(() => void recoveries.value++)
    .finally(() => (recovering = undefined)));
}
