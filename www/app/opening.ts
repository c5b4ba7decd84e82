import { hasProblem } from '../engine/problems.ts';
import { isSavedFile } from '../engine/saved-file.ts';
import { loadEngine } from '../engine/wasm.ts';
import { isBackup } from '../state/keeping/backup.ts';
import type { Page } from '../state/page.ts';
import type { OfflineFile } from './offline-file.ts';

/** Opens a model, a run, a lesson or a backup, or gives the offline file MNIST's grey levels. False for any other files. */
export type TakeFiles = (files: File[]) => Promise<boolean>;

export function fileOpener(page: Page, offline: OfflineFile | undefined): TakeFiles {
  const take: TakeFiles = async (files) => {
    const [first] = files;
    if (!first) return false;
    // Files can be dropped while the page is still starting.
    await loadEngine();
    if (files.length === 1 && /\.json$/i.test(first.name)) return page.openLessonFile(first).then(() => true);
    if (files.length === 1 && (await isBackup(first))) return page.restore(first).then(() => true);
    // The name counts too, so that a damaged model is not taken for data.
    const isSaved = /\.safetensors$/i.test(first.name) || (await isSavedFile(first));
    if (files.length === 1 && isSaved) return page.openFile(first).then(() => true);
    if (files.length === 1 && /\.(npz|mat)$/i.test(first.name)) return opensAsModel(page, first);
    const missing = await offline?.supply(files);
    if (missing) page.notices.show({ code: 'grey-files', missing });
    return missing !== undefined;
  };
  return (files) => page.unsettled.track(take(files));
}

/** These formats hold data as often as models. What is wrong with data is for the dialog that reads it to say. */
async function opensAsModel(page: Page, file: File): Promise<boolean> {
  try {
    await page.openFile(file);
    return true;
  } catch (error) {
    if (hasProblem(error) && ['not-safetensors', 'unreadable', 'foreign-format'].includes(error.problem.code))
      return false;
    throw error;
  }
}
