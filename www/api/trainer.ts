import { checkValue, presetLayers, resolveSettings, settingSpecs } from '#engine';
import type { DataSummary, ModelParameters, Progress, Reading, Settings, SettingsInput } from '#engine';
import type { Health } from '../engine/health.ts';
import { ignore } from '../engine/lifetime.ts';
import { problemError } from '../engine/problems.ts';
import { withFittingPrecision } from '../engine/schedule.ts';
import { loadEngine } from '../engine/wasm.ts';
import { bytesOfModel, checkObject, checkOptions } from './arguments.ts';
import { Layer } from './layer.ts';
import { definedIn, openWithData } from './subject.ts';

export type TrainerOptions = SettingsInput & {
  /** A named recipe. Settings given beside it win. */
  preset?: string;
  /** A model file to train on from, or a run file to resume. Settings given beside a run are changes to it. */
  from?: Uint8Array;
  /** A model file to freeze, and to train a new layer on. Any label units move up to that layer. */
  on?: Uint8Array;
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
  /** Resolves with the totals since the layer began. With a recipe of several layers, it trains each that is left in
   * turn. A call waits for any earlier one to end. */
  train(options?: TrainOptions): Promise<Progress>;
  /** Changes live settings from the next update on. */
  change(changes: SettingsInput): Promise<void>;
  /** KL(P₀‖Pₖ), free energies and more for the present model. Never alters the run. */
  measure(): Promise<Reading>;
  /** The log-likelihood beside that of independent pixels, any signs of trouble, and the settings to try instead. */
  health(): Promise<Health>;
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

async function startTrainer(options: TrainerOptions, lifetime: AbortController): Promise<Trainer> {
  const { preset, from, on, reading, ...given } = options;
  await loadEngine();
  if (from && on) throw problemError({ code: 'from-and-on' });
  const file = from ?? on;
  const blob = file && new Blob([file instanceof Blob ? file : bytesOfModel(from ? 'from' : 'on', file)]);
  const opened = blob && (await openWithData(blob, reading, given, resolveSettings({}, preset)));
  const [saved, below] = from ? [opened?.saved] : [undefined, opened?.saved];
  // A run that is resumed has its data already, and whatever is given beside it is a change.
  const [input, sources] = opened && !saved?.run ? [opened.input, await opened.loadData()] : [given];

  // A recipe of several layers goes on from those that the file has.
  const recipe = preset ? presetLayers(preset) : [resolveSettings({})];
  const [first, ...toCome] = recipe.slice(
    Math.min(recipe.length - 1, saved ? saved.layers - 1 : (below?.layers ?? 0)),
  ) as [Settings, ...Settings[]];
  const askedOf = (usual: Settings): SettingsInput =>
    withFittingPrecision(
      usual,
      definedIn(toCome.length > 0 ? { ...input, labelUnits: undefined, recognition: undefined } : input),
    );
  const ofFile = { hidden: saved?.hidden, labelUnits: (saved ?? below)?.classes.length ? true : undefined };
  const wanted = resolveSettings({ ...first, ...definedIn(ofFile), ...askedOf(first) });
  let layer = await Layer.start(wanted, { from: saved, on: below?.bytes, sources }, lifetime.signal);
  // With nothing to change, this still ends a rewound run's old future: the API only goes forwards.
  if (saved?.run)
    await layer.change({ ...(preset && changesMadeBy(first)), ...askedOf(preset ? first : saved.run.settings) });

  const trainLayer = async (options: TrainOptions): Promise<Progress> => {
    const [{ updates, epochs }, { service, data }, { fadeTo }] = [options, layer.training, layer.settings];
    const more = { updates: amount('updates', updates), examples: amount('epochs', epochs) * data.summary.rows };
    const start = await service.progress();
    if (updates === undefined && epochs === undefined) {
      if (hasEnd(preset) && fadeTo > 0) more.updates = Math.max(0, fadeTo - start.updates);
      else more.examples = data.summary.rows;
    }
    return options.signal?.aborted ? start : layer.trainFurther(start, more, options);
  };
  const train = async (options: TrainOptions): Promise<Progress> => {
    checkOptions('train', options, ['epochs', 'updates', 'onProgress', 'signal']);
    const layers = 1 + toCome.length;
    for (let done = 0; ; done++) {
      const onProgress = (now: Progress, share: number): void => options.onProgress?.(now, (done + share) / layers);
      const progress = await trainLayer({ ...options, onProgress: options.onProgress && onProgress });
      const next = options.signal?.aborted || options.updates === 0 ? undefined : toCome.shift();
      if (!next) return progress;
      const [lower, { data, binarize, digits, rows }] = [layer, layer.settings];
      const foundation = { on: await lower.training.ask('model'), sources: lower.training.ownData };
      layer = await Layer.start(
        resolveSettings({ ...next, ...askedOf(next), data, binarize, digits, rows }),
        foundation,
        lifetime.signal,
      );
      lower.close();
    }
  };
  let isPrecisionChosen = input.precision !== undefined;
  let lastTurn: Promise<unknown> = Promise.resolve();

  return {
    get data() {
      return layer.training.data.summary;
    },
    get settings() {
      return layer.settings;
    },
    train(options = {}) {
      const turn = lastTurn.then(() => train(options));
      lastTurn = turn.catch(ignore);
      return turn;
    },
    async change(changes) {
      checkObject('change', changes);
      await layer.change(isPrecisionChosen ? changes : withFittingPrecision(layer.settings, changes));
      isPrecisionChosen ||= changes.precision !== undefined;
    },
    measure: async () => layer.meter.read(await layer.training.service.presentCopy()),
    health: () => layer.health(),
    parameters: () => layer.training.ask('parameters'),
    save: () => layer.training.ask('model'),
    saveRun: () => layer.runFile(),
    close: () => lifetime.abort(),
  };
}

/** To a resumed run, a preset gives its live settings, and only those fixed ones that it has an opinion on. */
function changesMadeBy(recipe: Settings): SettingsInput {
  const usual = resolveSettings({});
  const given = settingSpecs().filter(({ name, live }) => live || (name !== 'hidden' && recipe[name] !== usual[name]));
  return Object.fromEntries(given.map(({ name }) => [name, recipe[name]]));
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
