// The files that a link names, as the user gives them in flags. A link never gets to name a path that is then read.
import { basename } from 'node:path';
import { attachModel, attachSet, linkHashOf, type Listing } from '../engine/attachments.ts';
import type { Sources } from '../engine/data-source.ts';
import { isBuiltIn, loadSources } from '../engine/datasets.ts';
import { isDrawing } from '../engine/import/drawing.ts';
import { hashIn, titleOf } from '../engine/link/attachment-names.ts';
import { loadOwnData } from '../engine/own-data.ts';
import type { Plan } from '../engine/plan.ts';
import { columnsOf, readAnyModel, type SavedFile } from '../engine/saved-file.ts';
import { usageError, type Values } from './command.ts';
import { withDataFlags, type DATA_FLAGS } from './data-flags.ts';
import { readModel } from './model-file.ts';
import { tell } from './terminal.ts';

type Given = Values<typeof DATA_FLAGS> & { data?: string; from?: string; reading?: string };

/** The plan with its files. Refuses any but those that the link was made with. */
export async function withGivenFiles(plan: Plan, given: Given): Promise<Plan> {
  const { settings, named } = plan;
  const [modelName, isOwn] = [named?.from ?? named?.on, !isBuiltIn(settings.data) && !isDrawing(settings.data)];
  if (given.data && !isOwn) throw usageError(`the link's data is ${settings.data}, so it takes no --data`);
  if (given.from && !modelName) throw usageError('the link begins from random weights, so it takes no --from');
  if (modelName && !given.from)
    throw usageError(`the link needs the model "${titleOf(modelName)}"; give the file with --from`);

  const readData = async (saved?: SavedFile): Promise<Sources> => {
    if (!isOwn) return (await withDataFlags(settings.data, given, () => loadSources(settings))).loaded;
    const sources = given.data ? await readOwnData(plan, given.data, given, saved) : saved?.sources;
    if (!sources)
      throw usageError(`the link needs its author's own data, "${titleOf(settings.data)}"; give the file with --data`);
    const advice = '; it takes the same files, read with the same corrections, such as --threshold';
    check(settings.data, await attachSet(new Map(), sources), given.data ?? given.from, advice);
    return sources;
  };
  if (!modelName || !given.from) return { ...plan, sources: await readData() };
  const dataHint = (): Promise<{ columns: number }> =>
    readData().then(async (sources) => ({ columns: await columnsOf(sources), conversion: sources.conversion }));
  const saved = await readAnyModel(new Blob([await readModel(given.from)]), { reading: given.reading, dataHint });
  check(modelName, await attachModel(new Map(), saved.bytes), given.from);
  const sources = await readData(saved);
  return { ...plan, sources, ...(named?.from ? { from: { ...saved, sources } } : { on: saved.bytes }) };
}

/** The page keeps a set's grey levels. A run that `train` saved without them may have been opened there, though. */
async function readOwnData({ settings }: Plan, data: string, flags: Given, saved?: SavedFile): Promise<Sources> {
  const read = async (): Promise<Sources> => {
    const asInTrain = await loadSources({ ...settings, data }, saved?.conversion);
    const hash = hashIn(settings.data);
    const isIt = !hash || hash === linkHashOf(await attachSet(new Map(), asInTrain));
    return isIt ? asInTrain : loadOwnData(data, {}, saved?.conversion);
  };
  return (await withDataFlags(data, flags, read)).loaded;
}

function check(name: string, listing: Listing, path = '', advice = ''): void {
  const [hash, file] = [hashIn(name), basename(path)];
  if (!hash) tell(`note: the link has no hash of "${titleOf(name)}", so nothing shows that ${file} is the same`);
  else if (hash !== linkHashOf(listing))
    throw usageError(`${file} is not the "${titleOf(name)}" that the link was made with${advice}`);
}
