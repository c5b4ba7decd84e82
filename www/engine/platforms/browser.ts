import type { Platform, WorkerHandle } from '../platform.ts';
import { problemError } from '../problems.ts';
import EngineWorker from './browser-worker.ts?worker&inline';

export function startBrowserWorker(name: string, onDeath: (reason?: string) => void): WorkerHandle {
  const worker = new EngineWorker({ name });
  worker.addEventListener('error', (event) => onDeath(event.message || undefined));
  return { endpoint: worker, setBusy: () => undefined, terminate: () => worker.terminate() };
}

/** Hands each piece of a body to `onPiece` as it arrives. */
function watched(response: Response, onPiece: (piece: Uint8Array) => void): Response {
  const watcher = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, onward) {
      onPiece(piece);
      onward.enqueue(piece);
    },
  });
  return new Response(response.body?.pipeThrough(watcher));
}

export function browserPlatform(assets: URL, onPiece?: (name: string, piece: Uint8Array) => void): Platform {
  return {
    // eslint-disable-next-line no-restricted-globals -- a worker has this too
    cores: navigator.hardwareConcurrency,
    startWorker: startBrowserWorker,
    async readAsset(name) {
      const failed = ({ message }: Error): never => {
        throw problemError({ code: 'download-failed', name, reason: message, detail: 'network' });
      };
      const response = await fetch(new URL(`${name}?v=${ASSET_VERSION}`, assets)).catch(failed);
      if (!response.ok) throw problemError({ code: 'download-failed', name, reason: `HTTP ${response.status}` });
      const arriving = onPiece ? watched(response, (piece) => onPiece(name, piece)) : response;
      return new Uint8Array(await arriving.arrayBuffer().catch(failed));
    },
  };
}
