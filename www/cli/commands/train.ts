import { presetNames, resolveSettings, type Progress } from '#engine';
import { lengthIn, startTrainer, type Trainer } from '../../api/trainer.ts';
import type { Controller } from '../../engine/controller.ts';
import type { Length } from '../../engine/history.ts';
import { count, describe as describeData, inEnglish } from '../../engine/import/description.ts';
import { ignore } from '../../engine/lifetime.ts';
import { readSavedFile } from '../../engine/saved-file.ts';
import { afterFading } from '../../engine/schedule.ts';
import { defineCommand, SWITCH, usageError } from '../command.ts';
import { DATA_FLAGS, withDataFlags } from '../data-flags.ts';
import { catchInterruption } from '../interruption.ts';
import { checkModelOutput, inFormatOf, isOwnModel, READING_FLAG, readModel } from '../model-file.ts';
import { checkSpares, checkSparesModel, isSameFile, writeRescued, writeWhole } from '../output-file.ts';
import { ProgressBar } from '../progress-bar.ts';
import { settingFlags, settingsIn } from '../setting-flags.ts';
import { print, printJson, quoted, tell } from '../terminal.ts';
import { describeHealth, checkHealth } from '../verdict.ts';

const DEFAULT_EPOCHS = 10;

export default defineCommand({
  usage: 'rbm-lab train [options] --out MODEL.safetensors',
  summary: 'Train a model and save it. Ctrl-C saves the unfinished run beside it.',
  flags: () => ({
    out: ['FILE', 'Where to save the model: .safetensors, or .npz for NumPy.'],
    epochs: ['E', `Passes over the data (${DEFAULT_EPOCHS}, unless --updates or the preset sets the length).`],
    updates: ['N', 'Stop after this many updates.'],
    preset: ['NAME', `Start from a recipe: ${presetNames().join(', ')}.`],
    from: ['FILE', 'Train on from a model, or resume a run.'],
    on: ['MODEL', "Train a new layer on a model's hidden code, and save the whole stack."],
    reading: READING_FLAG,
    'save-run': [SWITCH, 'Save the whole run, which also opens as a model.'],
    json: [SWITCH, "Print the totals, the settings and the run's health as JSON."],
    ...settingFlags(),
    ...DATA_FLAGS,
  }),

  async run(values) {
    const { out, preset, reading } = values;
    const input = settingsIn(values);
    const { data } = resolveSettings(input, preset);
    const length = lengthIn(values);
    if (!out) throw usageError('train needs --out MODEL.safetensors');
    await checkSpares(data, out);
    await checkSparesModel(values.on, out);

    const from = values.from === undefined ? undefined : await readModel(values.from);
    const on = values.on === undefined ? undefined : await readModel(values.on);
    if (from && !isOwnModel(from)) await checkSparesModel(values.from, out);
    // A run that is saved over itself stays a run, or its state and its data would be lost.
    const isInPlace = from && (await isSameFile(values.from ?? '', out));
    const savesRun =
      values['save-run'] ?? Boolean(isInPlace && (await readSavedFile(new Blob([from])).catch(ignore))?.run);
    await checkModelOutput(out, savesRun);
    const { loaded, own } = await withDataFlags(values.from && !input.data ? undefined : data, values, () =>
      startTrainer({ ...input, preset, from, on, reading }),
    );
    for (const line of own ? describeData(own.understanding, inEnglish).leftOut : []) tell(`note: ${line}`);
    const { trainer, controller } = loaded;
    if (length.updates === undefined && !controller.plan.isTimed) length.epochs ??= DEFAULT_EPOCHS;

    const rescue = async (cause: string, now: Progress): Promise<void> => {
      const saved = await writeRescued(out, await trainer.saveRun()).catch((error: unknown) => {
        throw new Error(`${cause}, and the run could not be saved anywhere else`, { cause: error });
      });
      const flags = [...restOf(controller, now), ...(savesRun ? ['--save-run'] : [])].join(' ');
      tell(`${cause}. The run is saved in ${saved}. To finish it:`);
      tell(`  rbm-lab train --from ${quoted(saved)} ${flags} --out ${quoted(out)}`);
    };
    const interruption = catchInterruption();
    try {
      const progress = await trainWithBar(trainer, length, interruption);
      if (interruption.aborted) return await rescue(`stopped after ${count(progress.updates)} updates`, progress);
      try {
        await writeWhole(out, savesRun ? await trainer.saveRun() : inFormatOf(out, await trainer.save()));
      } catch (error) {
        process.exitCode = 1;
        return await rescue((error as Error).message, progress);
      }
      const { settings } = trainer;
      const isTop = controller.training.data.below !== undefined;
      const size = `${trainer.data.columns} × ${settings.hidden}`;
      const kind = savesRun ? 'run' : 'model';
      const what = isTop ? `${kind} with a top layer of ${size}` : `${size} ${kind}`;
      if (!values.json) print(`Saved a ${what} to ${out}: ${describe(progress)}`);
      const health = await checkHealth(trainer, interruption);
      if (values.json) printJson({ ...progress, settings, health });
      else if (health) describeHealth(health).forEach(tell);
    } finally {
      trainer.close();
    }
  },
});

/** The flags that make the rest of the present layer, to the very update. The run file has any layers after it. */
function restOf({ goal, training }: Controller, now: Progress): string[] {
  const { rows } = training.data.summary;
  // Half an example short, so that rounding cannot ask for one more batch.
  const epochs = Math.max(0, Math.ceil(goal.examples ?? 0) - now.examples - 0.5) / rows;
  return [
    ...(goal.updates === undefined ? [] : [`--updates ${Math.max(0, goal.updates - now.updates)}`]),
    ...(goal.examples === undefined ? [] : [`--epochs ${Number(epochs.toFixed(String(rows).length + 1))}`]),
  ];
}

async function trainWithBar(trainer: Trainer, length: Length, signal: AbortSignal): Promise<Progress> {
  const bar = new ProgressBar();
  let mayFade = true;
  const onProgress = (now: Progress, share: number): void => {
    const { fadeTo } = trainer.settings;
    if (mayFade && fadeTo > 0 && now.updates > fadeTo) {
      mayFade = false;
      bar.clear();
      const wayOn = `--fade-to 0 --rate ${afterFading(trainer.settings).rate}`;
      tell(
        `note: the rate fades to zero at update ${count(fadeTo)}, and later updates learn nothing; to go on, add ${wayOn}`,
      );
    }
    bar.show(share, describe(now));
  };
  return trainer.train({ ...length, signal, onProgress }).finally(() => bar.clear());
}

function describe({ updates, examples, seconds }: Progress): string {
  return `${count(updates)} updates, ${seconds.toFixed(1)} s, ${count(Math.round(examples / seconds || 0))} examples/s`;
}
