// Trains the models of Try it and Finding Z, bit for bit. After `npm run build`: npx tsx scripts/pretrain.ts [NAME…]
import { writeFileSync } from 'node:fs';
import { gzipAsync } from '@gfx/zopfli';
import type * as Api from '../www/api/node.ts';

const { createTrainer } = (await import(new URL('../dist/api/node.js', import.meta.url).href)) as typeof Api;

/** The same for both plain models, so that the method is their only difference. */
const PLAIN = { hidden: 128, rate: 0.05, fadeFrom: 10_000, fadeTo: 20_000 };
const LARGE = { precision: 'int16', initialBias: -2 };
const WITH_LABELS = { ...LARGE, labelUnits: true, method: 'pcd' };
/** Each model's layers, from the pixels upwards. They are spelled out, because the presets may improve. */
const MODELS: Record<string, (Api.TrainerOptions & { updates?: number })[]> = {
  cd: [{ ...PLAIN, method: 'cd' }],
  pcd: [{ ...PLAIN, method: 'pcd' }],
  'pcd-16': [{ hidden: 16, method: 'pcd', rate: 0.05, fadeFrom: 5000, fadeTo: 10_000 }],
  'cd-16': [{ hidden: 16, seed: 4, updates: 10_000 }],
  tiny: [
    { data: 'bars-and-stripes-2', hidden: 4, method: 'exact', batch: 'all', initialSpread: 1, rate: 0.5, fadeTo: 600 },
  ],
  labels: [{ ...WITH_LABELS, hidden: 500, k: 3, recognition: 0.6, rate: 0.6, fadeTo: 7000 }],
  deep: [
    { ...LARGE, hidden: 500, rate: 0.2, fadeTo: 20_000 },
    { ...WITH_LABELS, hidden: 1000, k: 2, recognition: 0.95, rate: 2, fadeTo: 14_000 },
  ],
};
/** These models' parameters are rounded to multiples of so much, so that they compress well. */
const GRIDS: Record<string, number | undefined> = { 'pcd-16': 1 / 256, 'cd-16': 1 / 256, labels: 1 / 64, deep: 1 / 64 };

/** In a safetensors file, the tensors follow a header of JSON, which follows its own length. */
function rounded(model: Uint8Array, grid: number): Buffer {
  const file = Buffer.from(model);
  const start = 8 + file.readUInt32LE(0);
  const header = JSON.parse(file.toString('utf8', 8, start)) as Record<
    string,
    { dtype?: string; data_offsets: number[] }
  >;
  for (const { data_offsets } of Object.values(header).filter(({ dtype }) => dtype === 'F32')) {
    const [from = 0, to = 0] = data_offsets;
    // Adding zero turns −0 into 0.
    for (let at = start + from; at < start + to; at += 4)
      file.writeFloatLE(Math.round(file.readFloatLE(at) / grid) * grid + 0, at);
  }
  return file;
}

const wanted = process.argv.slice(2);
for (const [name, layers] of Object.entries(MODELS).filter(([name]) => wanted.length === 0 || wanted.includes(name))) {
  let model: Uint8Array | undefined;
  for (const { updates, ...settings } of layers) {
    const trainer = await createTrainer({ ...settings, on: model });
    await trainer.train({ updates: updates ?? Number(settings.fadeTo) });
    model = await trainer.save();
    trainer.close();
  }
  const grid = GRIDS[name];
  const bytes = grid ? rounded(model as Uint8Array, grid) : (model as Uint8Array);
  const isLarge = layers.some(({ labelUnits }) => labelUnits);
  const file = `data/models/${name}.safetensors${isLarge ? '.gz' : ''}`;
  writeFileSync(
    new URL(`../${file}`, import.meta.url),
    // Zopfli takes a minute to save 8% more than zlib, and every visitor downloads the result.
    isLarge ? await gzipAsync(bytes, { numiterations: 3 }) : bytes,
  );
  console.log(`Wrote ${file}`);
}
