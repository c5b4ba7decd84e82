// How things leave the page: as a file, a link or copied text.
import type { Download } from '../state/keeping/exports.ts';
import type { Page } from '../state/page.ts';

export function download([name, contents]: Download, page: Page): void {
  const href = URL.createObjectURL(contents instanceof Blob ? contents : new Blob([contents as BlobPart]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // The browser reads it only once the user has said where it should go.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
  // A sandbox may forbid downloads, and a page has no way to find that out.
  if (parent !== window) page.notices.show({ code: 'framed-download', link: linkTo(page.hashToShare(true) ?? '') });
}

export function linkTo(hash: string): string {
  // A host may need its own query to serve the page at all.
  return `${location.href.split(/[?#]/)[0]}${location.protocol === 'file:' ? '' : location.search}${hash}`;
}

/** The clipboard is closed to plain HTTP, which is how a classroom is served, and to most frames. The old way is not. */
export async function copy(field: HTMLInputElement): Promise<boolean> {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand('copy');
  }
}
