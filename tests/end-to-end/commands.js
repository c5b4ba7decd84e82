// Runs the built command line.
import { spawn, spawnSync } from 'node:child_process';

const BIN = new URL('../../bin/rbm-lab.js', import.meta.url).pathname;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/**
 * Runs a command inside the test's own process, where the engine is compiled already, and gives its `status`, `stdout`
 * and `stderr`. Await each before the next, since they share the process's streams.
 */
export async function command(...args) {
  const { main } = await import('../../dist/api/cli.js');
  const said = { stdout: '', stderr: '' };
  const writers = Object.keys(said).map((name) => [name, process[name].write]);
  const listeners = SIGNALS.map((name) => [name, process.listeners(name)]);
  for (const [name] of writers) process[name].write = (text) => ((said[name] += Buffer.from(text)), true);
  try {
    const failure = await main(args);
    return { status: failure ?? process.exitCode ?? 0, ...said };
  } finally {
    process.exitCode = undefined;
    for (const [name, write] of writers) process[name].write = write;
    for (const [name, before] of listeners) {
      for (const listener of process.listeners(name)) if (!before.includes(listener)) process.off(name, listener);
    }
  }
}

/** Runs a command to its end in a process of its own, as a shell does. */
export function cli(...args) {
  return spawnSync(process.execPath, [BIN, ...args], { encoding: 'utf8', maxBuffer: 1 << 28 });
}

/** Starts a command in a process of its own, and leaves it running. */
export function startCli(...args) {
  return spawn(process.execPath, [BIN, ...args]);
}
