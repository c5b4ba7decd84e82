// Reads a user's files in a worker of their own.
import type { Sources } from '../data-source.ts';
import { onAbort, withLifetime } from '../lifetime.ts';
import type ImportingService from '../services/importing.ts';
import { compileModule } from '../wasm.ts';
import { openWorker } from '../worker.ts';
import { parseConversion } from './conversion.ts';
import type { Corrections } from './corrections.ts';
import type { DataPreview, LabelClass, Understanding } from './module.ts';
import type { OwnFile } from './own-file.ts';

export interface OwnSet {
  sources: Sources;
  understanding: Understanding;
  classes: LabelClass[];
  /** What it was read from, so that it can be read again for a model. */
  files: OwnFile[];
  corrections: Corrections;
}

export interface Reader {
  /** Rejects if the files hold nothing that could be data. */
  parts(): Promise<string[]>;
  preview(corrections: Corrections): Promise<DataPreview>;
  finish(corrections: Corrections, withGrey: boolean): Promise<OwnSet>;
}

export interface ReadOptions {
  corrections?: Corrections;
  /** That of the model which the files are meant for. */
  conversion?: string | undefined;
  withGrey?: boolean;
  onProgress?: (share: number) => void;
  signal?: AbortSignal;
}

export function openReader(
  files: OwnFile[],
  lifetime: AbortSignal,
  onProgress: (share: number) => void,
  conversion?: string,
): Reader {
  const channelName = `rbm-lab-import-${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;
  const service = openWorker<typeof ImportingService>('importing', lifetime, async () => [
    await compileModule('import'),
    files,
    parseConversion(conversion),
    channelName,
  ]);
  const channel = new BroadcastChannel(channelName);
  channel.onmessage = ({ data }: MessageEvent<number>) => onProgress(data);
  onAbort(lifetime, () => channel.close());

  return {
    parts: service.parts,
    preview: service.preview,
    async finish(corrections, withGrey) {
      const { understanding, classes, packed, heldOut } = await service.finish(corrections, withGrey);
      const sources = {
        training: { packed },
        heldOut: heldOut.length > 0 ? { packed: heldOut } : undefined,
        conversion: JSON.stringify(understanding.conversion),
      };
      return { sources, understanding, classes, files, corrections };
    },
  };
}

/** Both passes in one go, for callers that show no preview. */
export async function readFiles(files: OwnFile[], options: ReadOptions): Promise<OwnSet> {
  const { corrections = {}, conversion, withGrey = true, onProgress, signal } = options;
  signal?.throwIfAborted();
  let [passesDone, done] = [0, 0];
  return withLifetime(async (lifetime) => {
    let fail: (error: unknown) => void;
    const failure = new Promise<never>((_, reject) => (fail = reject));
    const report = (share: number): void => {
      done = Math.max(done, (passesDone + share) / 2);
      // This is called from a message, where what the caller's function throws would reach nobody.
      new Promise((resolve) => resolve(onProgress?.(done))).catch(fail);
    };
    const reader = openReader(files, lifetime, report, conversion);
    await Promise.race([reader.preview(corrections), failure]);
    passesDone = 1;
    const set = await Promise.race([reader.finish(corrections, withGrey), failure]);
    await Promise.resolve(onProgress?.(1));
    return set;
  }, signal);
}
