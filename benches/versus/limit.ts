// How near training comes to the rate at which this machine can load and add 128-bit vectors.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Trainer, type Data } from '#engine';
import { run } from '../../scripts/shell.ts';
import { setUpToolchain } from '../../scripts/toolchain.ts';
import { median, printTable, rounded } from '../figures.ts';
import { PIXELS } from './contestant.ts';
import { FOLDER } from './materials.ts';
import { PCD_1, recipeOf, type Race } from './races.ts';

const LANES = 4;
/** Within the first-level cache of any current processor, and beyond it but within the second. */
const KIBIBYTES = [16, 256];
const LOOKS_PER_ROUND = 5;

const mean = (values: ArrayLike<number>): number => Array.from(values).reduce((a, b) => a + b, 0) / values.length;

function loadAndAddRates(): number[] {
  const program = join(FOLDER, 'load-and-add');
  setUpToolchain();
  run('rustc', ['--edition', '2024', '-C', 'opt-level=3', '-o', program, 'benches/versus/load_and_add.rs']);
  return execFileSync(program, KIBIBYTES.map(String), { encoding: 'utf8' }).trim().split('\n').map(Number);
}

/** For each round, the shares of units that were on. Training is deterministic, so this is the race's own run again. */
function activity(digits: Data, { hidden, rounds, steps }: Race): Record<'data' | 'fantasy' | 'hidden', number>[] {
  const trainer = new Trainer(digits, recipeOf(PCD_1, hidden));
  const byRound = Array.from({ length: rounds }, (_, round) => {
    const looks = Array.from({ length: LOOKS_PER_ROUND }, (_, look) => {
      const untilUpdates = 1 + steps * (round + (look + 0.5) / LOOKS_PER_ROUND);
      trainer.advance({ untilUpdates, milliseconds: Infinity, unwatched: true });
      return trainer.snapshot(0).last ?? [];
    }).flat();
    return {
      data: mean(looks.map(({ data }) => mean(data.visible))),
      fantasy: mean(looks.map(({ fantasy }) => mean(fantasy.visible))),
      hidden: mean(looks.map(({ fantasy }) => mean(fantasy.hidden))),
    };
  });
  trainer.free();
  return byRound;
}

export function printShareOfLimit(digits: Data, races: Race[]): void {
  const limits = loadAndAddRates();
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  const rows = races.map((race) => {
    const on = activity(digits, race);
    // Each lit pixel of either phase adds a row to an up pass and one to the gradient; each hidden unit, one going down.
    const additions = on.map((it) => ((2 * (it.data + it.fantasy) + it.hidden) * PIXELS * race.hidden) / LANES);
    const speeds = race.speeds.get('Chromium') ?? [];
    const perSecond = median(speeds.map((speed, round) => speed * (additions[round] ?? NaN)));
    return [
      `784 × ${race.hidden}`,
      ...(['data', 'fantasy', 'hidden'] as const).map((part) => percent(mean(on.map((it) => it[part])))),
      rounded(perSecond / 1e9),
      ...limits.map((limit) => percent(perSecond / limit)),
    ];
  });
  const [first, second] = limits.map((limit) => rounded(limit / 1e9));
  console.log(
    `\nOne core loads and adds ${first} billion 128-bit vectors a second from its first-level cache, and ${second}` +
      ' billion from its second. Against that stand the additions that PCD-1 in Chromium would need to sum its' +
      ' selected rows one by one, over the whole time of its updates. The kernel skips some of them with tables of' +
      ' subset sums, so a share can pass 100%.',
  );
  printTable(
    ['PCD-1', 'Ink, data', 'Ink, fantasy', 'Hidden on', 'Billion additions/s', 'Of L1 rate', 'Of L2 rate'],
    rows,
  );
}
