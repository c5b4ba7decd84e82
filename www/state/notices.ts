// What the page has to tell the user. These are data; features/notices words them and adds their buttons.
import { computed, signal, untracked, type ReadonlySignal } from '@preact/signals';
import type { ModelReading } from '../engine/import/module.ts';
import { onAbort, wasStopped } from '../engine/lifetime.ts';
import { workerDied } from '../engine/problems.ts';
import type { Restored } from './keeping/backup.ts';
import type { StorageTrouble } from './keeping/kept-runs.ts';
import type { Changing, RunRecord } from './keeping/records.ts';
import type { Recovery } from './recovery.ts';
import { effectDuring } from './waiting.ts';

export interface Removal {
  code: 'removed';
  undo: () => unknown;
  /** The removals before it that can still be undone. They share one notice, and are offered in turn. */
  earlier?: Removal[];
}

export type Notice =
  | { code: 'error'; error: unknown }
  | {
      code:
        | 'other-engine'
        | 'link-cut'
        | 'measuring-first'
        | 'lesson-not-kept'
        | 'sweep-not-kept'
        | 'not-kept'
        | 'backing-up'
        | 'restoring';
    }
  | Removal
  | { code: 'two-tabs'; kind: Changing }
  | ({ code: 'restored' } & Restored)
  | { code: 'backup-lacks-data'; records: number }
  /** `link` opens a framed page in a tab of its own. */
  | { code: 'sandboxed-download'; file: { name: string; href: string }; link: string | undefined }
  | { code: 'last-run' | 'replaced-run'; record: RunRecord }
  | { code: 'storage'; trouble: StorageTrouble }
  | { code: 'opened-model'; name: string; visible: number; hidden: number; data: string }
  /** A new run has left an opened model behind. Where that had been trained, `replaced-run` has the way back. */
  | { code: 'model-left'; name: string; goBack: (() => Promise<unknown>) | undefined }
  | { code: 'label-units-off' }
  | { code: 'which-reading'; name: string; readings: ModelReading[]; open: (reading: number) => Promise<void> }
  | { code: 'checkpoints-left-out'; names: string[] }
  | { code: 'faded'; update: number; rate: number; goOn: () => Promise<void> }
  | { code: 'working'; share: ReadonlySignal<number>; cancel: () => void }
  | { code: 'grey-files'; missing: string[] }
  /** For what only a feature can word. A function, so that it follows the language. */
  | { code: 'text'; text: () => string };

const MAX_SHOWN = 4;

const topicOf = (notice: Notice): string => (notice.code === 'error' ? String(notice.error) : notice.code);

export class Notices {
  readonly shown = signal<Notice[]>([]);
  private failures = new AbortController();
  /** A dead worker fails every call with one and the same error. */
  private readonly deaths = new WeakSet<object>();

  constructor(private readonly recovery: Recovery) {}

  /** Replaces any notice on the same topic. It goes by itself when its `cause` does. */
  show(notice: Notice, cause?: AbortSignal): void {
    if (notice.code === 'removed') notice.earlier = this.removals();
    const others = this.shown.peek().filter((other) => topicOf(other) !== topicOf(notice));
    this.shown.value = [...others, notice].slice(-MAX_SHOWN);
    if (cause) onAbort(cause, () => this.dismiss(notice));
  }

  /** Says that something is under way, until it is done. */
  showDuring<T>(notice: Notice, work: Promise<T>): Promise<T> {
    this.forgetFailures();
    this.show(notice);
    return work.finally(() => this.dismiss(notice));
  }

  find<Code extends Notice['code']>(code: Code): (Notice & { code: Code }) | undefined {
    return this.shown.peek().find((notice): notice is Notice & { code: Code } => notice.code === code);
  }

  /** The last removal, unless another is given. */
  async undo(removal = this.find('removed')): Promise<void> {
    const rest = this.removals().filter((other) => other !== removal);
    this.shown.value = this.shown.peek().filter(({ code }) => code !== 'removed');
    for (const other of rest) this.show(other);
    await removal?.undo();
  }

  private removals(): Removal[] {
    const last = this.find('removed');
    return last ? [...(last.earlier ?? []), last] : [];
  }

  dismiss(notice: Notice): void {
    this.shown.value = this.shown.peek().filter((other) => other !== notice);
  }

  /** Says why an attempt failed, until the next attempt. Work that was stopped on purpose has not failed. */
  readonly report = (error: unknown): void => {
    if (wasStopped(error)) return;
    if (workerDied(error)) {
      // Until the new worker is there, whatever asks the dead one fails again.
      if (this.recovery.isUnderWay && this.deaths.has(error as Error)) return;
      this.deaths.add(error as Error);
    }
    this.show({ code: 'error', error }, this.failures.signal);
  };

  /** Call when the user tries something new. If the cause of an old failure still holds, it will be reported again. */
  forgetFailures(): void {
    this.failures.abort();
    this.failures = new AbortController();
  }

  /** Shows the error that `find` gives, for as long as it gives it. */
  reportWhile(find: () => unknown, lifetime: AbortSignal): void {
    const message = computed(() => (find() as Error | undefined)?.message);
    effectDuring(lifetime, () => {
      if (message.value === undefined) return undefined;
      const notice: Notice = { code: 'error', error: untracked(find) };
      this.show(notice);
      return () => this.dismiss(notice);
    });
  }
}
