// Copies of the model that wait to be measured. Without them, fast training would leave no early points on a chart.
import type { Settings, Trainer } from '#engine';
import { settingsAfter } from './schedule.ts';

export interface ModelCopy {
  update: number;
  examples: number;
  seconds: number;
  settings: Settings;
  /** A model file. */
  model: Uint8Array;
  /** The fantasy particles of the update that led here, packed. */
  fantasy: Uint8Array | undefined;
}

const MAX_BYTES = 24 << 20;
const MAX_WAITING = 40;

export function copyOf(trainer: Trainer): ModelCopy {
  const { updates, examples, seconds } = trainer.progress();
  const settings = settingsAfter(trainer.schedule(), updates);
  return { update: updates, examples, seconds, settings, model: trainer.model(), fantasy: trainer.fantasy() };
}

export class WaitingCopies {
  private copies: ModelCopy[] = [];
  /** The update at which the next copy is due: evenly spaced on a logarithmic axis. */
  due = 0;

  get updates(): number[] {
    return this.copies.map(({ update }) => update);
  }

  keepIfDue(trainer: Trainer, updates: number): void {
    if (updates < this.due) return;
    const copy = copyOf(trainer);
    this.due = Math.floor(updates * 1.25) + 1;
    this.copies.push(copy);
    if (this.copies.length > Math.min(MAX_WAITING, MAX_BYTES / copy.model.length + 1)) {
      this.copies = this.copies.filter((_, index) => index % 2 === 0);
    }
  }

  take(update: number): ModelCopy | undefined {
    const taken = this.copies.find((copy) => copy.update === update);
    this.copies = this.copies.filter((copy) => copy !== taken);
    return taken;
  }

  /** After a branch, copies from the old future would be measured as if they were the new one's. */
  forgetAfter(updates: number): void {
    this.copies = this.copies.filter(({ update }) => update <= updates);
    this.due = Math.min(this.due, updates + 1);
  }
}
