import { presetLayers, presetNames, resolveSettings, type Progress } from '#engine';
import { amount, createTrainer, hasEnd, type Trainer } from '../../api/trainer.ts';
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
import { describeHealth, healthOf } from '../verdict.ts';

const DEFAULT_EPOCHS = '10';

/** How much more to train. With neither, a preset trains to its end. */
interface Length {
  updates: number | undefined;
  epochs: number | undefined;
}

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
    const length = lengthOf(values);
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
    const { loaded: trainer, own } = await withDataFlags(values.from && !input.data ? undefined : data, values, () =>
      createTrainer({ ...input, preset, from, on, reading }),
    );
    for (const line of own ? describeData(own.understanding, inEnglish).leftOut : []) tell(`note: ${line}`);
    const start = await trainer.train({ updates: 0 });

    const rescue = async (cause: string, now: Progress): Promise<void> => {
      const saved = await writeRescued(out, await trainer.saveRun()).catch((error: unknown) => {
        throw new Error(`${cause}, and the run could not be saved anywhere else`, { cause: error });
      });
      const isStack = preset && presetLayers(preset).length > 1;
      const rest = isStack
        ? [`--preset ${preset} --seed ${trainer.settings.seed}`]
        : restOf(length, trainer, start, now);
      const flags = [...rest, ...(savesRun ? ['--save-run'] : [])].join(' ');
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
      const isTop = on !== undefined || (preset !== undefined && presetLayers(preset).length > 1);
      const size = `${trainer.data.columns} × ${settings.hidden}`;
      const kind = savesRun ? 'run' : 'model';
      const what = isTop ? `${kind} with a top layer of ${size}` : `${size} ${kind}`;
      if (!values.json) print(`Saved a ${what} to ${out}: ${describe(progress)}`);
      const health = await healthOf(trainer, interruption);
      if (values.json) printJson({ ...progress, settings, health });
      else if (health) describeHealth(health).forEach(tell);
    } finally {
      trainer.close();
    }
  },
});

function lengthOf(given: { updates?: string; epochs?: string; preset?: string }): Length {
  const { updates, epochs = updates === undefined && !hasEnd(given.preset) ? DEFAULT_EPOCHS : undefined } = given;
  return {
    updates: updates === undefined ? undefined : amount('updates', updates),
    epochs: epochs === undefined ? undefined : amount('epochs', epochs),
  };
}

/** The flags that make the rest of `length`, to the very update. */
function restOf({ updates, epochs }: Length, { data, settings }: Trainer, start: Progress, now: Progress): string[] {
  const lastUpdate = updates === undefined ? settings.fadeTo : start.updates + updates;
  const byUpdates = `--updates ${Math.max(0, lastUpdate - now.updates)}`;
  if (epochs === undefined) return [byUpdates];
  // Half an example short, so that rounding cannot ask for one more batch.
  const examples = Math.ceil(start.examples + epochs * data.rows) - now.examples - 0.5;
  const byEpochs = `--epochs ${Number(Math.max(0, examples / data.rows).toFixed(String(data.rows).length + 1))}`;
  return updates === undefined ? [byEpochs] : [byUpdates, byEpochs];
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
