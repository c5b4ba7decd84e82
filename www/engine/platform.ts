import type { Endpoint } from 'comlink';

export interface WorkerHandle {
  endpoint: Endpoint;
  /** In Node, only a worker with work in hand keeps the program alive. */
  setBusy(busy: boolean): void;
  terminate(): void;
}

/** What differs between a page and Node. Each entry point chooses one before anything else runs. */
export interface Platform {
  /** How many threads can work at once. */
  cores: number;
  /** A file under dist/assets, as it is stored. */
  readAsset(name: string): Promise<Uint8Array<ArrayBuffer>>;
  /** `name` is the service's, by which a debugger or a test tells the workers apart. One that cannot start has no reason. */
  startWorker(name: string, onDeath: (reason?: string) => void): WorkerHandle;
}

let chosen: Platform | undefined;

export function choosePlatform(choice: Platform): void {
  chosen = choice;
}

export function platform(): Platform {
  if (!chosen) throw new Error('no platform has been chosen');
  return chosen;
}
