import { engineVersion } from '#engine';
import { Controller } from '../../engine/controller.ts';
import { isBuiltIn, loadSources } from '../../engine/datasets.ts';
import { count } from '../../engine/import/description.ts';
import { isDrawing } from '../../engine/import/drawing.ts';
import { withLifetime } from '../../engine/lifetime.ts';
import { readAddress } from '../../engine/link/address.ts';
import { replayFromParams } from '../../engine/link/plan-params.ts';
import type { Plan } from '../../engine/plan.ts';
import { PAGE_PARAMS, scopeOf } from '../../engine/link/scope.ts';
import { defineCommand, SWITCH, usageError } from '../command.ts';
import { DATA_FLAGS, withDataFlags } from '../data-flags.ts';
import { checkModelOutput, inFormatOf } from '../model-file.ts';
import { checkSpares, writeWhole } from '../output-file.ts';
import { withProgressBar } from '../progress-bar.ts';
import { print, printJson, tell } from '../terminal.ts';

export default defineCommand({
  usage: "rbm-lab replay 'LINK' --out MODEL.safetensors",
  summary: 'Make the model that a link describes, bit for bit. Nothing is fetched from the link.',
  flags: () => ({
    out: ['FILE', 'Where to save the model: .safetensors, or .npz for NumPy.'],
    data: ['SET', 'The file or folder of data, for a link that was made with data of its own.'],
    'any-engine': [SWITCH, 'Replay a link from another engine version, although the weights will differ.'],
    json: [SWITCH, 'Print the totals, the settings and their changes as JSON.'],
    ...DATA_FLAGS,
  }),
  positionals: 1,

  async run(values, [link]) {
    const { out } = values;
    if (!link || !out)
      throw usageError("replay needs a link and a file: rbm-lab replay 'LINK' --out MODEL.safetensors");
    const plan = readLink(link.trim(), values['any-engine'] ?? false);
    const named = plan.settings.data;
    // A link never gets to name a path that is then read.
    if (!values.data && !isBuiltIn(named) && !isDrawing(named)) {
      throw usageError(
        `the link needs its author's own data, "${named.replace(/^own:/, '')}"; give the file with --data`,
      );
    }
    const settings = { ...plan.settings, data: values.data ?? named };
    await checkSpares(settings.data, out);
    await checkModelOutput(out);
    const { loaded: sources } = await withDataFlags(settings.data, values, () => loadSources(settings));

    const { at = 0, changes } = plan;
    await withLifetime(async (lifetime) => {
      const controller = await withProgressBar('frozen layers', ({ onProgress }) =>
        Controller.start({ ...plan, settings, sources }, lifetime, { onReplay: ({ share }) => onProgress(share) }),
      );
      const progress = await withProgressBar('replaying', ({ onProgress }) =>
        controller.play({ updates: at }, { onProgress: (_, share) => onProgress(share) }),
      );
      await writeWhole(out, inFormatOf(out, await controller.ask('model')));
      if (at === 0) tell('note: the link names no update, so the model is untrained; Share adds the update to a link');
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
