import { checkValue, resolveSettings } from '#engine';
import type { DataSummary, ModelParameters, Progress, Reading, Settings, SettingsInput } from '#engine';
import { historyUpTo } from '../engine/history.ts';
import { ignore } from '../engine/lifetime.ts';
import { readSavedFile, withOwnData } from '../engine/saved-file.ts';
import { openMeter, startTraining } from '../engine/training.ts';
import { loadEngine } from '../engine/wasm.ts';

export type TrainerOptions = SettingsInput & {
  /** A named recipe. Settings given beside it win. */
  preset?: string;
  /** A model file to train on from, or a run file to resume. Settings given beside a run are changes to it. */
  from?: Uint8Array;
};

export interface TrainOptions {
  /** How many more passes over the data to make; it may be a fraction. If `updates` is not given either, what
   * is left of a preset that has an end, and otherwise one. */
  epochs?: number;
  /** How many more updates to make. With `epochs` as well, whichever comes first. */
  updates?: number;
  /** Called about ten times a second, with the share of this call that is done, from 0 to 1. */
  onProgress?: (progress: Progress, share: number) => void;
  /** Ends the call early. It still resolves, and the trainer stays usable. */
  signal?: AbortSignal;
}

/** One run, in a worker of its own. */
export interface Trainer {
  readonly data: DataSummary;
  readonly settings: Settings;
  /** Resolves with the totals since the run began. */
  train(options?: TrainOptions): Promise<Progress>;
  /** Changes live settings from the next update on. */
  change(changes: SettingsInput): Promise<void>;
  /** KL(P₀‖Pₖ), free energies and more for the present model. Never alters the run. */
  measure(): Promise<Reading>;
  parameters(): Promise<ModelParameters>;
  /** The model as a safetensors file. */
  save(): Promise<Uint8Array>;
  /** The whole run as a safetensors file, from which `createTrainer({ from })` goes on bit for bit. */
  saveRun(): Promise<Uint8Array>;
  /** Ends the workers and frees their memory. */
  close(): void;
}

export async function createTrainer(options: TrainerOptions = {}): Promise<Trainer> {
  const lifetime = new AbortController();
  return startTrainer(options, lifetime).catch((error: unknown) => {
    lifetime.abort();
    throw error;
  });
}

async function startTrainer({ preset, from, ...input }: TrainerOptions, lifetime: AbortController): Promise<Trainer> {
  await loadEngine();
  const saved = from && (await readSavedFile(new Blob([from as BlobPart])));
  const wanted = resolveSettings({ ...input, hidden: input.hidden ?? saved?.hidden }, preset);
  const { service, data, ask, ownData } = await startTraining(saved?.run?.settings ?? wanted, lifetime.signal, {
    from: saved,
  });
  let settings = wanted;
  let history = saved?.run?.history ?? '';
  const change = async (changes: SettingsInput): Promise<void> => {
    const updates = await service.change(changes);
    settings = (await ask('schedule')).at(-1)?.settings ?? settings;
    history = historyUpTo(updates, history);
  };
  // With nothing to change, this still ends a rewound run's old future: the API only goes forwards.
  if (saved?.run) await change(preset ? wanted : input);
  const meter = openMeter(data, lifetime.signal);

  return {
    data: data.summary,
    get settings() {
      return settings;
    },
    async train({ updates, epochs, onProgress, signal } = {}) {
      const more = { updates: amount('updates', updates), examples: amount('epochs', epochs) * data.summary.rows };
      const start = await service.progress();
      if (updates === undefined && epochs === undefined) {
        if (hasEnd(preset) && settings.fadeTo > 0) more.updates = Math.max(0, settings.fadeTo - start.updates);
        else more.examples = data.summary.rows;
      }
      if (signal?.aborted) return start;
      const report = (now: Progress): void => {
        const shares = [(now.updates - start.updates) / more.updates, (now.examples - start.examples) / more.examples];
        onProgress?.(now, Math.min(1, Math.max(...shares) || 0));
      };
      // If the worker has gone, the training call below says so.
      const pause = (): void => void service.pause().catch(ignore);
      const reporting = onProgress && setInterval(() => void service.progress().then(report, ignore), 100);
      signal?.addEventListener('abort', pause);
      try {
        await service.train('max', { updates: start.updates + more.updates, examples: start.examples + more.examples });
      } finally {
        clearInterval(reporting);
        signal?.removeEventListener('abort', pause);
      }
      const end = await service.progress();
      report(end);
      return end;
    },
    change,
    measure: async () => meter.read(await service.presentCopy()),
    parameters: () => ask('parameters'),
    save: () => ask('model'),
    saveRun: async () => withOwnData(await ask('runFile', history), ownData),
    close: () => lifetime.abort(),
  };
}

/** Whether a preset is a recipe of fixed length, which ends where its rate has faded to zero. */
export function hasEnd(preset: string | undefined): boolean {
  return resolveSettings({}, preset).fadeTo > 0;
}

/** Checks how long to train. No limit is infinite. */
export function amount(name: 'updates' | 'epochs', value: number | string | undefined): number {
  if (value === undefined) return Infinity;
  return Number(checkValue(name, String(value), { kind: name === 'updates' ? 'whole' : 'number', min: 0, max: 1e9 }));
}
