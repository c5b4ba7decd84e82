// Reads a user's files in a worker of their own.
import { startService } from '../bridge.ts';
import type { Sources } from '../data-source.ts';
import { hasProblem, workerDied } from '../problems.ts';
import type ImportingService from '../services/importing.ts';
import { compileModule } from '../wasm.ts';
import type { Corrections } from './corrections.ts';
import type { DataPreview, ImportedData, LabelClass, Understanding } from './module.ts';
import type { OwnFile } from './own-file.ts';

export interface OwnSet {
  sources: Sources;
  understanding: Understanding;
  classes: LabelClass[];
}

export interface Reader {
  preview(corrections: Corrections): Promise<DataPreview>;
  finish(corrections: Corrections, withGrey: boolean): Promise<OwnSet>;
}

export interface ReadOptions {
  corrections?: Corrections;
  withGrey?: boolean;
  onProgress?: (share: number) => void;
  signal?: AbortSignal;
}

/** The worker lives until `signal` aborts, which also rejects any call in hand. */
export async function openReader(
  files: OwnFile[],
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Reader> {
  const channelName = `rbm-lab-import-${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;
  const module = await compileModule('import');
  const service = await startService<typeof ImportingService>('importing', module, files, channelName);
  const channel = new BroadcastChannel(channelName);
  channel.onmessage = ({ data }: MessageEvent<number>) => onProgress(data);
  const close = (): void => {
    service.stop();
    channel.close();
  };
  if (signal.aborted) close();
  signal.addEventListener('abort', close);

  return {
    preview: service.preview,
    async finish(corrections, withGrey) {
      const training = await service.finish(corrections, withGrey);
      const { understanding, classes, packed } = training;
      const { testPart: part, threshold } = understanding;
      // A test part that cannot be read is no reason to refuse the training part. `describe` says that it is unused.
      const unusable = (error: unknown): undefined => {
        if (!hasProblem(error) || workerDied(error)) throw error;
      };
      const test = part
        ? await service.finish({ ...corrections, part, threshold }, withGrey).catch(unusable)
        : undefined;
      const heldOut = test && canHoldOut(test, training) ? { packed: test.packed } : undefined;
      return { sources: { training: { packed }, heldOut }, understanding, classes };
    },
  };
}

function canHoldOut(test: ImportedData, training: ImportedData): boolean {
  const names = new Map(training.classes.map(({ number, name }) => [number, name]));
  const sameClasses = test.classes.length > 0 && test.classes.every(({ number, name }) => names.get(number) === name);
  return test.understanding.units === training.understanding.units && (sameClasses || names.size === 0);
}

/** Both passes in one go, for callers that show no preview. */
export async function readFiles(files: OwnFile[], options: ReadOptions): Promise<OwnSet> {
  const { corrections = {}, withGrey = true, onProgress, signal } = options;
  signal?.throwIfAborted();
  const life = new AbortController();
  const end = (): void => life.abort();
  signal?.addEventListener('abort', end);
  let [passesDone, done] = [0, 0];
  try {
    const reader = await openReader(files, life.signal, (share) => {
      done = Math.max(done, (passesDone + share) / 2);
      onProgress?.(done);
    });
    await reader.preview(corrections);
    passesDone = 1;
    const set = await reader.finish(corrections, withGrey);
    onProgress?.(1);
    return set;
  } finally {
    signal?.removeEventListener('abort', end);
    end();
  }
}
