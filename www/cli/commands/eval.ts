import type { Evaluation } from '#engine';
import { evaluateWithSettings } from '../../api/evaluate.ts';
import { onAbort } from '../../engine/lifetime.ts';
import { hasProblem } from '../../engine/problems.ts';
import { defineCommand, SWITCH, usageError, type Flag, type Values } from '../command.ts';
import { withDataFlags } from '../data-flags.ts';
import { inSnakeCase, reportLines, type Report } from '../evaluation-report.ts';
import { header, lineOf, outcomesAsCsv, type Outcome } from '../evaluation-table.ts';
import { catchInterruption } from '../interruption.ts';
import { readModel } from '../model-file.ts';
import { checkOutput, checkSpares, checkSparesModel, writeRescued, writeWhole } from '../output-file.ts';
import { ProgressBar } from '../progress-bar.ts';
import { SET_FLAGS } from '../row-command.ts';
import { print, printJson, tell } from '../terminal.ts';

const FLAGS = {
  k: ['K', 'The Gibbs steps between P0 and Pk (1).'],
  steps: ['N', 'The length of the AIS schedule. Unless given, it grows until log Z has settled.'],
  runs: ['N', 'The number of AIS runs in each round (64).'],
  cores: ['N', 'How many cores to use (all). The numbers are the same for any.'],
  reverse: [SWITCH, 'Also give the log-likelihood by reverse AIS.'],
  seed: ['S', 'Fixes every estimate (1).'],
  json: [SWITCH, 'Print the results as JSON, a line for each model.'],
  out: ['FILE', 'Write a CSV file with a line for each model.'],
  ...SET_FLAGS,
} as const satisfies Record<string, Flag>;

type Given = Values<typeof FLAGS>;

export default defineCommand({
  usage: 'rbm-lab eval MODEL.safetensors… [--data SET] [--k K] [--json] [--out FILE.csv]',
  summary: 'Measure models: exactly where that is affordable, and otherwise with error bars.',
  flags: () => FLAGS,
  positionals: Infinity,

  async run(values, paths) {
    const [path] = paths;
    if (!path) throw usageError('eval needs a model file: rbm-lab eval MODEL.safetensors');
    if (paths.length > 1 || values.out !== undefined) return evaluateEach(paths, values);
    const { report, lines } = await evaluateOne(path, values);
    if (values.json) printJson(inSnakeCase(report));
    else print(...lines);
  },
});

/** A bad model costs only its own line. */
async function evaluateEach(paths: string[], values: Given): Promise<void> {
  const out = values.out === undefined ? undefined : (await checkOutput(values.out, ['csv'])).out;
  if (out && values.data) await checkSpares(values.data, out);
  if (out) for (const path of paths) await checkSparesModel(path, out);
  const [outcomes, interruption] = [[] as Outcome[], catchInterruption()];
  const width = Math.max(...['model', ...paths].map(({ length }) => length));
  let printed = 0;
  const printNew = (): void => {
    if (printed === 0 && !values.json) print(header(width));
    for (const outcome of outcomes.slice(printed)) {
      const { model, report, error } = outcome;
      if (values.json) printJson(inSnakeCase({ model, ...report, error: error?.message }));
      else print(lineOf(outcome, width));
    }
    printed = outcomes.length;
  };

  for (const model of paths) {
    const outcome = await evaluateOne(model, values, interruption).then(
      ({ report }): Outcome => ({ model, report }),
      (error: Error): Outcome => ({ model, error }),
    );
    if (interruption.aborted) break;
    outcomes.push(outcome);
    // Until a model has passed, the fault may be in a flag, which is then said once.
    if (outcomes.some(({ report }) => report)) printNew();
  }
  const table = Buffer.from(outcomesAsCsv(outcomes));
  if (interruption.aborted) {
    if (out && printed > 0) tell(`the lines so far are saved in ${await writeRescued(out, table, '.csv')}`);
    return;
  }
  const errors = outcomes.flatMap(({ error }) => error ?? []);
  if (printed === 0 && errors.every(({ message }) => message === errors[0]?.message)) throw errors[0] as Error;
  printNew();
  if (out) await writeWhole(out, table);
  const failure = `${errors.length} of ${paths.length} models could not be measured`;
  if (errors.length > 0) throw errors.every(hasProblem) ? usageError(failure) : new Error(failure);
}

function soFar({ logZ: { value, high = value }, annealing }: Evaluation): string {
  return `log Z ${value.toFixed(2)} ± ${(high - value).toFixed(2)} after ${annealing?.steps} steps`;
}

/** `signal` ends the work. Without it, Ctrl-C does, and gives the best estimate so far. */
async function evaluateOne(
  path: string,
  values: Given,
  signal?: AbortSignal,
): Promise<{ report: Report; lines: string[] }> {
  const { digits, rows, k, seed, steps, runs, reverse, reading, cores } = values;
  const model = await readModel(path);
  const bar = new ProgressBar();
  let note = values.data ? `measuring on ${values.data}` : 'measuring';
  const stopping = new AbortController();
  let interruption = signal;
  const options = {
    ...{ digits, rows, k, seed, steps, runs, reverse, reading, cores, signal, stop: stopping.signal },
    onProgress: (share: number) => bar.show(share, note),
    onEstimate(estimate: Evaluation) {
      // Until there is an estimate to print, Ctrl-C simply ends the command.
      if (!interruption) onAbort((interruption = catchInterruption()), () => stopping.abort());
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
  const report = { ...found, heldOut, data, part: part ?? data, binarize };
  return { report, lines: reportLines(report, loaded.saved, own) };
}
