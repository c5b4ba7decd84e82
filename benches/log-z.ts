// The time until log Z is known to ±0.75 nats: `evaluate` against plain AIS in PyTorch, each on every core.
// Build first. Usage: npx tsx benches/log-z.ts MODEL.safetensors…, for models of MNIST with sampled pixels.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setUpPyTorch } from '../scripts/python.ts';
import type * as Api from '../www/api/node.ts';
import { HARDWARE, printTable } from './figures.ts';
import { AIS_CHAINS, secondsSince } from './versus/contestant.ts';
import { inPython } from './versus/line-up.ts';
import { FOLDER } from './versus/materials.ts';

const { createTrainer, evaluate } = (await import(new URL('../dist/api/node.js', import.meta.url).href)) as typeof Api;

const GOAL = 0.75;
/** PyTorch's user tries each in turn. */
const SCHEDULES = [3000, 10_000, 30_000, 100_000, 300_000];

async function writeFloats(name: string, options: Api.TrainerOptions, biasOnly = false): Promise<void> {
  const trainer = await createTrainer({ data: 'mnist-test', ...options });
  const { weights, visibleBias, hiddenBias } = await trainer.parameters();
  const parts = biasOnly ? [visibleBias] : [weights, visibleBias, hiddenBias];
  writeFileSync(join(FOLDER, name), Buffer.concat(parts.map(({ buffer }) => Buffer.from(buffer))));
  trainer.close();
}

/** With three standard errors by the jackknife. */
function estimateFrom(logWeights: number[]): { logZ: number; range: number } {
  const [top, count] = [Math.max(...logWeights), logWeights.length];
  const weights = logWeights.map((log) => Math.exp(log - top));
  const total = weights.reduce((sum, weight) => sum + weight);
  const eachLeftOut = weights.map((weight) => Math.log(total - weight));
  const centre = eachLeftOut.reduce((sum, log) => sum + log) / count;
  const squares = eachLeftOut.reduce((sum, log) => sum + (log - centre) ** 2, 0);
  return { logZ: top + Math.log(total / count), range: 3 * Math.sqrt((squares * (count - 1)) / count) };
}

mkdirSync(FOLDER, { recursive: true });
writeFileSync(join(FOLDER, 'digits.bytes'), '');
// An untrained model's visible biases are the pixels' log-odds.
await writeFloats('base.floats', { binarize: 'sample' }, true);
const [closers, cores] = [[] as (() => unknown)[], availableParallelism()];
const players = Array.from({ length: cores }, () => inPython(setUpPyTorch(), 'pytorch.py', closers));
console.log(`${HARDWARE}, ${await players[0]?.about()}`);

const rows: string[][] = [];
for (const path of process.argv.slice(2)) {
  const [from, start] = [readFileSync(path), performance.now()];
  const { logZ, annealing } = await evaluate(from, { binarize: 'sample' });
  const range = ((logZ.high ?? NaN) - logZ.value).toFixed(2);
  rows.push([
    path,
    'rbm-lab',
    String(annealing?.steps),
    `${logZ.value.toFixed(2)} ± ${range}`,
    secondsSince(start).toFixed(0),
  ]);

  const opened = await createTrainer({ from, data: 'mnist-test' });
  const { hidden } = opened.settings;
  opened.close();
  await writeFloats(`model-${hidden}.floats`, { from });
  await Promise.all(players.map((player) => player.open(hidden)));
  for (const steps of SCHEDULES) {
    const [start, chains] = [performance.now(), Math.ceil(AIS_CHAINS / cores)];
    const parts = await Promise.all(
      players.map((player, index) => player.anneal({ steps, chains, seed: steps + index })),
    );
    const found = estimateFrom(parts.flatMap(({ logWeights = [] }) => logWeights));
    rows.push([
      '',
      'PyTorch',
      String(steps),
      `${found.logZ.toFixed(2)} ± ${found.range.toFixed(2)}`,
      secondsSince(start).toFixed(0),
    ]);
    // A narrow range around the wrong value has not reached the goal.
    if (found.range <= GOAL && Math.abs(found.logZ - logZ.value) <= GOAL) break;
  }
}
for (const close of closers) close();
printTable(['Model', 'By', 'Steps', 'log Z', 'Seconds'], rows);
