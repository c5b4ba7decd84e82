// Runs the real services and the real engine on the test's own thread, behind real message channels.
import { setMaxListeners } from 'node:events';
import { readFile } from 'node:fs/promises';
import { expose } from 'comlink';
import { beforeAll } from 'vitest';
import { Host } from '../../www/engine/host.ts';
import { choosePlatform } from '../../www/engine/platform.ts';
import { loadEngine } from '../../www/engine/wasm.ts';

/** Every worker that is alive: its `name`, the `calls` that it has had, and `kill()`. */
export const workers = (globalThis.testWorkers ??= new Set());

export const workersNamed = (wanted) => [...workers].filter(({ name }) => name === wanted);

function startWorker(name, onDeath) {
  const [{ port1, port2 }, host] = [new MessageChannel(), new Host()];
  const terminate = () => {
    // A thread that is ended stops training. This one has to be told.
    if (name === 'training') void host.call('pause', []);
    workers.delete(worker);
    port1.close();
  };
  const worker = { name, calls: [], kill: () => onDeath('killed') };
  const call = (method, args) => {
    worker.calls.push(method);
    return host.call(method, args);
  };
  expose({ open: (...args) => host.open(...args), call }, port2);
  workers.add(worker);
  return { endpoint: port1, setBusy() {}, terminate };
}

beforeAll(async () => {
  // Node takes more than ten listeners on one lifetime for a leak.
  setMaxListeners(100);
  choosePlatform({ cores: 2, startWorker, readAsset: (name) => readFile(`build/assets/${name}`) });
  await loadEngine();
});
