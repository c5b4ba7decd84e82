// What can be got out of a model: features, reconstructions, scores and samples, a block of rows at a time.
import { checkValue, type SettingsInput } from '#engine';
import type { DataSource } from './data-source.ts';
import type { Scores } from './extras.ts';
import { lifetimeWithin } from './lifetime.ts';
import type OutputsService from './services/outputs.ts';
import type { Watching } from './results.ts';
import { compileModule } from './wasm.ts';
import { openWorker, type Service } from './worker.ts';

const ROWS_AT_ONCE = 512;
const CHAINS_AT_ONCE = 64;

export interface Block<Values> {
  /** In this block, and in all of them. */
  rows: number;
  total: number;
  values: Values;
  /** Empty if the rows have none. */
  labels: string[];
  /** Every label that any block can hold, whether it is the data's or a prediction. */
  allLabels: string[];
}

export type Blocks<Values = Float32Array> = AsyncIterable<Block<Values>>;

export interface Subject {
  /** A model file. */
  model: Uint8Array;
  data: DataSource;
  /** What is still to be chosen from the data: its binarization, digits and size. */
  choice: SettingsInput;
}

export interface SampleOptions {
  /** How many pictures (100). */
  count?: number | string | undefined;
  /** The Gibbs steps that each takes from noise (1,000). */
  steps?: number | string | undefined;
  /** The class to dream, if the model has label units. */
  class?: number | string | undefined;
  seed?: number | string | undefined;
  /** Gives each pixel's probability, and not the 0 or 1 that is drawn from it. */
  probabilities?: boolean | undefined;
}

type Results = { features: Float32Array; reconstruct: Float32Array; score: Scores };

/** One row for each row of the data, in the same order. */
export function ofEachRow<Name extends keyof Results>(
  name: Name,
  { model, data, choice }: Subject,
  watching: Watching,
): Blocks<Results[Name]> {
  return inWorker(model, watching, async function* (service) {
    const { total, allLabels } = await service.open(data, choice);
    for (let first = 0; first < total; first += ROWS_AT_ONCE) {
      const rows = Math.min(ROWS_AT_ONCE, total - first);
      const [values, labels] = await Promise.all([service[name](first, rows), service.labels(first, rows)]);
      yield { rows, total, values: values as Results[Name], labels, allLabels };
    }
  });
}

export function samples(model: Uint8Array, options: SampleOptions, watching: Watching): Blocks {
  const whole = (name: 'count' | 'steps' | 'seed', fallback: number, min: number, max: number): number =>
    Number(checkValue(name, String(options[name] ?? fallback), { kind: 'whole', min, max }));
  const [total, steps, seed] = [
    whole('count', 100, 1, 1e6),
    whole('steps', 1000, 1, 1e6),
    whole('seed', 1, 0, 2 ** 32 - 1),
  ];
  const sampling = { steps, seed, class: options.class?.toString(), probabilities: options.probabilities ?? false };
  return inWorker(model, watching, async function* (service) {
    for (let first = 0; first < total; first += CHAINS_AT_ONCE) {
      const rows = Math.min(CHAINS_AT_ONCE, total - first);
      yield {
        rows,
        total,
        values: await service.sample(first / CHAINS_AT_ONCE, rows, sampling),
        labels: [],
        allLabels: [],
      };
    }
  });
}

async function* inWorker<Values>(
  model: Uint8Array,
  { onProgress, signal }: Watching,
  blocksOf: (service: Service<OutputsService>) => Blocks<Values>,
): Blocks<Values> {
  const lifetime = lifetimeWithin(signal);
  const service = openWorker<typeof OutputsService>('outputs', lifetime.signal, async () => [
    await compileModule('extras'),
    model,
  ]);
  try {
    let done = 0;
    for await (const block of blocksOf(service)) {
      await Promise.resolve(onProgress?.((done += block.rows) / block.total));
      yield block;
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    lifetime.abort();
  }
}

/** All the blocks' rows together. */
export async function joined(
  blocks: Blocks,
): Promise<{ rows: number; columns: number; values: Float32Array; labels: string[] }> {
  const all = { rows: 0, columns: 0, values: new Float32Array(), labels: [] as string[] };
  for await (const { rows, total, values, labels } of blocks) {
    all.columns = values.length / rows;
    if (all.rows === 0) all.values = new Float32Array(total * all.columns);
    all.values.set(values, all.rows * all.columns);
    all.labels.push(...labels);
    all.rows += rows;
  }
  return all;
}
