import type { Evaluation, Figure } from '#engine';
import { evaluateWithSettings, type LikelihoodOf } from '../../api/evaluate.ts';
import { shapeOfModel } from '../../engine/import/conversion.ts';
import type { OwnSet } from '../../engine/import/reader.ts';
import type { SavedFile } from '../../engine/saved-file.ts';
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

function pictureOfMode({ missedMode }: Evaluation, { visible: pixels, conversion }: SavedFile, own?: OwnSet): string[] {
  if (!missedMode) return [];
  const { picture } = missedMode;
  const shape = own ? own.understanding.shape : shapeOfModel(pixels, conversion);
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
    const { json, digits, rows, k, seed, steps, runs, reverse, reading } = values;
    if (!path) throw usageError('eval needs a model file: rbm-lab eval MODEL.safetensors');
    const model = await readModel(path);

    const bar = new ProgressBar();
    const onProgress = (share: number): void =>
      bar.show(share, values.data ? `measuring on ${values.data}` : 'measuring');
    const options = { digits, rows, k, seed, steps, runs, reverse, reading, onProgress };
    const { loaded, own } = await withDataFlags(values.data, values, () =>
      evaluateWithSettings(model, { ...options, data: values.data, binarize: values.binarize }).finally(() =>
        bar.clear(),
      ),
    );
    const [{ found }, { data, binarize }] = [loaded, loaded.settings];
    const { part, testPart } = own?.understanding ?? (data === 'mnist' ? { part: data, testPart: 'mnist-test' } : {});
    const heldOut = found.heldOut && inSnakeCase({ part: testPart, ...found.heldOut });
    if (json) return printJson(inSnakeCase({ ...found, heldOut, data, part: part ?? data, binarize }));
    const probe = found.probeRows < found.rows ? `a probe of ${found.probeRows} rows` : 'every row';
    print(
      `${part ?? data}: ${found.rows} rows, binarize ${binarize}. P0 is ${probe}. All in nats.`,
      ...(heldOut ? [`Those are the training rows. The held-out rows are ${testPart ?? "the run's own"}.`] : []),
      ...(found.of ? [`Every figure is of ${found.of}: ${MEANINGS[found.of]}.`] : []),
      ...table(found),
      ...found.warnings.map(({ message }) => `Warning: ${message}.`),
      ...(found.of?.includes('code') ? [] : pictureOfMode(found, loaded.saved, own)),
    );
  },
});
