// Files and folders that are dropped anywhere on the page.
import { importText } from '../features/own-data/text.ts';
import { fromBlob, type OwnFile } from '../engine/import/own-file.ts';
import { ownDataError } from '../engine/import/problems.ts';

/** `onDrop` hears of a drop at once, though listing a large folder takes a while. */
export function watchForDrops(onDrop: (files: Promise<OwnFile[]>) => void): void {
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;
  const endHint = (): void => void delete document.body.dataset.dropHint;
  const offer = (event: DragEvent): void => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.dataset.dropHint = importText.dropAnywhere;
  };
  // Both, or a drop is lost when what lies under the pointer has just been replaced.
  addEventListener('dragenter', offer);
  addEventListener('dragover', offer);
  addEventListener('dragleave', (event) => event.relatedTarget ?? endHint());
  addEventListener('drop', endHint, { capture: true });
  addEventListener('drop', (event) => {
    // A part of the page that takes files of its own has prevented the default already.
    if (!event.dataTransfer || !hasFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    onDrop(Promise.all([...event.dataTransfer.items].map(filesInItem)).then((lists) => lists.flat()));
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
