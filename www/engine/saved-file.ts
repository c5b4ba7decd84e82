// Model files and run files, for the page and the public API alike.
import type { Sources } from './data-source.ts';
import { withLifetime } from './lifetime.ts';
import { problemError } from './problems.ts';
import type { default as SavedFileService, SavedFile } from './services/saved-file.ts';
import { openWorker, type Service } from './worker.ts';

export type { SavedFile };

/** A safetensors file starts with its header's length in eight bytes, and then that header, which is JSON. */
export async function isSavedFile(file: Blob): Promise<boolean> {
  const start = new DataView(await file.slice(0, 9).arrayBuffer());
  return start.byteLength === 9 && start.getUint32(4) === 0 && start.getUint8(8) === '{'.charCodeAt(0);
}

export async function readSavedFile(file: Blob): Promise<SavedFile> {
  if (!(await isSavedFile(file))) throw problemError({ code: 'not-safetensors' });
  return inWorker((service) => service.read(file));
}

/** A run file that opens anywhere. */
export async function withOwnData(run: Uint8Array, ownData: Sources | undefined): Promise<Uint8Array> {
  return ownData ? inWorker((service) => service.addData(run, ownData)) : run;
}

function inWorker<T>(work: (service: Service<SavedFileService>) => Promise<T>): Promise<T> {
  return withLifetime((lifetime) => work(openWorker<typeof SavedFileService>('saved-file', lifetime, () => [])));
}
