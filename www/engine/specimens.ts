// Copies of the model that wait to be measured. Without them, fast training would leave no early points on a chart.
import type { Settings, Trainer } from '#engine';

export interface Specimen {
  update: number;
  examples: number;
  seconds: number;
  settings: Settings;
  /** A model file. */
  model: Uint8Array;
  /** The fantasy particles of the update that led here, packed. */
  fantasy: Uint8Array | undefined;
}

const MOST_BYTES = 24 << 20;
const MOST_WAITING = 40;

export function specimenOf(trainer: Trainer): Specimen {
  const { updates, examples, seconds } = trainer.progress();
  const { settings } = trainer.schedule().findLast(({ from }) => from <= updates) as { settings: Settings };
  return { update: updates, examples, seconds, settings, model: trainer.model(), fantasy: trainer.fantasy() };
}

export class Specimens {
  private waiting: Specimen[] = [];
  /** The update at which the next copy is due: evenly spaced on a logarithmic axis. */
  due = 0;

  keepIfDue(trainer: Trainer, updates: number): void {
    if (updates < this.due) return;
    const specimen = specimenOf(trainer);
    this.due = Math.floor(updates * 1.25) + 1;
    this.waiting.push(specimen);
    if (this.waiting.length > Math.min(MOST_WAITING, MOST_BYTES / specimen.model.length + 1)) {
      this.waiting = this.waiting.filter((_, index) => index % 2 === 0);
    }
  }

  take(): Specimen | undefined {
    return this.waiting.shift();
  }

  /** After a branch, copies from the old future would be measured as if they were the new one's. */
  forgetAfter(updates: number): void {
    this.waiting = this.waiting.filter(({ update }) => update <= updates);
    this.due = Math.min(this.due, updates + 1);
  }
}
