import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';

/** Copies data/ and packs thresholded MNIST into bits, using the engine that was just built. */
export async function buildAssets(assets: string): Promise<void> {
  cpSync('data', assets, { recursive: true });
  const engine = await import('#engine');
  engine.initSync({ module: readFileSync(join(assets, 'engine.wasm')) });
  for (const part of ['train', 't10k']) {
    const unzip = (kind: string): Buffer => gunzipSync(readFileSync(`data/mnist/${part}-${kind}-ubyte.gz`));
    const bits = engine.Data.fromIdx(unzip('images-idx3'), unzip('labels-idx1')).packBits();
    writeFileSync(join(assets, 'mnist', `${part}-bits.gz`), gzipSync(bits));
  }
}

/** Goes into every asset's URL, so that a browser never pairs new code with an old cached module. */
export function fingerprint(assets: string): string {
  const hash = createHash('sha256');
  for (const entry of readdirSync(assets, { recursive: true, withFileTypes: true })) {
    if (entry.isFile()) hash.update(readFileSync(join(entry.parentPath, entry.name)));
  }
  return hash.digest('hex').slice(0, 10);
}
