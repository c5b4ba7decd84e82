import { isSavedFile } from '../engine/saved-file.ts';
import { loadEngine } from '../engine/wasm.ts';
import type { Page } from '../state/page.ts';
import type { OfflineFile } from './offline-file.ts';

/** Opens a model or a run, or gives the offline file MNIST's grey levels. False if the files are neither. */
export type TakeFiles = (files: File[]) => Promise<boolean>;

export function fileOpener(page: Page, offline: OfflineFile | undefined): TakeFiles {
  const take: TakeFiles = async (files) => {
    const [first] = files;
    if (!first) return false;
    // Files can be dropped while the page is still starting.
    await loadEngine();
    if (files.length === 1 && (await isSavedFile(first))) return page.openFile(first).then(() => true);
    const missing = await offline?.supply(files);
    if (missing) page.notices.show({ code: 'grey-files', missing });
    return missing !== undefined;
  };
  return (files) => page.unsettled.track(take(files));
}
