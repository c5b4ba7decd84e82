import type { Download } from '../state/keeping/exports.ts';

export function download([name, contents]: Download): void {
  const href = URL.createObjectURL(contents instanceof Blob ? contents : new Blob([contents as BlobPart]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // The browser reads it only once the user has said where it should go.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}
