// Model files and run files, for the page and the public API alike.
import type { Sources } from './data-source.ts';
import { convertModel } from './import/foreign-model.ts';
import type { ReadingHints } from './import/reading-hints.ts';
import { withLifetime } from './lifetime.ts';
import { hasProblem, problemError, workerDied } from './problems.ts';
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

/** As `readSavedFile`, but another program's model opens too. */
export async function readAnyModel(file: Blob, hints: ReadingHints): Promise<SavedFile> {
  return readSavedFile(file).catch(async (refusal: unknown) => {
    if (!hasProblem(refusal) || workerDied(refusal)) throw refusal;
    const converted = await convertModel(file, hints).catch((error: unknown) => {
      // The first refusal says what is wrong with a file of our own.
      throw hasProblem(error) && error.problem.code === 'no-model' ? refusal : error;
    });
    return readSavedFile(new Blob([converted]));
  });
}

/** The length of a set's rows. */
export function columnsOf({ training }: Sources): Promise<number> {
  return inWorker((service) => service.columnsOf(training));
}

/** A run file that opens anywhere. */
export async function withOwnData(run: Uint8Array, ownData: Sources | undefined): Promise<Uint8Array> {
  return ownData ? inWorker((service) => service.addData(run, ownData)) : run;
}

function inWorker<T>(work: (service: Service<SavedFileService>) => Promise<T>): Promise<T> {
  return withLifetime((lifetime) => work(openWorker<typeof SavedFileService>('saved-file', lifetime, () => [])));
}
