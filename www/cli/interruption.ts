import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

let isCaught = false;

/**
 * From now on, Ctrl-C, `kill` and a closed terminal abort the returned signal in place of ending the process, and set
 * the exit status that a shell expects. Repeats are ignored, because npm passes on a Ctrl-C that has arrived already.
 */
export function catchInterruption(): AbortSignal {
  const interruption = new AbortController();
  isCaught = true;
  for (const name of SIGNALS) {
    process.on(name, () => {
      process.exitCode ??= 128 + constants.signals[name];
      interruption.abort();
    });
  }
  return interruption.signal;
}

/** Runs `cleanUp` when `work` ends, even if a signal or an exit ends the whole process first. */
export async function withCleanUp<T>(work: () => Promise<T>, cleanUp: () => void): Promise<T> {
  const exit = (name: NodeJS.Signals): void => void (isCaught || process.exit(128 + constants.signals[name]));
  process.on('exit', cleanUp);
  for (const name of SIGNALS) process.on(name, exit);
  try {
    return await work();
  } finally {
    cleanUp();
    process.off('exit', cleanUp);
    for (const name of SIGNALS) process.off(name, exit);
  }
}
