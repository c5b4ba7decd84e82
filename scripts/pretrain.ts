// Trains the Play screen's two models, bit for bit. After `npm run build`: npx tsx scripts/pretrain.ts
import { writeFileSync } from 'node:fs';
import type * as Api from '../www/api/node.ts';

const { createTrainer } = (await import(new URL('../dist/api/node.js', import.meta.url).href)) as typeof Api;

const UPDATES = 20_000;
/** The same for both, so that the method is their only difference. */
const RECIPE = { hidden: 128, k: 1, batch: 64, rate: 0.05, fadeFrom: UPDATES / 2, fadeTo: UPDATES, seed: 1 };

for (const method of ['cd', 'pcd']) {
  const trainer = await createTrainer({ ...RECIPE, method });
  await trainer.train({ updates: UPDATES });
  const file = `data/models/${method}.safetensors`;
  writeFileSync(new URL(`../${file}`, import.meta.url), await trainer.save());
  trainer.close();
  console.log(`Wrote ${file}`);
}
