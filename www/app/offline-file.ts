// The one-file copy of the page: what it holds, and how it gets the files that it has no room for.
import { sha256 } from '@noble/hashes/sha2.js';
import { ignore } from '../engine/lifetime.ts';
import { problemError } from '../engine/problems.ts';

export class OfflineFile {
  /** scripts/offline.ts writes one of these for each asset. Its text is the gzipped file in base 64, or is empty. */
  private readonly holders = [...document.querySelectorAll<HTMLElement>('script[data-asset]')];
  /** The document before the page has changed it, since a file on a disk cannot fetch itself. */
  readonly untouched = document.documentElement.cloneNode(true) as HTMLElement;
  private readonly supplied = new Map<HTMLElement, Blob>();

  async readAsset(name: string): Promise<Uint8Array<ArrayBuffer>> {
    const holder = this.holders.find(({ dataset }) => dataset.asset === name);
    const reason = 'the offline file lacks it';
    if (!holder) throw problemError({ code: 'download-failed', name, reason, detail: 'not-in-offline-file' });
    const file = holder.textContent ? await fetch(`data:;base64,${holder.textContent}`) : this.supplied.get(holder);
    if (!file) throw problemError({ code: 'needs-grey-files' });
    return new Uint8Array(await file.arrayBuffer());
  }

  /**
   * Takes the files if they are all MNIST's own, zipped or not, and gives the names of those still missing. They are
   * known by their hashes, because Fashion-MNIST has the same names and sizes.
   */
  async supply(files: Blob[]): Promise<string[] | undefined> {
    const found = new Map<HTMLElement, Blob>();
    for (const file of files) {
      const holder = await holderOf(file, this.holders).catch(ignore);
      if (!holder) return undefined;
      found.set(holder, file);
    }
    found.forEach((file, holder) => this.supplied.set(holder, file));
    const missing = this.holders.filter((holder) => !holder.textContent && !this.supplied.has(holder));
    return missing.map(({ dataset }) => dataset.asset?.split('/').at(-1) ?? '');
  }
}

async function holderOf(file: Blob, holders: HTMLElement[]): Promise<HTMLElement | undefined> {
  const view = async (part: Blob): Promise<DataView> => new DataView(await part.arrayBuffer());
  const isZipped = (await view(file.slice(0, 2))).getUint16(0) === 0x1f8b;
  // A gzip file ends with its unzipped size, so most files are turned down unread.
  const size = isZipped ? (await view(file.slice(-4))).getUint32(0, true) : file.size;
  const holder = holders.find(({ dataset }) => Number(dataset.size) === size && file.size <= size);
  if (!holder) return undefined;
  const contents = isZipped ? file.stream().pipeThrough(new DecompressionStream('gzip')) : file;
  // Not crypto.subtle, which a page on plain HTTP does not have.
  const hash = sha256(new Uint8Array(await new Response(contents).arrayBuffer()));
  return btoa(String.fromCharCode(...hash)) === holder.dataset.sha256 ? holder : undefined;
}
