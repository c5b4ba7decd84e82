import { resolveSettings, type AnnealingInput, type Evaluation, type SettingsInput } from '#engine';
import { loadSources } from '../engine/datasets.ts';
import { measure, type Watching } from '../engine/slow-measuring.ts';
import { loadEngine } from '../engine/wasm.ts';

/** `data` is MNIST's test set unless given. */
export type EvaluateOptions = Pick<SettingsInput, 'data' | 'binarize' | 'digits' | 'rows' | 'k' | 'seed'> &
  AnnealingInput &
  Watching;

export const DEFAULT_DATA = 'mnist-test';

/** log Z, log-likelihood and the divergences of a safetensors model, each exact wherever that is affordable. */
export async function evaluate(model: Uint8Array | ArrayBuffer, options: EvaluateOptions = {}): Promise<Evaluation> {
  const { steps, runs, reverse, onProgress, signal, data = DEFAULT_DATA, ...rest } = options;
  await loadEngine();
  const settings = resolveSettings({ ...rest, data });
  const { training } = await loadSources(settings);
  const subject = { model: new Uint8Array(model), settings, data: training, choice: settings };
  return measure('evaluate', { ...subject, annealing: { steps, runs, reverse } }, { onProgress, signal });
}
