import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import type { Platform } from '../platform.ts';

/** Every Node bundle is built into dist/api. */
export const DIST = new URL(/* @vite-ignore */ '../', import.meta.url);

export const nodePlatform: Platform = {
  cores: availableParallelism(),
  readAsset: (name) => readFile(new URL(`assets/${name}`, DIST)),
  startWorker(name, onDeath) {
    // Flags such as --input-type belong to the user's program, and would stop a worker from starting.
    const worker = new Worker(new URL('api/worker.js', DIST), { name, execArgv: [] });
    worker.on('error', (error) => onDeath(error.message));
    worker.on('exit', (status) => onDeath(`exit status ${status}`));
    return {
      endpoint: nodeEndpoint(worker),
      setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    };
  },
};
