import type { Evaluation, Figure } from '#engine';
import { DEFAULT_DATA, evaluate } from '../../api/evaluate.ts';
import { readFlags, usageError, type Command } from '../command.ts';
import { DATA_FLAG_HELP, DATA_FLAGS, printable, withDataFlags } from '../data-flags.ts';
import { readModel } from '../model-file.ts';
import { ProgressBar } from '../progress-bar.ts';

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
    ['pseudo-log-likelihood', found.pseudoLogLikelihood],
    ['KL(P0‖P∞)', found.klDataModel],
    [`KL(P0‖P${found.k})`, found.klDataK],
    [`KL(P${found.k}‖P∞)`, found.klKModel],
    ['contrastive divergence', found.contrastiveDivergence],
    ['free-energy gap', found.freeEnergyGap],
  ];
  return lines.flatMap(([name, figure]) => (figure ? [name.padEnd(24) + describe(figure)] : []));
}

export default {
  usage: 'rbm-lab eval MODEL.safetensors [--data SET] [--k K] [--json]',
  summary: 'Measure a model: exactly where that is affordable, and otherwise with error bars.',
  options: () => [
    ['--data SET', `The set to measure on: a built-in name, a file or a folder (${DEFAULT_DATA}).`],
    ['--binarize HOW', 'How grey pixels become bits: threshold or sample (threshold).'],
    ['--digits D', 'Which labels to keep, such as 038 (all).'],
    ['--rows N', 'How many rows to use, from the first (all).'],
    ['--k K', 'The Gibbs steps between P0 and Pk (1).'],
    ['--steps N', 'The length of the AIS schedule (10000).'],
    ['--runs N', 'The number of AIS runs (64).'],
    ['--reverse', 'Cross-check the log-likelihood with reverse AIS.'],
    ['--seed S', 'Fixes every estimate (1).'],
    ['--json', 'Print the results as JSON.'],
    ...DATA_FLAG_HELP,
  ],

  async run(args) {
    const [text, flag] = [{ type: 'string' }, { type: 'boolean' }] as const;
    const choice = { data: text, binarize: text, digits: text, rows: text, k: text, seed: text };
    const flags = { ...choice, ...DATA_FLAGS, steps: text, runs: text, reverse: flag, json: flag };
    const { values, positionals } = readFlags(args, flags, 1);
    const { json, data = DEFAULT_DATA, binarize = 'threshold', digits, rows, k, seed, steps, runs, reverse } = values;
    if (!positionals[0]) throw usageError('eval needs a model file: rbm-lab eval MODEL.safetensors');
    const model = await readModel(positionals[0]);

    const bar = new ProgressBar();
    const onProgress = (share: number): void => bar.show(share, `measuring on ${printable(data)}`);
    const options = { data, binarize, digits, rows, k, seed, steps, runs, reverse, onProgress };
    const { loaded: found } = await withDataFlags(data, values, () =>
      evaluate(model, options).finally(() => bar.clear()),
    );
    if (json) {
      const snakeCase = (key: string): string => key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
      const entries = Object.entries({ ...found, data, binarize });
      return console.log(JSON.stringify(Object.fromEntries(entries.map(([key, value]) => [snakeCase(key), value]))));
    }
    const probe = found.probeRows < found.rows ? `a probe of ${found.probeRows} rows` : 'every row';
    const heading = `${printable(data)}: ${found.rows} rows, binarize ${binarize}. P0 is ${probe}. All in nats.`;
    console.log([heading, ...table(found), ...found.warnings.map(({ message }) => `Warning: ${message}.`)].join('\n'));
  },
} satisfies Command;
