// Keeps runs level. They train in short rounds, and every run ends each round at the same goal.
import { sleep } from '../../engine/pace.ts';
import type { Run } from '../run/run.ts';

export type Level = 'updates' | 'time';

/** Short enough that Pause, which lets the round finish, feels immediate. */
const ROUND_MILLISECONDS = 250;
/** The first rounds are over at once, and the start of learning would go by unseen. */
const SHORTEST_MILLISECONDS = 100;
/** A round adds at most this share to what has been done. */
const GROWTH = 0.25;
const FIRST_SECONDS = 0.01;

export class Rounds {
  /** About as many updates as the slowest run makes in a round. */
  private affordable = 1;

  constructor(private readonly runs: readonly Run[]) {}

  /** Runs that are ahead, as after a change of `level`, wait for the others. No run goes past `until` updates. */
  async next(level: Level, until: number): Promise<void> {
    const round = level === 'updates' ? this.byUpdates(until) : this.byTime(until);
    await Promise.all([round, sleep(SHORTEST_MILLISECONDS)]);
  }

  /** By time, the first run to get there stops them all. */
  haveReached(level: Level, until: number): boolean {
    const isThere = (run: Run): boolean => run.progress.value.updates >= until;
    return level === 'updates' ? this.runs.every(isThere) : this.runs.some(isThere);
  }

  private async byUpdates(until: number): Promise<void> {
    const done = Math.min(...this.runs.map((run) => run.progress.value.updates));
    const more = Math.ceil(Math.min(this.affordable, Math.max(1, GROWTH * done), until - done));
    // Only training is timed. On a busy machine the messages alone can take a round, which would then shrink to one update.
    const secondsOf = async (run: Run): Promise<number> => {
      const before = run.progress.value.seconds;
      await run.play('max', { updates: done + more });
      return run.progress.value.seconds - before;
    };
    const seconds = await Promise.all(this.runs.map(secondsOf));
    this.affordable = (more * ROUND_MILLISECONDS) / Math.max(1, 1000 * Math.max(...seconds));
  }

  /** They take turns, or on a machine with few cores one run's time would include waiting for another. */
  private async byTime(until: number): Promise<void> {
    const done = Math.min(...this.runs.map((run) => run.progress.value.seconds));
    let seconds = done + Math.min(ROUND_MILLISECONDS / 1000 / this.runs.length, Math.max(FIRST_SECONDS, GROWTH * done));
    for (const run of this.runs.toSorted((a, b) => b.progress.value.updates - a.progress.value.updates)) {
      await run.play('max', { seconds, updates: until });
      const { updates, seconds: spent } = run.progress.value;
      if (updates >= until) seconds = Math.min(seconds, spent);
    }
  }
}
