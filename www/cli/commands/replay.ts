import { engineVersion } from '#engine';
import { Controller } from '../../engine/controller.ts';
import { count } from '../../engine/import/description.ts';
import { withLifetime } from '../../engine/lifetime.ts';
import { readAddress } from '../../engine/link/address.ts';
import { replayFromParams } from '../../engine/link/plan-params.ts';
import type { Plan } from '../../engine/plan.ts';
import { PAGE_PARAMS, scopeOf } from '../../engine/link/scope.ts';
import { defineCommand, SWITCH, usageError } from '../command.ts';
import { DATA_FLAGS } from '../data-flags.ts';
import { withGivenFiles } from '../link-files.ts';
import { checkModelOutput, inFormatOf, READING_FLAG } from '../model-file.ts';
import { checkSpares, writeWhole } from '../output-file.ts';
import { withProgressBar } from '../progress-bar.ts';
import { print, printJson, tell } from '../terminal.ts';

export default defineCommand({
  usage: "rbm-lab replay 'LINK' --out MODEL.safetensors",
  summary: 'Make the model that a link describes, bit for bit. Nothing is fetched from the link.',
  flags: () => ({
    out: ['FILE', 'Where to save the model: .safetensors, or .npz for NumPy.'],
    data: ['SET', 'The file or folder of data, for a link that was made with data of its own.'],
    from: ['FILE', 'The model or run file, for a link that began from one.'],
    reading: READING_FLAG,
    'any-engine': [SWITCH, 'Replay a link from another engine version, although the weights will differ.'],
    json: [SWITCH, 'Print the totals, the settings and their changes as JSON.'],
    ...DATA_FLAGS,
  }),
  positionals: 1,

  async run(values, [link]) {
    const { out } = values;
    if (!link || !out)
      throw usageError("replay needs a link and a file: rbm-lab replay 'LINK' --out MODEL.safetensors");
    const linked = readLink(link.trim(), values['any-engine'] ?? false);
    for (const given of [values.data, values.from]) if (given) await checkSpares(given, out);
    await checkModelOutput(out);
    const plan = await withGivenFiles(linked, values);

    const { at = 0, settings, changes } = plan;
    await withLifetime(async (lifetime) => {
      const controller = await withProgressBar('frozen layers', ({ onProgress }) =>
        Controller.start(plan, lifetime, { onReplay: ({ share }) => onProgress(share) }),
      );
      // A run file may have been saved later than the link's update.
      if (plan.from?.run) await controller.ask('approach', at);
      const progress = await withProgressBar('replaying', ({ onProgress }) =>
        controller.play({ updates: at }, { onProgress: (_, share) => onProgress(share) }),
      );
      await writeWhole(out, inFormatOf(out, await controller.ask('model')));
      if (at === 0 && !plan.from)
        tell('note: the link names no update, so the model is untrained; Share adds the update to a link');
      if (values.json) printJson({ ...progress, settings, changes });
      else print(`Saved the model at update ${count(at)} to ${out}`);
    });
  },
});

/** Unlike the page, this refuses a link that has any fault, since a run that is marked must be the student's. */
function readLink(link: string, allowsAnyEngine: boolean): Plan {
  const [, search = '', hash = ''] = /^[^?#]*(\?[^#]*)?(#.*)?$/s.exec(link) ?? [];
  if (!search && !hash) throw usageError(`"${link.slice(0, 60)}" is not a link to a run: it has no # in it`);
  const { route, params, isCut } = readAddress(hash, search);
  if (isCut) throw usageError('the link has been cut short; put it in quotes, or ask for it again');
  if (scopeOf(route.screen) !== 'train') {
    throw usageError(`replay takes a link to the Watch, Train or Inspect screen, and this one is to "${route.screen}"`);
  }
  const { engine = String(engineVersion()) } = params;
  if (engine !== String(engineVersion())) {
    const cause = `the link is from engine version ${engine} and this is version ${engineVersion()}, so the weights would differ`;
    if (!allowsAnyEngine) throw usageError(`${cause}; add --any-engine to replay it all the same`);
    tell(`note: ${cause}`);
  }
  const ofRun = Object.entries(params).filter(([name]) => !PAGE_PARAMS.includes(name));
  return replayFromParams(Object.fromEntries(ofRun), (error) => {
    throw error;
  });
}
