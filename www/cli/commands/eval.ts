import type { Evaluation, Figure } from '#engine';
import { DEFAULT_DATA, evaluate, type LikelihoodOf } from '../../api/evaluate.ts';
import type { OwnSet } from '../../engine/import/reader.ts';
import { defineCommand, SWITCH, usageError } from '../command.ts';
import { withDataFlags } from '../data-flags.ts';
import { readModel } from '../model-file.ts';
import { drawPictures } from '../pictures.ts';
import { ProgressBar } from '../progress-bar.ts';
import { SET_FLAGS } from '../row-command.ts';
import { print, printJson } from '../terminal.ts';

const MEANINGS: Record<LikelihoodOf, string> = {
  'P(v, y)': 'the pixels and the label together',
  'P(code)': 'the top layer alone, on the code of the layers below, and not the whole stack',
  'P(code, y)': 'the top layer alone, on the label and the code of the layers below, and not the whole stack',
};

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
  // Of the built-in sets, only digits are too large for an exact Z. Any label units follow their square of pixels.
  const pixels = own?.understanding.units ?? Math.floor(Math.sqrt(picture.length)) ** 2;
  const shape = own ? own.understanding.shape : { width: Math.sqrt(pixels), height: Math.sqrt(pixels) };
  const lines = drawPictures(picture.slice(0, pixels).map(Math.round), shape ?? { width: pixels, height: 1 });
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
    k: ['K', 'The Gibbs steps between P0 and Pk (1).'],
    steps: ['N', 'The length of the AIS schedule (10000).'],
    runs: ['N', 'The number of AIS runs (64).'],
    reverse: [SWITCH, 'Cross-check the log-likelihood with reverse AIS.'],
    seed: ['S', 'Fixes every estimate (1).'],
    json: [SWITCH, 'Print the results as JSON.'],
    ...SET_FLAGS,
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
      ...(found.of ? [`Every figure is of ${found.of}: ${MEANINGS[found.of]}.`] : []),
      ...table(found),
      ...found.warnings.map(({ message }) => `Warning: ${message}.`),
      ...(found.of?.includes('code') ? [] : pictureOfMode(found, own)),
    );
  },
});
