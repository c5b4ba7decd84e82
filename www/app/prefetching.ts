// Fetches what the other screens need before they are opened, so that a network that drops later does no harm.
import { ignore } from '../engine/lifetime.ts';
import type { Platform } from '../engine/platform.ts';

type ReadAsset = Platform['readAsset'];

/** The grey digits are left out: they are 11 MB, and few ask for them. */
const IS_WORTH_HAVING = /\.wasm$|\.safetensors|-bits\.gz$/;
/** The first screen has the network and the cores to itself for this long. */
const PATIENCE_MILLISECONDS = 2000;

/** Whether the user has asked the browser to save data. Only Chromium tells. */
function savesData(): boolean {
  return (navigator as { connection?: { saveData?: boolean } }).connection?.saveData === true;
}

/** Reads as `download` does, but from memory where `quietly` has already fetched the file. */
export function withPrefetching(names: string[], download: ReadAsset, quietly: ReadAsset): ReadAsset {
  const fetched = new Map<string, Uint8Array<ArrayBuffer>>();
  const wanted = new Set(names.filter((name) => IS_WORTH_HAVING.test(name)));
  let inHand = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const prefetch = async (): Promise<void> => {
    if (savesData()) return;
    for (const font of document.fonts) font.load().catch(ignore);
    for (const name of wanted) {
      if (inHand > 0) return;
      const bytes = await quietly(name).catch(ignore);
      if (bytes && wanted.delete(name)) fetched.set(name, bytes);
    }
  };
  const whenIdle = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => void prefetch(), PATIENCE_MILLISECONDS);
  };
  addEventListener('online', whenIdle);

  return async (name) => {
    const known = fetched.get(name);
    if (known) return known;
    inHand++;
    try {
      const bytes = await download(name);
      // Everything else is kept by whatever asked for it, once it has proved sound.
      if (!name.startsWith('models/')) wanted.delete(name);
      return bytes;
    } finally {
      inHand--;
      whenIdle();
    }
  };
}
