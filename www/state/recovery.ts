// Getting back what a dead worker held. It waits for a press, since what killed the worker may do so again.
import { signal } from '@preact/signals';
import { onAbort } from '../engine/lifetime.ts';

export class Recovery {
  /** A screen is mounted anew when this rises, and so opens its own workers again. */
  readonly count = signal(0);
  private readonly restorers = new Set<() => Promise<void> | void>();
  private recovering: Promise<void> | undefined;

  get isUnderWay(): boolean {
    return this.recovering !== undefined;
  }

  /** For a worker that outlives the screens. */
  onRecover(restore: () => Promise<void> | void, lifetime: AbortSignal): void {
    this.restorers.add(restore);
    onAbort(lifetime, () => this.restorers.delete(restore));
  }

  recover(): Promise<void> {
    return (this.recovering ??= this.restoreAll().finally(() => (this.recovering = undefined)));
  }

  private async restoreAll(): Promise<void> {
    await Promise.all([...this.restorers].map(async (restore) => restore()));
    // The screens come last, so that they find the runs alive.
    this.count.value++;
  }
}
