// How good the recipes are. Build first. Usage: npx tsx benches/likelihood.ts WHAT [SETTING=VALUE…]
//   validate   trains on MNIST's first 50,000 training digits and scores on its last 10,000: for choosing a recipe
//   test       trains on all 60,000 and scores on the test set: for reporting one
//   pydeep     repeats the small example of PyDeep's documentation, whose likelihood is exact
// The first two take any setting, such as preset=best seed=2.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import type * as Api from '../www/api/node.ts';

const { createTrainer, evaluate, readData } = (await import(
  new URL('../dist/api/node.js', import.meta.url).href
)) as typeof Api;

const KEPT_FOR_TRAINING = 50_000;

async function train(options: Api.TrainerOptions, length?: Api.TrainOptions): Promise<Uint8Array> {
  const trainer = await createTrainer(options);
  const before = process.cpuUsage();
  const { updates, seconds } = await trainer.train(length);
  const busy = process.cpuUsage(before).user / 1e6;
  console.log(
    `${JSON.stringify(options)}: ${updates} updates in ${seconds.toFixed(0)} s (processor ${busy.toFixed(0)} s)`,
  );
  const model = await trainer.save();
  trainer.close();
  return model;
}

function show(name: string, { value, low = value, high = value }: Api.Evaluation['logLikelihood']): void {
  console.log(`  ${name}: ${value.toFixed(2)}${high > low ? ` ± ${((high - low) / 2).toFixed(2)}` : ''}`);
}

async function score(model: Uint8Array, options: Api.EvaluateOptions): Promise<void> {
  const start = performance.now();
  const found = await evaluate(model, { binarize: 'sample', reverse: true, ...options });
  const { logLikelihood, reverseLogLikelihood, annealing, warnings } = found;
  show(`AIS, ${annealing?.steps} steps in ${((performance.now() - start) / 1000).toFixed(0)} s`, logLikelihood);
  if (reverseLogLikelihood) show('reverse AIS', reverseLogLikelihood);
  for (const { message } of warnings) console.log(`    ${message}`);
}

/** The digits that validation keeps back, as an IDX file of their own. */
function validationDigits(): Uint8Array {
  const all = gunzipSync(readFileSync(new URL('../data/mnist/train-images-idx3-ubyte.gz', import.meta.url)));
  const file = Buffer.concat([all.subarray(0, 16), all.subarray(16 + 784 * KEPT_FOR_TRAINING)]);
  file.writeUInt32BE(all.readUInt32BE(4) - KEPT_FOR_TRAINING, 4);
  return file;
}

const [what, ...pairs] = process.argv.slice(2);
const given = Object.fromEntries(pairs.map((pair) => pair.split('='))) as Record<string, string>;

if (what === 'validate') {
  const model = await train({ ...given, rows: KEPT_FOR_TRAINING });
  await score(model, { data: (await readData(validationDigits())).name });
} else if (what === 'test') {
  await score(await train(given), {});
} else if (what === 'pydeep') {
  // PyDeep's first weights are uniform within 4 · √(6 / (visible + hidden)).
  const recipe = { hidden: 16, method: 'pcd', batch: 100, chains: 100, rate: 0.01, initialSpread: 0.346 };
  for (const centring of [true, false]) {
    for (const seed of [1, 2, 3]) {
      const { logLikelihood } = await evaluate(await train({ ...recipe, centring, seed, ...given }, { epochs: 50 }));
      show(`${logLikelihood.kind} test log-likelihood`, logLikelihood);
    }
  }
} else {
  console.error('usage: npx tsx benches/likelihood.ts validate|test|pydeep [SETTING=VALUE…]');
  process.exitCode = 2;
}
