import { availableParallelism } from 'node:os';
import { checkValue, type Settings } from '#engine';
import { lengthIn } from '../../api/trainer.ts';
import { loadSources } from '../../engine/datasets.ts';
import { count } from '../../engine/import/description.ts';
import { planOfRecipe } from '../../engine/plan.ts';
import {
  areComparable,
  MAX_SEEDS,
  readVariation,
  runTrials,
  shareDone,
  tableOf,
  trialsOf,
  type Score,
  type Trial,
} from '../../engine/sweep.ts';
import { defineCommand, usageError } from '../command.ts';
import { DATA_FLAGS, withDataFlags } from '../data-flags.ts';
import { catchInterruption } from '../interruption.ts';
import { checkApart, checkOutput, checkSpares, writeRescued, writeWhole } from '../output-file.ts';
import { withProgressBar } from '../progress-bar.ts';
import { settingFlags, settingFor, settingsIn } from '../setting-flags.ts';
import { print, tell } from '../terminal.ts';

const DEFAULT_UPDATES = 2000;

export default defineCommand({
  usage: 'rbm-lab sweep [settings] --vary NAME=A,B,… [--seeds N] --out FILE.csv',
  summary: 'Train with each value of one setting, from several seeds, and write a line with the scores of each run.',
  flags: () => ({
    out: ['FILE', 'Where to write the final scores.'],
    curves: ['FILE', 'Where to write the scores on the way too.'],
    vary: ['NAME=A,B', 'The setting, and its values.'],
    seeds: ['N', 'How many seeds, counting up from --seed (3).'],
    updates: ['N', `The length of each run (${DEFAULT_UPDATES}, unless the rate fades: then to the end of that).`],
    epochs: ['E', 'The same in passes over the data.'],
    preset: ['NAME', 'Start from a recipe of one layer.'],
    ...settingFlags(),
    ...DATA_FLAGS,
  }),

  async run(values) {
    const { vary, preset, curves } = values;
    if (!vary) throw usageError('sweep needs --vary NAME=A,B,…, such as --vary hidden=1,2,4');
    const { settings: shared, above } = planOfRecipe(preset, settingsIn(values));
    if (above?.length) throw usageError(`sweep trains one layer, and ${preset} has more`);
    const variation = readVariation(vary.replace(/^[^=]*/, settingFor));
    const seeds = Number(checkValue('seeds', values.seeds ?? '3', { kind: 'whole', min: 1, max: MAX_SEEDS }));
    const { out } = await checkOutput(values.out, ['csv']);
    if (curves) await checkApart(out, (await checkOutput(curves, ['csv'])).out);
    const trials = trialsOf(shared, variation, seeds, 0).flat();
    for (const { settings } of trials) for (const path of [out, curves ?? out]) await checkSpares(settings.data, path);
    // If the runs differ in their data, each reads its own.
    const isSameData = variation.name !== 'data' && variation.name !== 'binarize';
    const sources = isSameData
      ? (await withDataFlags(shared.data, values, () => loadSources(shared))).loaded
      : undefined;
    for (const trial of trials) Object.assign(trial, lengthOf(values, trial.settings));
    const outlasting = trials.find(({ settings: { fadeTo }, updates }) => fadeTo > 0 && fadeTo < updates);
    if (outlasting && values.updates !== undefined) {
      const fade = `the rate fades to zero at update ${count(outlasting.settings.fadeTo)}, and later updates learn nothing`;
      tell(`note: ${fade}; to use them all, give --fade-to ${outlasting.updates}`);
    }

    const scored = new Map<Trial, Score[]>();
    const table = (which: 'all' | 'last'): Uint8Array =>
      Buffer.from(tableOf(variation, trials, (trial) => scored.get(trial)?.slice(which === 'all' ? 0 : -1) ?? []));
    const interruption = catchInterruption();
    try {
      await withProgressBar(`${trials.length} runs`, ({ onProgress }) => {
        const onScores = (trial: Trial, scores: Score[]): void => {
          scored.set(trial, scores);
          onProgress(shareDone(trials, (each) => scored.get(each)));
        };
        return runTrials(trials, { cores: availableParallelism(), lifetime: interruption, sources, onScores });
      });
      await writeWhole(out, table('last'));
      if (curves) await writeWhole(curves, table('all'));
    } catch (error) {
      if (scored.size > 0) tell(`the scores so far are saved in ${await writeRescued(out, table('all'), '.csv')}`);
      if (interruption.aborted) return;
      throw error;
    }
    print(`Wrote ${out}: ${trials.length} runs`);
    if (!areComparable([variation.name], false))
      print(`Each value of ${variation.name} has its own training rows, so their log-likelihoods do not rank them.`);
  },
});

function lengthOf(given: { updates?: string; epochs?: string }, { fadeTo }: Settings): Omit<Trial, 'settings'> {
  const { epochs, updates = epochs === undefined ? fadeTo || DEFAULT_UPDATES : Infinity } = lengthIn(given);
  return { updates, epochs };
}
