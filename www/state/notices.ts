import { signal } from '@preact/signals';
import { wasStopped } from '../engine/bridge.ts';
import { workerDied } from '../engine/problems.ts';
import { describeError, recoveryText } from '../ui/text/errors.ts';
import { isRecovering, recover } from './recovery.ts';

export interface Notice {
  tone: 'error' | 'info';
  /** A function, so that it follows the language. */
  text: () => string;
  action?: { label: () => string; run: () => void };
}

const MOST_SHOWN = 4;

export const notices = signal<Notice[]>([]);
/** Those that have been shown. A dead worker fails every call with one and the same error. */
const deaths = new WeakSet<Error>();

/** Returns a way to take the notice down. */
export function notify(notice: Notice): () => void {
  const others = notices.peek().filter(({ text }) => text() !== notice.text());
  notices.value = [...others, notice].slice(-MOST_SHOWN);
  return () => dismiss(notice);
}

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

/** Shows an error. Work that was stopped on purpose is not one. */
export function report(error: unknown): void {
  if (wasStopped(error)) return;
  if (!workerDied(error)) return void notify({ tone: 'error', text: () => describeError(error) });
  // Until the new worker is there, whatever asks the dead one fails again.
  if (isRecovering() && deaths.has(error as Error)) return;
  deaths.add(error as Error);
  const action = { label: () => recoveryText.recover, run: () => void recover().catch(report) };
  notify({ tone: 'error', text: () => recoveryText.offer(describeError(error)), action });
}
