// Gives dropped files a first look, on every screen. What is not a model, a run or missing MNIST is the user's data.
import '../features/own-data/opening.ts';
import { report } from '../state/notices.ts';
import { takeFiles } from '../state/open.ts';

let repeated: DragEvent | undefined;

function handOn(files: File[]): void {
  const dataTransfer = new DataTransfer();
  for (const file of files) dataTransfer.items.add(file);
  repeated = new DragEvent('drop', { dataTransfer });
  dispatchEvent(repeated);
}

addEventListener(
  'drop',
  (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    const hasFolder = [...(event.dataTransfer?.items ?? [])].some((item) => item.webkitGetAsEntry()?.isDirectory);
    if (event === repeated || files.length === 0 || hasFolder) return;
    // Their contents cannot be read while the event lasts, so the drop is claimed now and repeated if need be.
    event.preventDefault();
    takeFiles(files)
      .then((taken) => taken || handOn(files))
      .catch(report);
  },
  { capture: true },
);
