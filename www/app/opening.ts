// Tells files apart, whether they have been dropped or chosen.
import { fromBlob, type OwnFile } from '../engine/import/own-file.ts';
import { isOwnData } from '../engine/link/attachment-names.ts';
import { hasProblem } from '../engine/problems.ts';
import { isSavedFile } from '../engine/saved-file.ts';
import { loadEngine } from '../engine/wasm.ts';
import { mayBeModel } from '../state/compare/opened-models.ts';
import { isBackup } from '../state/keeping/backup.ts';
import { isLessonFile } from '../state/lessons/lesson-file.ts';
import type { Page } from '../state/page.ts';
import type { OfflineFile } from './offline-file.ts';

/** Opens a model, a run, a lesson or a backup, or gives the offline file MNIST's grey levels. Any other files are data. */
export type TakeFiles = (files: File[]) => Promise<void>;

/** On the Compare screen, models join the comparison. False if they are none, or if another screen is on show. */
export async function opensOnCompare({ opener, route }: Page, files: OwnFile[]): Promise<boolean> {
  if (route.value.screen !== 'compare' || !files.some(mayBeModel)) return false;
  const isOurs = files.some(({ name }) => /\.safetensors$/i.test(name));
  return opener.compare(files).then(() => true, isOurs ? undefined : unlessData);
}

export function fileOpener(page: Page, offline: OfflineFile | undefined): TakeFiles {
  const { opener, notices, unsettled } = page;
  /** False if it is none of those four. */
  const open = async (file: File): Promise<boolean> => {
    if (await isLessonFile(file)) await opener.openLesson(file);
    else if (await isBackup(file)) await opener.restore(file);
    // The name counts too, so that a damaged model is not taken for data.
    else if (/\.safetensors$/i.test(file.name) || (await isSavedFile(file))) await opener.openModel(file);
    else return /\.(npz|mat)$/i.test(file.name) && opener.openModel(file).then(() => true, unlessData);
    return true;
  };
  const take: TakeFiles = async (files) => {
    // Files can be dropped while the page is still starting.
    await loadEngine();
    const listed = files.map((file) => fromBlob(file));
    if (listed.every(mayBeModel) && (await opensOnCompare(page, listed))) return;
    // Several files are the parts of one set, unless a setup has asked for a model too.
    const isOneByOne = files.length === 1 || opener.lacking.some((name) => !isOwnData(name));
    const rest: File[] = [];
    for (const file of files) if (!isOneByOne || !(await open(file))) rest.push(file);
    if (rest.length === 0) return;
    const missing = await offline?.supply(rest);
    if (missing) notices.show({ code: 'grey-files', missing });
    else opener.offerData(Promise.resolve(rest.map((file) => fromBlob(file))));
  };
  return (files) => unsettled.track(take(files));
}

/** .npz and .mat files hold data as often as models. What is wrong with data is for the dialog that reads it to say. */
function unlessData(error: unknown): false {
  if (hasProblem(error) && ['not-safetensors', 'unreadable', 'foreign-format'].includes(error.problem.code))
    return false;
  throw error;
}
