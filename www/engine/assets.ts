import { platform } from './platform.ts';
import { problemError } from './problems.ts';

/** Reads an asset, unzipping it unless a server already has. */
export async function loadAsset(name: string): Promise<Uint8Array<ArrayBuffer>> {
  const stored = await platform().readAsset(name);
  if (stored[0] !== 0x1f || stored[1] !== 0x8b) return stored;
  try {
    const unzipped = new Blob([stored]).stream().pipeThrough(new DecompressionStream('gzip'));
    return new Uint8Array(await new Response(unzipped).arrayBuffer());
  } catch {
    throw problemError({ code: 'download-failed', name, reason: 'the file arrived damaged', detail: 'damaged' });
  }
}

/** Loads each key once, but tries again after a failure. */
export function loadOnce<T>(load: (key: string) => Promise<T>): (key: string) => Promise<T> {
  const loading = new Map<string, Promise<T>>();
  return (key) => {
    const result = loading.get(key) ?? load(key);
    loading.set(key, result);
    result.catch(() => loading.delete(key));
    return result;
  };
}
