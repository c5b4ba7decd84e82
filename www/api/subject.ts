// A model file, and the data that it is to be put to.
import { resolveSettings, type SettingsInput } from '#engine';
import type { Sources } from '../engine/data-source.ts';
import { isBuiltIn, loadSources } from '../engine/datasets.ts';
import { ownDataError } from '../engine/import/problems.ts';
import type { ReadingHints } from '../engine/import/reading-hints.ts';
import { dataChoiceOf } from '../engine/plan.ts';
import { columnsOf, readAnyModel, type SavedFile } from '../engine/saved-file.ts';
import { definedIn } from '../engine/schedule.ts';

export interface ModelWithData {
  saved: SavedFile;
  /** The settings that were given, and what they leave open about the data. */
  input: SettingsInput;
  loadData: () => Promise<Sources>;
}

/**
 * Files are read as the model's own data was. If `given` names no data, a run file's own data is used, and otherwise the
 * `usual` set, unless the model has learnt from data of the user's own. The engine must be loaded.
 */
export async function openWithData(
  file: Blob,
  reading: ReadingHints['reading'],
  given: SettingsInput,
  usual: SettingsInput,
): Promise<ModelWithData> {
  const input = definedIn(given);
  const { data, binarize, digits, labelUnits } = { ...usual, ...input };
  let loading: Promise<Sources> | undefined;
  const load = (conversion?: string): Promise<Sources> =>
    (loading ??= loadSources(resolveSettings({ data, binarize, digits, labelUnits }), conversion));
  const dataHint = (): Promise<{ columns: number }> =>
    load().then(async (sources) => ({ columns: await columnsOf(sources), conversion: sources.conversion }));
  const saved = await readAnyModel(file, { reading, dataHint });

  const { run, sources, conversion } = saved;
  const isOfOwnData = conversion !== undefined || (run !== undefined && !isBuiltIn(run.settings.data));
  if (input.data !== undefined || !isOfOwnData) return { saved, input, loadData: () => load(conversion) };
  if (!run || !sources) throw ownDataError({ code: 'needs-own-data' });
  return { saved, input: { ...dataChoiceOf(run.settings), ...input }, loadData: () => Promise.resolve(sources) };
}
