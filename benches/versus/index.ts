// rbm-lab in three runtimes against scikit-learn, PyTorch and TensorFlow.js, taking turns on one thread each.
// Usage: npm run bench [-- HIDDEN...]
import { fail } from '../../scripts/shell.ts';
import { HARDWARE, median, printTable, ratios, rounded, withRange } from '../figures.ts';
import { CHECKED_AIS_HIDDEN, checkPlayers } from './checks.ts';
import { AIS_CHAINS, BATCH } from './contestant.ts';
import { printShareOfLimit } from './limit.ts';
import { OURS, RIVALS, withLineUp, type Name } from './line-up.ts';
import { layOutMaterials, UPDATES_BEFORE_AIS } from './materials.ts';
import { METHODS, PCD_1, raceAnnealing, raceTraining, type Race } from './races.ts';

const NAMES: Name[] = [...OURS, ...RIVALS];

const label = ({ title, hidden }: Race): string => `${title}, 784 × ${hidden}`;

function times({ speeds }: Race, ours: Name, rival: Name): string {
  const [mine, theirs] = [speeds.get(ours), speeds.get(rival)];
  return mine && theirs ? withRange(ratios(mine, theirs), (ratio) => ratio.toFixed(1)) : '';
}

function printRaces(races: Race[]): void {
  console.log(
    `\nThousands of examples per second at batch ${BATCH}, medians over the rounds. For AIS, thousands of chain-steps,` +
      ` with ${AIS_CHAINS} chains on a model after ${UPDATES_BEFORE_AIS} updates. TensorFlow.js makes a fifth of the steps.`,
  );
  const thousands = (speeds?: number[]): string => (speeds ? rounded(median(speeds) / 1000) : '');
  printTable(
    ['', 'Rounds × steps', ...NAMES],
    races.map((race) => [
      label(race),
      `${race.rounds} × ${race.steps}`,
      ...NAMES.map((name) => thousands(race.speeds.get(name))),
    ]),
  );

  console.log("\nTimes as fast as scikit-learn: the median of the rounds' ratios, and their range.");
  printTable(
    ['', ...OURS],
    races
      .filter(({ speeds }) => speeds.has('scikit-learn'))
      .map((race) => [label(race), ...OURS.map((name) => times(race, name, 'scikit-learn'))]),
  );

  console.log('\nChromium, times as fast as the others.');
  const others = ['PyTorch', 'TensorFlow.js'] as const;
  printTable(
    ['', ...others],
    races
      .filter(({ speeds }) => speeds.has('PyTorch'))
      .map((race) => [label(race), ...others.map((name) => times(race, 'Chromium', name))]),
  );
}

const given = process.argv.slice(2);
if (given.some((text) => !/^[1-9]\d*$/.test(text))) fail('Usage: npm run bench [-- HIDDEN...]');
const sizes = given.length > 0 ? given.map(Number) : [16, 128, 512, 2048];

const digits = await layOutMaterials([CHECKED_AIS_HIDDEN, ...sizes]);
const races: Race[] = [];
const keep = (race: Race): void => {
  races.push(race);
  console.error(`${Math.round(process.uptime())} s: ${label(race)}`);
};
await withLineUp(async (players) => {
  const versions = await Promise.all(NAMES.map((name) => players[name].about()));
  console.log(`${HARDWARE}. ${versions.join(', ')}, the last in Chromium on its wasm back end with SIMD.`);
  await checkPlayers(players);
  for (const method of METHODS) for (const hidden of sizes) keep(await raceTraining(players, method, hidden));
  for (const hidden of sizes) keep(await raceAnnealing(players, hidden));
});
printRaces(races);
printShareOfLimit(
  digits,
  races.filter(({ title }) => title === PCD_1.title),
);
