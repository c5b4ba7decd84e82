import { checkValue, resolveSettings } from '#engine';
import type { DataSummary, ModelParameters, Progress, Reading, Settings, SettingsInput } from '#engine';
import { startMeasuring, startTraining } from '../engine/training.ts';
import { loadEngine } from '../engine/wasm.ts';

export type TrainerOptions = SettingsInput & {
  /** A named recipe. Settings given beside it win. */
  preset?: string;
};

export interface TrainOptions {
  /** How many more passes over the data to make; it may be a fraction. One, if `updates` is not given either. */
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
  /** Resolves with the totals since the trainer was made. */
  train(options?: TrainOptions): Promise<Progress>;
  /** Changes live settings from the next update on. */
  change(changes: SettingsInput): Promise<void>;
  /** KL(P₀‖Pₖ), free energies and more for the present model. Never alters the run. */
  measure(): Promise<Reading>;
  parameters(): Promise<ModelParameters>;
  /** The model as a safetensors file. */
  save(): Promise<Uint8Array>;
  /** Ends the workers and frees their memory. */
  close(): void;
}

export async function createTrainer({ preset, ...input }: TrainerOptions = {}): Promise<Trainer> {
  await loadEngine();
  let settings = resolveSettings(input, preset);
  const { service, data, ask } = await startTraining(settings, false);
  let measuring: ReturnType<typeof startMeasuring> | undefined;

  return {
    data: data.summary,
    get settings() {
      return settings;
    },
    async train({ updates, epochs = updates === undefined ? 1 : undefined, onProgress, signal } = {}) {
      const more = { updates: amount('updates', updates), examples: amount('epochs', epochs) * data.summary.rows };
      const start = await service.progress();
      if (signal?.aborted) return start;
      const report = (now: Progress): void => {
        const shares = [(now.updates - start.updates) / more.updates, (now.examples - start.examples) / more.examples];
        onProgress?.(now, Math.min(1, Math.max(...shares) || 0));
      };
      // If the worker has gone, the training call below says so.
      const ignore = (): void => undefined;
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
    async change(changes) {
      await service.change(changes);
      settings = (await ask('schedule')).at(-1)?.settings ?? settings;
    },
    async measure() {
      const specimen = await service.presentSpecimen();
      return (await (measuring ??= startMeasuring(data))).read(specimen);
    },
    parameters: () => ask('parameters'),
    save: () => ask('model'),
    close() {
      service.stop();
      void measuring?.then((started) => started.stop());
    },
  };
}

/** Checks how long to train. No limit is infinite. */
export function amount(name: 'updates' | 'epochs', value: number | string | undefined): number {
  if (value === undefined) return Infinity;
  return Number(checkValue(name, String(value), { kind: name === 'updates' ? 'whole' : 'number', min: 0, max: 1e9 }));
}
