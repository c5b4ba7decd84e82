// Files and folders that are dropped anywhere on the page.
import { fromBlob, type OwnFile } from '../engine/import/own-file.ts';
import { ownDataError } from '../engine/import/problems.ts';
import { ignore } from '../engine/lifetime.ts';
import type { Page } from '../state/page.ts';
import { dataSetText } from '../ui/text/data-sets.ts';
import { opensOnCompare, type TakeFiles } from './opening.ts';

/** A folder is the user's data, unless it brings checkpoints to the Compare screen. */
export function watchForDrops(page: Page, takeFiles: TakeFiles): void {
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;
  const endHint = (): void => void delete document.body.dataset.dropHint;
  const offer = (event: DragEvent): void => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.dataset.dropHint = dataSetText.dropAnywhere;
  };
  // Both, or a drop is lost when what lies under the pointer has just been replaced.
  addEventListener('dragenter', offer);
  addEventListener('dragover', offer);
  addEventListener('dragleave', (event) => event.relatedTarget ?? endHint());
  addEventListener('drop', (event) => {
    endHint();
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    const items = [...event.dataTransfer.items];
    const hasFolder = items.some((item) => item.webkitGetAsEntry()?.isDirectory);
    if (!hasFolder) return void takeFiles([...event.dataTransfer.files]).catch(page.notices.report);
    // Listing a large folder takes a while, so the dialog opens first. It reports a listing that fails.
    const listed = Promise.all(items.map(filesInItem)).then((lists) => lists.flat());
    listed.catch(ignore);
    if (page.route.value.screen !== 'compare') return page.opener.offerData(listed);
    page.unsettled
      .track(listed.then((files) => opensOnCompare(page, files)))
      .then((areModels) => areModels || page.opener.offerData(listed), page.notices.report);
  });
}

/** An item can be asked for its contents only while the event lasts. */
async function filesInItem(item: DataTransferItem): Promise<OwnFile[]> {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (!entry?.isDirectory) return file ? [fromBlob(file)] : [];
  return filesInEntry(entry).catch((error: Error) => {
    throw ownDataError({ code: 'cannot-open', name: entry.name, reason: error.message });
  });
}

async function filesInEntry(entry: FileSystemEntry): Promise<OwnFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [fromBlob(file, entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: OwnFile[][] = [];
  // Browsers list a folder a hundred entries at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map(filesInEntry))));
  }
}
