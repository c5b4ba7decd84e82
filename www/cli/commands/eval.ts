import type { Evaluation, Figure } from '#engine';
import { DEFAULT_DATA, evaluate } from '../../api/evaluate.ts';
import type { OwnSet } from '../../engine/import/reader.ts';
import { defineCommand, SWITCH, usageError } from '../command.ts';
import { DATA_FLAGS, withDataFlags } from '../data-flags.ts';
import { READING_FLAG, readModel } from '../model-file.ts';
import { drawPictures } from '../pictures.ts';
import { ProgressBar } from '../progress-bar.ts';
import { print, printJson } from '../terminal.ts';

function describe({ value, kind, low, high }: Figure): string {
  const digits = kind === 'exact' ? 4 : 2;
  const range = low !== undefined && high !== undefined ? `, ${low.toFixed(digits)} to ${high.toFixed(digits)}` : '';
  return `${value
    .toFixed(digits)
    .padStart(8 + digits)
    .padEnd(12)}  ${kind.replace('-', ' ')}${range}`;
}

function table(found: Evaluation): string[] {
  const lines: [string, Figure | undefined][] = [
    ['log Z', found.logZ],
    ['log-likelihood', found.logLikelihood],
    ['  by reverse AIS', found.reverseLogLikelihood],
    [`  of ${found.heldOut?.rows} held-out rows`, found.heldOut?.logLikelihood],
    ['pseudo-log-likelihood', found.pseudoLogLikelihood],
    ['KL(P0‖P∞)', found.klDataModel],
    [`KL(P0‖P${found.k})`, found.klDataK],
    [`KL(P${found.k}‖P∞)`, found.klKModel],
    ['contrastive divergence', found.contrastiveDivergence],
    ['free-energy gap', found.freeEnergyGap],
  ];
  return lines.flatMap(([name, figure]) => (figure ? [name.padEnd(26) + describe(figure)] : []));
}

function pictureOfMode({ missedMode }: Evaluation, own?: OwnSet): string[] {
  if (!missedMode) return [];
  const { picture } = missedMode;
  // The built-in sets are all square pictures.
  const side = Math.sqrt(picture.length);
  const shape = own ? own.understanding.shape : Number.isInteger(side) && { width: side, height: side };
  const lines = drawPictures(picture.map(Math.round), shape || { width: picture.length, height: 1 });
  return ['The largest of those modes looks like this:', ...lines];
}

function inSnakeCase(found: object): object {
  const snakeCase = (key: string): string => key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
  return Object.fromEntries(Object.entries(found).map(([key, value]) => [snakeCase(key), value]));
}

export default defineCommand({
  usage: 'rbm-lab eval MODEL.safetensors [--data SET] [--k K] [--json]',
  summary: 'Measure a model: exactly where that is affordable, and otherwise with error bars.',
  flags: () => ({
    data: ['SET', `The set to measure on: a built-in name, a file or a folder (${DEFAULT_DATA}).`],
    binarize: ['HOW', 'How grey pixels become bits: threshold or sample (threshold).'],
    digits: ['D', 'Which labels to keep, such as 038 (all).'],
    rows: ['N', 'How many rows to use, from the first (all).'],
    k: ['K', 'The Gibbs steps between P0 and Pk (1).'],
    steps: ['N', 'The length of the AIS schedule (10000).'],
    runs: ['N', 'The number of AIS runs (64).'],
    reverse: [SWITCH, 'Cross-check the log-likelihood with reverse AIS.'],
    seed: ['S', 'Fixes every estimate (1).'],
    reading: READING_FLAG,
    json: [SWITCH, 'Print the results as JSON.'],
    ...DATA_FLAGS,
  }),
  positionals: 1,

  async run(values, [path]) {
    const { json, data = DEFAULT_DATA, binarize = 'threshold', digits, rows, k, seed, steps, runs, reverse } = values;
    if (!path) throw usageError('eval needs a model file: rbm-lab eval MODEL.safetensors');
    const model = await readModel(path);

    const bar = new ProgressBar();
    const onProgress = (share: number): void => bar.show(share, `measuring on ${data}`);
    const options = {
      data,
      binarize,
      digits,
      rows,
      k,
      seed,
      steps,
      runs,
      reverse,
      reading: values.reading,
      onProgress,
    };
    const { loaded: found, own } = await withDataFlags(data, values, () =>
      evaluate(model, options).finally(() => bar.clear()),
    );
    const { part, testPart } = own?.understanding ?? (data === 'mnist' ? { part: data, testPart: 'mnist-test' } : {});
    const heldOut = found.heldOut && inSnakeCase({ part: testPart, ...found.heldOut });
    if (json) return printJson(inSnakeCase({ ...found, heldOut, data, part: part ?? data, binarize }));
    const probe = found.probeRows < found.rows ? `a probe of ${found.probeRows} rows` : 'every row';
    print(
      `${part ?? data}: ${found.rows} rows, binarize ${binarize}. P0 is ${probe}. All in nats.`,
      ...(heldOut ? [`Those are the training rows. The held-out rows are ${testPart}.`] : []),
      ...table(found),
      ...found.warnings.map(({ message }) => `Warning: ${message}.`),
      ...pictureOfMode(found, own),
    );
  },
});
