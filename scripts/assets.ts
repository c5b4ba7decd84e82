import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { remembered } from './remembering.ts';

/** Copies data/ and packs thresholded MNIST into bits, using the engine that was just built. */
export async function buildAssets(assets: string): Promise<void> {
  cpSync('data', assets, { recursive: true });
  const engine = await import('#engine');
  const module = readFileSync(join(assets, 'engine.wasm'));
  engine.initSync({ module });
  for (const part of ['train', 't10k']) {
    const read = (kind: string): Buffer => readFileSync(`data/mnist/${part}-${kind}-ubyte.gz`);
    const [name, images, labels] = [`mnist/${part}-bits.gz`, read('images-idx3'), read('labels-idx1')];
    const pack = (): Buffer =>
      gzipSync(engine.Data.fromIdx(gunzipSync(images), gunzipSync(labels)).packBits(), { level: 9 });
    writeFileSync(join(assets, name), await remembered(name, [module, images, labels], pack));
  }
}

/** What the page's code is told of the assets: see www/globals.d.ts. */
export interface AboutAssets {
  version: string;
  sizes: typeof ASSET_SIZES;
}

/** Each file by the name that the page asks for. */
export function readAssets(assets: string): [name: string, stored: Buffer][] {
  const files = readdirSync(assets, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const names = files.map((entry) => relative(assets, join(entry.parentPath, entry.name)).replaceAll(sep, '/'));
  return names.sort().map((name) => [name, readFileSync(join(assets, name))]);
}

export function describeAssets(assets: string): AboutAssets {
  // It goes into every asset's URL, so that a browser never pairs new code with an old cached module.
  const hash = createHash('sha256');
  const sizes: AboutAssets['sizes'] = {};
  for (const [name, stored] of readAssets(assets)) {
    hash.update(stored);
    // A gzip file ends with its unzipped size.
    sizes[name] = name.endsWith('.gz')
      ? { zipped: stored.length, plain: stored.readUInt32LE(stored.length - 4) }
      : { zipped: gzipSync(stored).length, plain: stored.length };
  }
  return { version: hash.digest('hex').slice(0, 10), sizes };
}
