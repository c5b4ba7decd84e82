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
  private furthestTaken = -1;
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

  /** The oldest. In a hurry, one a third of the way to the newest, so that a chart catches up first and fills in later. */
  take(isHurried: boolean): Specimen | undefined {
    const firstAhead = this.waiting.findIndex(({ update }) => update > this.furthestTaken);
    const leap = isHurried && firstAhead >= 0 ? firstAhead + Math.floor((this.waiting.length - firstAhead) / 3) : 0;
    const [specimen] = this.waiting.splice(leap, 1);
    this.furthestTaken = Math.max(this.furthestTaken, specimen?.update ?? -1);
    return specimen;
  }

  /** After a branch, copies from the old future would be measured as if they were the new one's. */
  forgetAfter(updates: number): void {
    this.waiting = this.waiting.filter(({ update }) => update <= updates);
    this.due = Math.min(this.due, updates + 1);
    this.furthestTaken = Math.min(this.furthestTaken, updates);
  }
}
