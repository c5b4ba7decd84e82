import {
  checkValue,
  resolveSettings,
  type AnnealingInput,
  type Evaluation,
  type Settings,
  type SettingsInput,
} from '#engine';
import type { ReadingHints } from '../engine/import/reading-hints.ts';
import type { SavedFile } from '../engine/saved-file.ts';
import { platform } from '../engine/platform.ts';
import type { Watching } from '../engine/results.ts';
import { measure } from '../engine/slow-measuring.ts';
import { loadEngine } from '../engine/wasm.ts';
import { bytesOfModel, checkObject } from './arguments.ts';
import { openWithData } from './subject.ts';

/** Unless given, `data` is what a run file holds, or else MNIST's test set. A model of the user's own data needs it. */
export type EvaluateOptions = Pick<SettingsInput, 'data' | 'binarize' | 'digits' | 'rows' | 'k' | 'seed'> &
  AnnealingInput &
  Watching &
  Pick<ReadingHints, 'reading'> & {
    /** Called with the whole evaluation whenever its estimate of log Z has narrowed. */
    onEstimate?: (soFar: Evaluation) => void;
    /** Ends the work early, and the call resolves with the best estimate so far, as soon as there is one. */
    stop?: AbortSignal;
    /** How many threads may share the work (all). The numbers are the same for any. */
    cores?: number | string;
  };

/** What a likelihood is of, unless that is the pixels alone. In a stack it is the top RBM's, and not the whole net's. */
export type LikelihoodOf = 'P(v, y)' | 'P(code)' | 'P(code, y)';

export const DEFAULT_DATA = 'mnist-test';
const CORES = { kind: 'whole', min: 1, max: 256 } as const;

/** log Z, log-likelihood and the divergences of a model, each exact wherever that is affordable. */
export async function evaluate(
  model: Uint8Array | ArrayBuffer,
  options: EvaluateOptions = {},
): Promise<Evaluation & { of?: LikelihoodOf }> {
  return (await evaluateWithSettings(model, options)).found;
}

/** The command also says which data that was. */
export async function evaluateWithSettings(
  model: Uint8Array | ArrayBuffer,
  options: EvaluateOptions,
): Promise<{ found: Evaluation & { of?: LikelihoodOf }; settings: Settings; saved: SavedFile }> {
  const file = new Blob([bytesOfModel("evaluate's first argument", model)]);
  checkObject('evaluate', options);
  const { steps, runs, reverse, onProgress, onEstimate, signal, stop, reading, cores: asked, ...given } = options;
  await loadEngine();
  const cores = asked === undefined ? platform().cores : Number(checkValue('cores', String(asked), CORES));
  const { saved, input, loadData } = await openWithData(file, reading, given, { data: DEFAULT_DATA });
  const settings = resolveSettings({ data: DEFAULT_DATA, ...input });
  const { training, heldOut } = await loadData();
  const subject = { model: saved.bytes, settings, data: training, heldOut, choice: settings };
  let hasEstimate = false;
  const following = { cores: () => cores, onProgress, signal, isEnough: () => hasEstimate && stop?.aborted === true };
  const found = await measure('evaluate', { ...subject, annealing: { steps, runs, reverse } }, following, (soFar) => {
    hasEstimate = true;
    return onEstimate?.(soFar);
  });
  const [hasLabels, isStack] = [saved.classes.length > 0, saved.layers > 1];
  if (!hasLabels && !isStack) return { found, settings, saved };
  return { found: { ...found, of: !isStack ? 'P(v, y)' : hasLabels ? 'P(code, y)' : 'P(code)' }, settings, saved };
}
