// Reads a user's files in a worker of their own.
import type { Sources } from '../data-source.ts';
import { onAbort, withLifetime } from '../lifetime.ts';
import { hasProblem, workerDied } from '../problems.ts';
import type ImportingService from '../services/importing.ts';
import { compileModule } from '../wasm.ts';
import { openWorker } from '../worker.ts';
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

export function openReader(files: OwnFile[], lifetime: AbortSignal, onProgress: (share: number) => void): Reader {
  const channelName = `rbm-lab-import-${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;
  const service = openWorker<typeof ImportingService>('importing', lifetime, async () => [
    await compileModule('import'),
    files,
    channelName,
  ]);
  const channel = new BroadcastChannel(channelName);
  channel.onmessage = ({ data }: MessageEvent<number>) => onProgress(data);
  onAbort(lifetime, () => channel.close());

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
  let [passesDone, done] = [0, 0];
  return withLifetime(async (lifetime) => {
    let fail: (error: unknown) => void;
    const failure = new Promise<never>((_, reject) => (fail = reject));
    const reader = openReader(files, lifetime, (share) => {
      done = Math.max(done, (passesDone + share) / 2);
      // This is called from a message, where what the caller's function throws would reach nobody.
      new Promise((resolve) => resolve(onProgress?.(done))).catch(fail);
    });
    await Promise.race([reader.preview(corrections), failure]);
    passesDone = 1;
    const set = await Promise.race([reader.finish(corrections, withGrey), failure]);
    await Promise.resolve(onProgress?.(1));
    return set;
  }, signal);
}
