import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * From now on, Ctrl-C, `kill` and a closed terminal abort the returned signal in place of ending the process, and set
 * the exit status that a shell expects. Repeats are ignored, because npm passes on a Ctrl-C that has arrived already.
 */
export function catchInterruption(): AbortSignal {
  const interruption = new AbortController();
  for (const name of SIGNALS) {
    process.on(name, () => {
      process.exitCode ??= 128 + constants.signals[name];
      interruption.abort();
    });
  }
  return interruption.signal;
}
