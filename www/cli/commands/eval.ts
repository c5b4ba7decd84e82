import type { AnnealingSummary, Evaluation, Figure, HeldOut } from '#engine';
import { evaluateWithSettings, type LikelihoodOf } from '../../api/evaluate.ts';
import { shapeOfModel } from '../../engine/import/conversion.ts';
import type { OwnSet } from '../../engine/import/reader.ts';
import { onAbort } from '../../engine/lifetime.ts';
import type { SavedFile } from '../../engine/saved-file.ts';
import { defineCommand, SWITCH, usageError } from '../command.ts';
import { withDataFlags } from '../data-flags.ts';
import { catchInterruption } from '../interruption.ts';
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

const ENDINGS: Record<AnnealingSummary['status'], string> = {
  settled: 'It has settled.',
  'budget-spent': 'It had not settled by then.',
  unfinished: 'It was stopped early, and this is the best so far.',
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
  const line = (name: string, figure?: Figure, note = ''): string[] =>
    figure ? [name.padEnd(26) + describe(figure) + note] : [];
  const likelihood = (name: string, { logLikelihood, rowMargin }: Partial<HeldOut> = {}): string[] => [
    ...line(name, logLikelihood, logLikelihood?.kind === 'exact' ? '' : ' by the error of log Z'),
    ...(rowMargin === undefined ? [] : [`${''.padEnd(40)}± ${rowMargin.toFixed(2)} by the choice of rows`]),
  ];
  return [
    line('log Z', found.logZ),
    likelihood('log-likelihood', found),
    line('  by reverse AIS', found.reverseLogLikelihood),
    likelihood(`  of ${found.heldOut?.rows} held-out rows`, found.heldOut),
    line('pseudo-log-likelihood', found.pseudoLogLikelihood),
    line('KL(P0‖P∞)', found.klDataModel),
    line(`KL(P0‖P${found.k})`, found.klDataK),
    line(`KL(P${found.k}‖P∞)`, found.klKModel),
    line('contrastive divergence', found.contrastiveDivergence),
    line('free-energy gap', found.freeEnergyGap),
  ].flat();
}

function aboutAnnealing({ annealing }: Evaluation): string[] {
  if (!annealing) return [];
  return [
    `log Z is from ${annealing.runs} runs of AIS, of up to ${annealing.steps} steps. ${ENDINGS[annealing.status]}`,
  ];
}

function soFar({ logZ: { value, high = value }, annealing }: Evaluation): string {
  return `log Z ${value.toFixed(2)} ± ${(high - value).toFixed(2)} after ${annealing?.steps} steps`;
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
  const inside = (value: unknown): unknown => (value?.constructor === Object ? inSnakeCase(value) : value);
  return Object.fromEntries(Object.entries(found).map(([key, value]) => [snakeCase(key), inside(value)]));
}

export default defineCommand({
  usage: 'rbm-lab eval MODEL.safetensors [--data SET] [--k K] [--json]',
  summary: 'Measure a model: exactly where that is affordable, and otherwise with error bars.',
  flags: () => ({
    k: ['K', 'The Gibbs steps between P0 and Pk (1).'],
    steps: ['N', 'The length of the AIS schedule. Unless given, it grows until log Z has settled.'],
    runs: ['N', 'The number of AIS runs in each round (64).'],
    cores: ['N', 'How many cores to use (all). The numbers are the same for any.'],
    reverse: [SWITCH, 'Also give the log-likelihood by reverse AIS.'],
    seed: ['S', 'Fixes every estimate (1).'],
    json: [SWITCH, 'Print the results as JSON.'],
    ...SET_FLAGS,
  }),
  positionals: 1,

  async run(values, [path]) {
    const { json, digits, rows, k, seed, steps, runs, reverse, reading, cores } = values;
    if (!path) throw usageError('eval needs a model file: rbm-lab eval MODEL.safetensors');
    const model = await readModel(path);

    const bar = new ProgressBar();
    let note = values.data ? `measuring on ${values.data}` : 'measuring';
    const stopping = new AbortController();
    let interruption: AbortSignal | undefined;
    const options = {
      ...{ digits, rows, k, seed, steps, runs, reverse, reading, cores, stop: stopping.signal },
      onProgress: (share: number) => bar.show(share, note),
      onEstimate(estimate: Evaluation) {
        // Until there is an estimate to print, Ctrl-C simply ends the command.
        interruption ??= catchInterruption();
        onAbort(interruption, () => stopping.abort());
        if (!estimate.annealing) return;
        note = soFar(estimate);
        bar.announce();
      },
    };
    const { loaded, own } = await withDataFlags(values.data, values, () =>
      evaluateWithSettings(model, { ...options, data: values.data, binarize: values.binarize }).finally(() =>
        bar.clear(),
      ),
    );
    const [{ found }, { data, binarize }] = [loaded, loaded.settings];
    const { part, testPart } = own?.understanding ?? (data === 'mnist' ? { part: data, testPart: 'mnist-test' } : {});
    const heldOut = found.heldOut && { part: testPart, ...found.heldOut };
    if (json) return printJson(inSnakeCase({ ...found, heldOut, data, part: part ?? data, binarize }));
    const probe = found.probeRows < found.rows ? `a probe of ${found.probeRows} rows` : 'every row';
    print(
      `${part ?? data}: ${found.rows} rows, binarize ${binarize}. P0 is ${probe}. All in nats.`,
      ...(heldOut ? [`Those are the training rows. The held-out rows are ${testPart ?? "the run's own"}.`] : []),
      ...(found.of ? [`Every figure is of ${found.of}: ${MEANINGS[found.of]}.`] : []),
      ...table(found),
      ...aboutAnnealing(found),
      ...found.warnings.map(({ message }) => `Warning: ${message}.`),
      ...(found.of?.includes('code') ? [] : pictureOfMode(found, loaded.saved, own)),
    );
  },
});
