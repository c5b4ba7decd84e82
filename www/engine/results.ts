// Follows a slow measurement in its worker, and spreads its annealing over the other cores.
import { ignore, lifetimeWithin } from './lifetime.ts';
import { sleep } from './pace.ts';
import type AnnealingService from './services/annealing.ts';
import type { Help, Slice } from './slices.ts';
import { compileModule } from './wasm.ts';
import { openWorker, type Service } from './worker.ts';

/** Starting a worker takes about as long as this many steps of one run. */
const STEPS_WORTH_A_WORKER = 40_000;
/** While only the helpers work, `isEnough` is still asked this often. */
const WAIT_MILLISECONDS = 100;

export interface Watching {
  /** Called about ten times a second, with the share that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
  /** Cancels the work, and the call rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface Following extends Watching {
  /** How many threads may work on it now. Its numbers are the same for any. */
  cores?: () => number;
  /** May hold back each slice of the work until a core is free. */
  inTurn?: <T>(slice: () => Promise<T>) => Promise<T>;
  /** Asked after each slice, and ends the work early. */
  isEnough?: () => boolean;
}

/** Each result in turn, of a measurement of `model`. No work is done while the reader holds one. */
export async function* resultsOf<T>(
  advance: (help: Help) => Promise<Slice>,
  model: Uint8Array,
  { cores = () => 1, inTurn = (slice) => slice(), isEnough, onProgress, signal }: Following,
): AsyncGenerator<T> {
  const life = lifetimeWithin(signal);
  const [resting, busy] = [[] as Service<AnnealingService>[], new Set<Promise<void>>()];
  const done: unknown[] = [];
  const anneal = async (lent: unknown): Promise<void> => {
    const helper =
      resting.pop() ??
      openWorker<typeof AnnealingService>('annealing', life.signal, async () => [await compileModule('extras'), model]);
    await helper.begin(lent);
    let runs: unknown;
    while (!runs) runs = await inTurn(helper.advance);
    done.push(runs);
    resting.push(helper);
  };
  // It is put together only once the slice has its turn, since more may have come back by then.
  const help = (): Help => ({
    idle: cores() - 1 - busy.size,
    leastSteps: resting.length + busy.size > 0 ? 0 : STEPS_WORTH_A_WORKER,
    done: done.splice(0),
  });
  try {
    for (let isDone = false; !isDone && !isEnough?.();) {
      const slice = await inTurn(() => advance(help()));
      for (const lent of slice.lent) {
        // One that fails stays in the set, and the wait below then throws its error.
        const work: Promise<void> = anneal(lent).then(() => void busy.delete(work));
        busy.add(work);
        work.catch(ignore);
      }
      await Promise.resolve(onProgress?.(slice.share));
      if (slice.found !== undefined) yield slice.found as T;
      if (slice.isWaiting && done.length === 0) await Promise.race([...busy, sleep(WAIT_MILLISECONDS)]);
      signal?.throwIfAborted();
      isDone = slice.isDone;
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    life.abort();
  }
}

/** The last of them, which is nothing if the work was ended before the first. */
export async function lastOf<T>(results: AsyncIterable<T>, onEach?: (result: T) => unknown): Promise<T | undefined> {
  let last: T | undefined;
  for await (last of results) await onEach?.(last);
  return last;
}
