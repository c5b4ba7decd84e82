import { resolveSettings, type SettingsInput } from '#engine';
import type { ReadingHints } from '../engine/import/reading-hints.ts';
import { joined, ofEachRow, samples, type SampleOptions as Sampling, type Subject } from '../engine/outputs.ts';
import { readAnyModel } from '../engine/saved-file.ts';
import type { Watching } from '../engine/results.ts';
import { loadEngine } from '../engine/wasm.ts';
import { bytesOfModel, checkOptions } from './arguments.ts';
import { DEFAULT_DATA } from './evaluate.ts';
import { openWithData } from './subject.ts';

type ModelBytes = Uint8Array | ArrayBuffer;
type Reading = Pick<ReadingHints, 'reading'>;

/** `data` has the same default as for `evaluate`. */
export type RowsOptions = Pick<SettingsInput, 'data' | 'binarize' | 'digits' | 'rows'> & Reading & Watching;
export type SampleOptions = Sampling & Reading & Watching;

export interface Table {
  rows: number;
  columns: number;
  /** One row after another. */
  values: Float32Array;
  /** The data's own label for each row. Empty if it has none. */
  labels: string[];
}

/** An entry for each row of the data. */
export interface RowScores {
  /** Of the top RBM, in nats, with any labels summed out. */
  freeEnergy: number[];
  /** The sum of squared differences between the row and its reconstruction. */
  reconstructionError: number[];
  /** The data's own labels. Empty if it has none. */
  labels: string[];
  /** The likeliest class, and its P(y|v). Empty without label units. */
  predicted: string[];
  confidence: number[];
}

/** P(h|v) of the top layer, for each row of the data. The data's labels play no part in it. */
export async function features(model: ModelBytes, options: RowsOptions = {}): Promise<Table> {
  return joined(ofEachRow('features', await subjectOf('features', model, options), options));
}

/** The pixels' probabilities after each row has gone up to the top layer and down again. */
export async function reconstruct(model: ModelBytes, options: RowsOptions = {}): Promise<Table> {
  return joined(ofEachRow('reconstruct', await subjectOf('reconstruct', model, options), options));
}

export async function score(model: ModelBytes, options: RowsOptions = {}): Promise<RowScores> {
  const all: RowScores = { freeEnergy: [], reconstructionError: [], labels: [], predicted: [], confidence: [] };
  for await (const { values, labels } of ofEachRow('score', await subjectOf('score', model, options), options)) {
    for (const [name, cells] of Object.entries({ ...values, labels }))
      (all[name as keyof RowScores] as unknown[]).push(...cells);
  }
  return all;
}

/** Pictures that the model dreams from noise. */
export async function sample(model: ModelBytes, options: SampleOptions = {}): Promise<Table> {
  checkOptions('sample', options, [
    'count',
    'steps',
    'class',
    'seed',
    'probabilities',
    'reading',
    'onProgress',
    'signal',
  ]);
  const file = new Blob([bytesOfModel("sample's first argument", model)]);
  await loadEngine();
  return joined(samples((await readAnyModel(file, options)).bytes, options, options));
}

/** The commands share this, so that they can write each block as it comes. */
export async function subjectOf(call: string, model: ModelBytes, options: RowsOptions): Promise<Subject> {
  checkOptions(call, options, ['data', 'binarize', 'digits', 'rows', 'reading', 'onProgress', 'signal']);
  const file = new Blob([bytesOfModel(`${call}'s first argument`, model)]);
  const { data, binarize, digits, rows, reading } = options;
  await loadEngine();
  const usual = { data: DEFAULT_DATA };
  const { saved, input, loadData } = await openWithData(file, reading, { data, binarize, digits, rows }, usual);
  const choice = resolveSettings({ ...usual, ...input });
  return { model: saved.bytes, data: (await loadData()).training, choice };
}
