import { batch, signal } from '@preact/signals';
import { ignore, lifetimeWithin, wasStopped } from '../engine/lifetime.ts';
import type { Pending } from './pending.ts';

/** `overtaken` aborts when there is a newer question. `show` gives a provisional answer. */
export type Inquiry<T> = (overtaken: AbortSignal, show: (value: T) => void) => Promise<T>;

export interface QueryOptions {
  onError: (error: unknown) => void;
  /** Holds the next question back, given how many milliseconds the last one took. */
  rest?: (took: number) => Promise<unknown>;
}

/** Asks one question at a time. Of those that arrive meanwhile only the latest is asked, so nothing queues up. */
export class Query<T> {
  /** The last answer. It stays until there is another. */
  readonly answer = signal<T>();
  /** Why the last question has no answer. */
  readonly error = signal<unknown>();
  private next: Inquiry<T> | undefined;
  private inHand: AbortController | undefined;
  private readonly isWorking = signal(false);
  private resting: Promise<unknown> | undefined;

  constructor(
    pending: Pending,
    private readonly lifetime: AbortSignal,
    private readonly options: QueryOptions,
  ) {
    // Only while the view is there: a rest can outlast it, since in a hidden tab that lasts until the run pauses.
    pending.trackWhile(() => this.isWorking.value, lifetime);
  }

  /** Without a question, this only withdraws the last. */
  ask(question: Inquiry<T> | undefined): void {
    this.inHand?.abort();
    this.next = question;
    if (question && !this.isWorking.peek()) void this.work();
  }

  private async work(): Promise<void> {
    this.isWorking.value = true;
    while (this.next && !this.lifetime.aborted) {
      await this.resting;
      const [question, start] = [this.next, performance.now()];
      this.next = undefined;
      if (question) await this.put(question);
      this.resting = this.options.rest?.(performance.now() - start).catch(ignore);
    }
    this.isWorking.value = false;
  }

  private async put(question: Inquiry<T>): Promise<void> {
    const inHand = (this.inHand = lifetimeWithin(this.lifetime));
    const show = (value: T): void =>
      batch(() => {
        this.answer.value = value;
        this.error.value = undefined;
      });
    try {
      // An answer that has been overtaken is still newer than the one on screen.
      show(await question(inHand.signal, show));
    } catch (error) {
      if (inHand.signal.aborted || wasStopped(error)) return;
      this.error.value = error;
      this.options.onError(error);
    } finally {
      inHand.abort();
    }
  }
}
