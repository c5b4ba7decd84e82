// Shares the cores among all measurements. Long work comes in slices of about 100 ms, and each slice waits its turn.
import { breathe, sleep } from '../engine/pace.ts';

/** How many milliseconds each kind of work can wait. The slice that is due first goes first, so none starves. */
const PATIENCE = { present: 0, asked: 200, past: 600, spare: 1000 };
const LONGEST_REST_MILLISECONDS = 500;

export type Priority = keyof typeof PATIENCE;

interface Slice {
  priority: () => Priority;
  queuedAt: number;
  start: () => void;
}

export class Scheduler {
  private queue: Slice[] = [];
  private running = 0;

  /** `busyTrainers` counts the runs that are training as fast as they can. */
  constructor(
    readonly cores: number,
    private readonly busyTrainers: () => number,
  ) {}

  /** Whether measuring and drawing have to share a core. */
  get isShortOfCores(): boolean {
    return this.coresToSpare < 1;
  }

  /** `priority` is asked again whenever a core comes free, since a pause makes the present urgent. */
  async run<T>(priority: () => Priority, work: () => Promise<T>): Promise<T> {
    await new Promise<void>((start) => {
      this.queue.push({ priority, queuedAt: performance.now(), start });
      this.startWhatFits();
    });
    const start = performance.now();
    try {
      return await work();
    } finally {
      // Where measuring and drawing share a core, resting for as long as the slice took keeps the page smooth. Elsewhere
      // one turn of the event loop is enough: it lets an urgent job queue its next slice before a lesser one is started.
      const took = performance.now() - start;
      void (this.isShortOfCores ? sleep(Math.min(took, LONGEST_REST_MILLISECONDS)) : breathe()).then(() => {
        this.running--;
        this.startWhatFits();
      });
    }
  }

  /** While runs train flat out, each needs a core, and drawing them needs another. */
  get coresToSpare(): number {
    const trainers = this.busyTrainers();
    return trainers === 0 ? this.cores : this.cores - trainers - 1;
  }

  private startWhatFits(): void {
    const dueAt = ({ queuedAt, priority }: Slice): number => queuedAt + PATIENCE[priority()];
    this.queue.sort((a, b) => dueAt(a) - dueAt(b));
    for (const slice of this.queue.splice(0, Math.max(1, this.coresToSpare) - this.running)) {
      this.running++;
      slice.start();
    }
  }
}
