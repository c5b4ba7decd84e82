import { describeRange, presetNames, resolveSettings, settingSpecs, type Progress } from '#engine';
import { amount, createTrainer, hasEnd, type Trainer } from '../../api/trainer.ts';
import { count } from '../../engine/import/description.ts';
import { readFlags, usageError, type Command } from '../command.ts';
import { DATA_FLAG_HELP, DATA_FLAGS, withDataFlags } from '../data-flags.ts';
import { readModel } from '../model-file.ts';
import { checkWritable, writeWhole } from '../output-file.ts';
import { ProgressBar } from '../progress-bar.ts';

const DEFAULT_EPOCHS = '10';

const flagFor = (setting: string): string => setting.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

function describe({ updates, examples, seconds }: Progress): string {
  return `${count(updates)} updates, ${seconds.toFixed(1)} s, ${count(Math.round(examples / seconds || 0))} examples/s`;
}

export default {
  usage: 'rbm-lab train [options] --out MODEL.safetensors',
  summary: 'Train a model and save it.',
  options() {
    const defaults = resolveSettings({});
    return [
      ['--out FILE', 'Where to save the model.'],
      ['--epochs E', `Passes over the data (${DEFAULT_EPOCHS}, unless --updates or the preset sets the length).`],
      ['--updates N', 'Stop after this many updates.'],
      ['--preset NAME', `Start from a recipe: ${presetNames().join(', ')}.`],
      ['--from FILE', 'Train on from a model, or resume a run.'],
      ['--save-run', 'Save the whole run, which also opens as a model.'],
      ['--json', 'Print the totals and the settings as JSON.'],
      ...settingSpecs().map(({ name, about, range }): [string, string] => [
        `--${flagFor(name)}`,
        `${about} Takes ${describeRange(range)} (${defaults[name]}).`,
      ]),
      ...DATA_FLAG_HELP,
    ];
  },

  async run(args) {
    const text = { type: 'string' } as const;
    const names = settingSpecs().map(({ name }) => name);
    const { values } = readFlags(args, {
      ...Object.fromEntries(names.map((name) => [flagFor(name), text])),
      ...{ out: text, epochs: text, updates: text, preset: text, json: { type: 'boolean' } },
      ...{ from: text, 'save-run': { type: 'boolean' } },
      ...DATA_FLAGS,
    });
    const given = names.map((name) => [name, (values as Record<string, string | undefined>)[flagFor(name)]] as const);
    const input = Object.fromEntries(given);
    const { data } = resolveSettings(input, values.preset);
    const {
      out,
      updates,
      epochs = updates === undefined && !hasEnd(values.preset) ? DEFAULT_EPOCHS : undefined,
    } = values;
    const length = {
      updates: updates === undefined ? undefined : amount('updates', updates),
      epochs: epochs === undefined ? undefined : amount('epochs', epochs),
    };
    if (!out) throw usageError('train needs --out MODEL.safetensors');
    await checkWritable(out);

    const from = values.from === undefined ? undefined : await readModel(values.from);
    const create = (): Promise<Trainer> => createTrainer({ ...input, preset: values.preset, from });
    const { loaded: trainer } = await withDataFlags(data, values, create);
    const { settings } = trainer;
    const bar = new ProgressBar();
    const progress = await trainer
      .train({ ...length, onProgress: (now, share) => bar.show(share, describe(now)) })
      .finally(() => bar.clear());
    await writeWhole(out, await (values['save-run'] ? trainer.saveRun() : trainer.save()));
    trainer.close();

    const size = `${trainer.data.columns} × ${settings.hidden}`;
    const report = `Saved a ${size} ${values['save-run'] ? 'run' : 'model'} to ${out}: ${describe(progress)}`;
    console.log(values.json ? JSON.stringify({ ...progress, settings }) : report);
  },
} satisfies Command;
