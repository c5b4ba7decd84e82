import { checkValue, resolveSettings, settingSpecs } from '#engine';
import type { DataSummary, ModelParameters, Progress, Reading, Settings, SettingsInput } from '#engine';
import { loadSources } from '../engine/datasets.ts';
import { historyUpTo } from '../engine/history.ts';
import { ignore } from '../engine/lifetime.ts';
import { columnsOf, readAnyModel, withOwnData } from '../engine/saved-file.ts';
import { openMeter, startTraining, type Training } from '../engine/training.ts';
import { loadEngine } from '../engine/wasm.ts';
import { bytesOfModel, checkObject, checkOptions } from './arguments.ts';

export type TrainerOptions = SettingsInput & {
  /** A named recipe. Settings given beside it win. */
  preset?: string;
  /** A model file to train on from, or a run file to resume. Settings given beside a run are changes to it. */
  from?: Uint8Array;
  /** Which way to take another program's model, where an error has listed several. */
  reading?: number | string;
};

export interface TrainOptions {
  /** How many more passes over the data to make; it may be a fraction. If `updates` is not given either, what
   * is left of a preset that has an end, and otherwise one. */
  epochs?: number;
  /** How many more updates to make. With `epochs` as well, whichever comes first. */
  updates?: number;
  /** Called about ten times a second, with the share of this call that is done, from 0 to 1. If it throws, training
   * stops and the call rejects with that error. */
  onProgress?: (progress: Progress, share: number) => void;
  /** Ends the call early. It still resolves, and the trainer stays usable. */
  signal?: AbortSignal;
}

/** One run, in a worker of its own. */
export interface Trainer {
  readonly data: DataSummary;
  readonly settings: Settings;
  /** Resolves with the totals since the run began. A call waits for any earlier one to end. */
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
  checkObject('createTrainer', options);
  const lifetime = new AbortController();
  return startTrainer(options, lifetime).catch((error: unknown) => {
    lifetime.abort();
    throw error;
  });
}

async function startTrainer(
  { preset, from, reading, ...input }: TrainerOptions,
  lifetime: AbortController,
): Promise<Trainer> {
  await loadEngine();
  const columns = async (): Promise<number> => columnsOf(await loadSources(resolveSettings(input, preset)));
  const file = from && new Blob([from instanceof Blob ? from : bytesOfModel('from', from)]);
  const saved = file && (await readAnyModel(file, { reading, columns }));
  const wanted = resolveSettings({ ...input, hidden: input.hidden ?? saved?.hidden }, preset);
  const { service, data, ask, ownData } = await startTraining(saved?.run?.settings ?? wanted, lifetime.signal, {
    from: saved,
  });
  let settings = wanted;
  let history = saved?.run?.history ?? '';
  const change = async (changes: SettingsInput): Promise<void> => {
    checkObject('change', changes);
    const updates = await service.change(changes);
    settings = (await ask('schedule')).at(-1)?.settings ?? settings;
    history = historyUpTo(updates, history);
  };
  // With nothing to change, this still ends a rewound run's old future: the API only goes forwards.
  if (saved?.run) await change(preset ? { ...changesMadeBy(preset), ...definedIn(input) } : input);
  const meter = openMeter(data, lifetime.signal);

  const train = async (options: TrainOptions): Promise<Progress> => {
    checkOptions('train', options, ['epochs', 'updates', 'onProgress', 'signal']);
    const { updates, epochs } = options;
    const more = { updates: amount('updates', updates), examples: amount('epochs', epochs) * data.summary.rows };
    const start = await service.progress();
    if (updates === undefined && epochs === undefined) {
      if (hasEnd(preset) && settings.fadeTo > 0) more.updates = Math.max(0, settings.fadeTo - start.updates);
      else more.examples = data.summary.rows;
    }
    return options.signal?.aborted ? start : trainFurther(service, start, more, options);
  };
  let lastTurn: Promise<unknown> = Promise.resolve();

  return {
    data: data.summary,
    get settings() {
      return settings;
    },
    train(options = {}) {
      const turn = lastTurn.then(() => train(options));
      lastTurn = turn.catch(ignore);
      return turn;
    },
    change,
    measure: async () => meter.read(await service.presentCopy()),
    parameters: () => ask('parameters'),
    save: () => ask('model'),
    saveRun: async () => withOwnData(await ask('runFile', history), ownData),
    close: () => lifetime.abort(),
  };
}

async function trainFurther(
  service: Training['service'],
  start: Progress,
  more: { updates: number; examples: number },
  { onProgress, signal }: TrainOptions,
): Promise<Progress> {
  // If the worker has gone, the training call below says so.
  const pause = (): void => void service.pause().catch(ignore);
  const failures: unknown[] = [];
  let isOver = false;
  const report = async (now: Progress): Promise<void> => {
    const shares = [(now.updates - start.updates) / more.updates, (now.examples - start.examples) / more.examples];
    try {
      if (failures.length === 0) await Promise.resolve(onProgress?.(now, Math.min(1, Math.max(...shares) || 0)));
    } catch (error) {
      failures.push(error);
      if (!isOver) pause();
    }
  };
  const reporting = onProgress && setInterval(() => void service.progress().then(report, ignore), 100);
  signal?.addEventListener('abort', pause);
  try {
    await service.train('max', { updates: start.updates + more.updates, examples: start.examples + more.examples });
  } finally {
    isOver = true;
    clearInterval(reporting);
    signal?.removeEventListener('abort', pause);
  }
  const end = await service.progress();
  await report(end);
  if (failures.length > 0) throw failures[0];
  return end;
}

/** To a resumed run, a preset gives its live settings, and only those fixed ones that it has an opinion on. */
function changesMadeBy(preset: string): SettingsInput {
  const [usual, recipe] = [resolveSettings({}), resolveSettings({}, preset)];
  const given = settingSpecs().filter(({ name, live }) => live || (name !== 'hidden' && recipe[name] !== usual[name]));
  return Object.fromEntries(given.map(({ name }) => [name, recipe[name]]));
}

function definedIn(input: SettingsInput): SettingsInput {
  return Object.fromEntries(Object.entries(input).filter(([, value]) => value !== undefined));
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
