// What `features` and `score` share: a model, a set, and a file with a line for each row.
import { DEFAULT_DATA } from '../api/evaluate.ts';
import { subjectOf } from '../api/outputs.ts';
import type { Subject } from '../engine/outputs.ts';
import { usageError, type Flag, type Values } from './command.ts';
import { DATA_FLAGS, withDataFlags } from './data-flags.ts';
import { READING_FLAG, readModel } from './model-file.ts';
import { checkSpares, checkSparesModel } from './output-file.ts';

export const SET_FLAGS = {
  data: ['SET', `A built-in name, a file or a folder (a run's own data, or ${DEFAULT_DATA}).`],
  binarize: ['HOW', 'How grey pixels become bits: threshold or sample (threshold).'],
  digits: ['D', 'Which labels to keep, such as 038 (all).'],
  rows: ['N', 'How many rows to use, from the first (all).'],
  reading: READING_FLAG,
  ...DATA_FLAGS,
} as const satisfies Record<string, Flag>;

export async function openSubject(
  command: string,
  path: string | undefined,
  out: string,
  values: Values<typeof SET_FLAGS>,
): Promise<Subject> {
  if (!path) throw usageError(`${command} needs a model file: rbm-lab ${command} MODEL --data SET --out FILE`);
  const { data, binarize, digits, rows, reading } = values;
  if (data) await checkSpares(data, out);
  await checkSparesModel(path, out);
  const model = await readModel(path);
  const { loaded } = await withDataFlags(data, values, () =>
    subjectOf(command, model, { data, binarize, digits, rows, reading }),
  );
  return loaded;
}
