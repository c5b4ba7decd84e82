import type { Platform, WorkerHandle } from '../platform.ts';
import { problemError } from '../problems.ts';
import EngineWorker from './browser-worker.ts?worker&inline';

export function startBrowserWorker(name: string, onDeath: (reason: string) => void): WorkerHandle {
  const worker = new EngineWorker({ name });
  worker.addEventListener('error', (event) => onDeath(event.message || 'it could not start'));
  return { endpoint: worker, setBusy: () => undefined, terminate: () => worker.terminate() };
}

export function browserPlatform(assets: URL): Platform {
  return {
    startWorker: startBrowserWorker,
    async readAsset(name) {
      try {
        const response = await fetch(new URL(`${name}?v=${ASSET_VERSION}`, assets));
        if (!response.ok) throw new Error(`HTTP ${response.status}`);
        return new Uint8Array(await response.arrayBuffer());
      } catch (error) {
        throw problemError({ code: 'download-failed', name, reason: (error as Error).message });
      }
    },
  };
}
