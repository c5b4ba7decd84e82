import type { Platform, WorkerHandle } from '../platform.ts';
import { problemError } from '../problems.ts';
import EngineWorker from './browser-worker.ts?worker&inline';

export function startBrowserWorker(name: string, onDeath: (reason?: string) => void): WorkerHandle {
  const worker = new EngineWorker({ name });
  worker.addEventListener('error', (event) => onDeath(event.message || undefined));
  return { endpoint: worker, setBusy: () => undefined, terminate: () => worker.terminate() };
}

export function browserPlatform(assets: URL): Platform {
  return {
    startWorker: startBrowserWorker,
    async readAsset(name) {
      const failed = ({ message }: Error): never => {
        throw problemError({ code: 'download-failed', name, reason: message, detail: 'network' });
      };
      const response = await fetch(new URL(`${name}?v=${ASSET_VERSION}`, assets)).catch(failed);
      if (!response.ok) throw problemError({ code: 'download-failed', name, reason: `HTTP ${response.status}` });
      return new Uint8Array(await response.arrayBuffer().catch(failed));
    },
  };
}
