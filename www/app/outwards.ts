// How things leave the page: as a file, a link or copied text.
import { publicAddress, type PublicAddress } from '../engine/link/public-address.ts';
import type { Download } from '../state/keeping/exports.ts';
import type { Page } from '../state/page.ts';

/** The browser reads a file only once the user has said where it should go. */
const FILE_LIFETIME_MILLISECONDS = 600_000;

export function download([name, contents]: Download, page: Page): void {
  const href =
    contents instanceof URL
      ? contents.href
      : URL.createObjectURL(contents instanceof Blob ? contents : new Blob([contents as BlobPart]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  const lifetime = AbortSignal.timeout(FILE_LIFETIME_MILLISECONDS);
  lifetime.addEventListener('abort', () => URL.revokeObjectURL(href));
  // A sandbox may forbid downloads, and a page has no way to find that out. A sandboxed tab has no origin.
  const { base, isHosted } = pageAddress();
  const isFramed = parent !== window;
  if (!isFramed && !(isHosted && self.origin === 'null')) return;
  const link = isFramed && isHosted ? base + (page.hashToShare(true) ?? '') : undefined;
  page.notices.show({ code: 'sandboxed-download', file: { name, href }, link }, lifetime);
}

export function pageAddress(): PublicAddress {
  return publicAddress(document.URL);
}

/** A file that is served with the page. `fetch` refuses an address with a password in it, and quotes it in the error. */
export function besidePage(path: string): URL {
  return Object.assign(new URL(path, document.baseURI), { username: '', password: '' });
}

/** The clipboard is closed to plain HTTP, which is how a classroom is served, and to most frames. The old way is not. */
export async function copy(field: HTMLElement): Promise<boolean> {
  const isInput = field instanceof HTMLInputElement;
  if (isInput) field.select();
  else getSelection()?.selectAllChildren(field);
  try {
    await navigator.clipboard.writeText(isInput ? field.value : field.textContent);
    return true;
  } catch {
    return document.execCommand('copy');
  }
}
