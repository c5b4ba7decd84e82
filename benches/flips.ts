// The methods of flips against the same losses by PyTorch's autograd, each on one thread. Build first.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Data, methodSpec, Trainer, type SettingsInput } from '#engine';
import { setUpPyTorch } from '../scripts/python.ts';
import { HARDWARE, printTable, ratios, withRange } from './figures.ts';
import { secondsSince, type Player } from './versus/contestant.ts';
import { inPython } from './versus/line-up.ts';
import { FOLDER, layOutMaterials } from './versus/materials.ts';

interface Rival extends Pick<Player, 'about' | 'train'> {
  begin(settings: SettingsInput): Promise<null>;
  weights(): Promise<number[]>;
}

const [HIDDEN, BATCH, ROUNDS, UPDATES] = [128, 64, 7, 20];

await layOutMaterials([HIDDEN]);
const digits = readFileSync(join(FOLDER, 'digits.packed'));
const model = readFileSync(join(FOLDER, `model-${HIDDEN}.safetensors`));
const closers: (() => unknown)[] = [];
const rival = inPython<Rival>(setUpPyTorch(), 'autograd.py', closers);
console.log(`${HARDWARE}, ${await rival.about()}`);

const open = (settings: SettingsInput): Trainer =>
  Trainer.open(Data.unpack(digits).forTraining(settings), settings, model);
const advance = (trainer: Trainer, updates: number): void =>
  trainer.advance({ untilUpdates: trainer.progress().updates + updates, milliseconds: Infinity, unwatched: true });

const rows: string[][] = [];
for (const method of ['pl', 'rm', 'mpf'] as const) {
  // Autograd's side does not centre, so it needs a gentler rate.
  const recipe = { method, hidden: HIDDEN, batch: BATCH, rate: methodSpec(method).usualRate / 10 };

  // Both must first take the same step from the same model, on the first rows.
  const check = open({ ...recipe, rows: BATCH, centring: false });
  advance(check, 1);
  await rival.begin(recipe);
  const before = await rival.weights();
  await rival.train(1);
  const [ours, theirs] = [check.parameters().weights, await rival.weights()];
  const lengthOf = (other: ArrayLike<number>): number =>
    Math.sqrt(theirs.reduce((sum, weight, at) => sum + (weight - (other[at] ?? NaN)) ** 2, 0));
  const disagreement = lengthOf(ours) / lengthOf(before);
  if (!(disagreement < 0.01)) throw new Error(`${method}: the two steps differ by ${disagreement} of their length`);

  const [trainer, ourSpeeds, theirSpeeds] = [open(recipe), [] as number[], [] as number[]];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    advance(trainer, UPDATES);
    ourSpeeds.push(UPDATES / secondsSince(start));
    theirSpeeds.push(UPDATES / (await rival.train(UPDATES)));
  }
  rows.push([method, ...[ourSpeeds, theirSpeeds, ratios(ourSpeeds, theirSpeeds)].map((all) => withRange(all))]);
}
for (const close of closers) close();
printTable(['Method', 'Our updates a second', 'Autograd’s', 'Times as fast'], rows);
