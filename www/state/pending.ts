import { computed, signal } from '@preact/signals';
import { breathe } from '../engine/pace.ts';
import { effectDuring } from './waiting.ts';

/** Counts work that has not finished, so that a lesson or a test can wait for all of it. */
export class Pending {
  private readonly count = signal(0);
  readonly isIdle = computed(() => this.count.value === 0);

  /** Returns what ends it. The count falls a moment later, by when any work that follows from it has begun. */
  begin(): () => void {
    const add = (change: number): void => {
      this.count.value = this.count.peek() + change;
    };
    add(1);
    return () => void breathe().then(() => add(-1));
  }

  track<T>(work: Promise<T>): Promise<T> {
    return work.finally(this.begin());
  }

  /** Counts as work for as long as `condition` holds. */
  trackWhile(condition: () => boolean, lifetime: AbortSignal): void {
    const holds = computed(condition);
    effectDuring(lifetime, () => (holds.value ? this.begin() : undefined));
  }
}
