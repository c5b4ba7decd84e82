import { checkValue, resolveSettings } from '#engine';
import type { DataSummary, ModelParameters, Progress, Reading, Settings, SettingsInput } from '#engine';
import { Controller } from '../engine/controller.ts';
import { healthOf, type Health } from '../engine/health.ts';
import type { Length } from '../engine/history.ts';
import { ignore } from '../engine/lifetime.ts';
import { planOfRecipe, type Plan } from '../engine/plan.ts';
import { problemError } from '../engine/problems.ts';
import { withOwnData } from '../engine/saved-file.ts';
import { settingsAfter } from '../engine/schedule.ts';
import { loadEngine } from '../engine/wasm.ts';
import { bytesOfModel, checkObject, checkOptions } from './arguments.ts';
import { openWithData } from './subject.ts';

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
  return (await startTrainer(options)).trainer;
}

/** The same, with the controller behind it, from which a command learns what is left to do. */
export async function startTrainer(options: TrainerOptions): Promise<{ trainer: Trainer; controller: Controller }> {
  checkObject('createTrainer', options);
  const lifetime = new AbortController();
  try {
    const controller = await Controller.start(await planOf(options), lifetime.signal);
    return { trainer: trainerOver(controller, lifetime), controller };
  } catch (error) {
    lifetime.abort();
    throw error;
  }
}

async function planOf({ preset, from, on, reading, ...given }: TrainerOptions): Promise<Plan> {
  await loadEngine();
  if (from && on) throw problemError({ code: 'from-and-on' });
  const [role, file] = from ? (['from', from] as const) : (['on', on] as const);
  if (!file) return planOfRecipe(preset || undefined, given);
  const blob = new Blob([file instanceof Blob ? file : bytesOfModel(role, file)]);
  const { saved, input, loadData } = await openWithData(blob, reading, given, resolveSettings({}, preset));
  // A run that is resumed has its data already, and whatever is given beside it is a change.
  if (from && saved.run) return planOfRecipe(preset || undefined, given, { from: saved });
  return { ...planOfRecipe(preset || undefined, input, { [role]: saved }), sources: await loadData() };
}

function trainerOver(controller: Controller, lifetime: AbortController): Trainer {
  let lastTurn: Promise<unknown> = Promise.resolve();
  return {
    get data() {
      return controller.training.data.summary;
    },
    get settings() {
      return settingsAfter(controller.schedule, Infinity);
    },
    train(options = {}) {
      const turn = lastTurn.then(() => {
        checkOptions('train', options, ['epochs', 'updates', 'onProgress', 'signal']);
        return controller.train(lengthIn(options), options);
      });
      lastTurn = turn.catch(ignore);
      return turn;
    },
    async change(changes) {
      checkObject('change', changes);
      await controller.change(changes);
    },
    measure: async () => controller.training.meter.read(await controller.training.service.presentCopy()),
    health: () => healthOf(controller, lifetime.signal),
    parameters: () => controller.ask('parameters'),
    save: () => controller.ask('model'),
    saveRun: async () => withOwnData(await controller.runFile(), controller.training.ownData),
    close: () => lifetime.abort(),
  };
}

/** Checks how long to train. */
export function lengthIn(given: { updates?: number | string; epochs?: number | string }): Length {
  const amount = (name: keyof Length, kind: 'whole' | 'number'): number | undefined =>
    given[name] === undefined ? undefined : Number(checkValue(name, String(given[name]), { kind, min: 0, max: 1e9 }));
  return { updates: amount('updates', 'whole'), epochs: amount('epochs', 'number') };
}
