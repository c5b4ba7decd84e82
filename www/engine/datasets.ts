import { Data, type Settings } from '#engine';
import { loadAsset, loadOnce } from './assets.ts';
import type { DataSource, Sources } from './data-source.ts';
import { loadMagnet, magnetOf } from './magnets.ts';
import { loadOwnData, type Needs } from './own-data.ts';
import { loadEngine } from './wasm.ts';

type DataChoice = Pick<Settings, 'data' | 'binarize'> & Needs;

/** Thresholded MNIST is small enough to keep. The grey files are not, and the browser caches them. */
const loadBits = loadOnce((part) => loadAsset(`mnist/${part}-bits.gz`));

async function loadMnist(part: 'train' | 't10k', { binarize }: DataChoice): Promise<DataSource> {
  if (binarize === 'threshold') return { packed: await loadBits(part) };
  const [images, labels] = await Promise.all([
    loadAsset(`mnist/${part}-images-idx3-ubyte.gz`),
    loadAsset(`mnist/${part}-labels-idx1-ubyte.gz`),
  ]);
  return { images, labels };
}

/** The engine must be loaded. */
export function isBuiltIn(name: string): boolean {
  const pattern = Data.pattern(name);
  pattern?.free();
  return name === 'mnist' || name === 'mnist-test' || pattern !== undefined || magnetOf(name) !== undefined;
}

/** Finds the set that the settings name, and its held-out part if it has one. Files are read by any `conversion`. */
export async function loadSources(choice: DataChoice, conversion?: string): Promise<Sources> {
  if (choice.data === 'mnist-test') return { training: await loadMnist('t10k', choice) };
  if (choice.data === 'mnist') {
    const [training, heldOut] = await Promise.all([loadMnist('train', choice), loadMnist('t10k', choice)]);
    return { training, heldOut };
  }
  await loadEngine();
  const magnet = magnetOf(choice.data);
  if (magnet) return loadMagnet(magnet);
  const pattern = Data.pattern(choice.data);
  if (!pattern) return loadOwnData(choice.data, choice, conversion);
  const packed = pattern.packBits();
  pattern.free();
  return { training: { packed } };
}
