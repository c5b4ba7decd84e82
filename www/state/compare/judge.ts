// The runs' log-likelihoods. A small model's comes with every reading. Any other takes a second or so, so all the runs
// are copied between two rounds and scored together: at different updates the scores could not be compared.
import { signal } from '@preact/signals';
import type { Likelihoods } from '#engine';
import { sleep } from '../../engine/pace.ts';
import { measure } from '../../engine/slow-measuring.ts';
import type { Specimen } from '../../engine/specimens.ts';
import { withPoint } from '../history.ts';
import { report } from '../notices.ts';
import type { Point, Run } from '../run.ts';

export type Score = Pick<Point, 'update' | 'seconds'> & { likelihoods: Likelihoods };

/** A copy is due once the runs are this many times as long, or once this much time has passed. */
const GROWTH = 3;
const LONGEST_REST_MILLISECONDS = 10_000;
const FIRST_UPDATES = 10;
const MOST_WAITING = 8;
const POLL_MILLISECONDS = 100;

export class Judge {
  private readonly scored = signal(new Map<Run, Score[]>());
  private waiting: Specimen[][] = [];
  private last = { updates: -1, time: performance.now() };
  private isWatched = false;

  constructor(private readonly runs: readonly Run[]) {}

  scoresOf(run: Run): Score[] {
    const quick = run.points.value.filter((point): point is Point & Score => point.likelihoods !== undefined);
    return quick.length > 0 ? quick : (this.scored.value.get(run) ?? []);
  }

  /** Call between rounds, and with `isLast` when the runs stop. */
  async consider(isLast: boolean): Promise<void> {
    const updates = this.runs.reduce((sum, run) => sum + run.progress.peek().updates, 0) / this.runs.length;
    const isIdle = this.waiting.length === 0 && performance.now() - this.last.time > LONGEST_REST_MILLISECONDS;
    const hasGrown = updates >= Math.max(FIRST_UPDATES, GROWTH * this.last.updates);
    if (updates === this.last.updates || !(isLast || (this.isWatched && (isIdle || hasGrown)))) return;
    this.last = { updates, time: performance.now() };
    const copies = await Promise.all(this.runs.map((run) => run.specimen()));
    this.waiting = [...this.waiting, copies].slice(-MOST_WAITING);
  }

  /** Scores the copies, newest first, until what this returns is called. */
  watch(): () => void {
    const working = new AbortController();
    const work = async (): Promise<void> => {
      while (!working.signal.aborted) {
        // A run's first reading shows whether it needs this at all.
        const copies = this.runs.every((run) => run.points.peek().length > 0) && this.waiting.at(-1);
        await (copies ? this.score(copies, working.signal) : sleep(POLL_MILLISECONDS));
      }
    };
    this.isWatched = true;
    work().catch(report);
    return () => {
      this.isWatched = false;
      working.abort();
    };
  }

  private async score(copies: Specimen[], signal: AbortSignal): Promise<void> {
    const extended = async (run: Run, index: number): Promise<[Run, Score[]]> => {
      if (run.points.peek()[0]?.likelihoods) return [run, []];
      const { model, settings, update, seconds } = copies[index] as Specimen;
      const subject = { model, settings, data: { packed: run.data.training }, heldOut: run.data.heldOut };
      const likelihoods = await measure('likelihoods', subject, { signal });
      return [run, withPoint(this.scored.peek().get(run) ?? [], { update, seconds, likelihoods })];
    };
    this.scored.value = new Map(await Promise.all(this.runs.map(extended)));
    this.waiting = this.waiting.filter((other) => other !== copies);
    this.last.time = performance.now();
  }
}
