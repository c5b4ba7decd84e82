import { resolveSettings, type AnnealingInput, type Evaluation, type SettingsInput } from '#engine';
import { loadSources } from '../engine/datasets.ts';
import type { ReadingHints } from '../engine/import/reading-hints.ts';
import { columnsOf, readAnyModel } from '../engine/saved-file.ts';
import { measure, type Watching } from '../engine/slow-measuring.ts';
import { loadEngine } from '../engine/wasm.ts';
import { bytesOfModel, checkObject } from './arguments.ts';

/** `data` is MNIST's test set unless given. */
export type EvaluateOptions = Pick<SettingsInput, 'data' | 'binarize' | 'digits' | 'rows' | 'k' | 'seed'> &
  AnnealingInput &
  Watching &
  Pick<ReadingHints, 'reading'>;

/** What a likelihood is of, unless that is the pixels alone. In a stack it is the top RBM's, and not the whole net's. */
export type LikelihoodOf = 'P(v, y)' | 'P(code)' | 'P(code, y)';

export const DEFAULT_DATA = 'mnist-test';

/** log Z, log-likelihood and the divergences of a model, each exact wherever that is affordable. */
export async function evaluate(
  model: Uint8Array | ArrayBuffer,
  options: EvaluateOptions = {},
): Promise<Evaluation & { of?: LikelihoodOf }> {
  const bytes = bytesOfModel("evaluate's first argument", model);
  checkObject('evaluate', options);
  const { steps, runs, reverse, onProgress, signal, reading, data = DEFAULT_DATA, ...rest } = options;
  await loadEngine();
  const settings = resolveSettings({ ...rest, data });
  const { training, heldOut } = await loadSources(settings);
  const saved = await readAnyModel(new Blob([bytes]), { reading, columns: () => columnsOf({ training }) });
  const subject = { model: saved.bytes, settings, data: training, heldOut, choice: settings };
  const found = await measure('evaluate', { ...subject, annealing: { steps, runs, reverse } }, { onProgress, signal });
  const [hasLabels, isStack] = [saved.classes.length > 0, saved.layers > 1];
  if (!hasLabels && !isStack) return found;
  return { ...found, of: !isStack ? 'P(v, y)' : hasLabels ? 'P(code, y)' : 'P(code)' };
}
