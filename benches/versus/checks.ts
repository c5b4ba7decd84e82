// No one may be fast by being wrong. These runs also warm up every compiler.
import { printTable } from '../figures.ts';
import { AIS_CHAINS } from './contestant.ts';
import { OURS, RIVALS, type LineUp, type Name } from './line-up.ts';
import { ANNEALERS, METHODS, recipeOf } from './races.ts';

export const CHECKED_AIS_HIDDEN = 16;

const LEARNING = { hidden: 128, updates: 150 };
/** The mean digit, which the biases alone can learn, gives 66. */
const LARGEST_ERROR = 60;
const AIS_STEPS = 300;
const LARGEST_LOG_Z_GAP = 1;

export async function checkPlayers(players: LineUp): Promise<void> {
  const names: Name[] = [...OURS, ...RIVALS];
  const [rows, failures]: [string[][], string[]] = [[], []];
  const addRow = (title: string, found: Map<Name, number>, isRight: (value: number) => boolean): void => {
    rows.push([title, ...names.map((name) => found.get(name)?.toFixed(1) ?? '')]);
    for (const [name, value] of found) if (!isRight(value)) failures.push(`${name}: ${title} is ${value}`);
  };

  for (const method of METHODS) {
    const errors = new Map<Name, number>();
    for (const name of [...OURS, ...method.rivals]) {
      await players[name].begin(recipeOf(method, LEARNING.hidden));
      await players[name].train(LEARNING.updates);
      errors.set(name, await players[name].reconstructionError());
    }
    addRow(`Reconstruction error, ${method.title}`, errors, (error) => error < LARGEST_ERROR);
  }

  const logZs = new Map<Name, number>();
  for (const name of ANNEALERS) {
    await players[name].open(CHECKED_AIS_HIDDEN);
    logZs.set(name, (await players[name].anneal({ steps: AIS_STEPS, chains: AIS_CHAINS })).logZ);
  }
  addRow('log Z by AIS', logZs, (logZ) => Math.abs(logZ - (logZs.get('Node') ?? NaN)) < LARGEST_LOG_Z_GAP);

  console.log(
    `\nChecks: the error after ${LEARNING.updates} updates at 784 × ${LEARNING.hidden} must be under ${LARGEST_ERROR}` +
      ` (the mean digit gives 66), and log Z of one 784 × ${CHECKED_AIS_HIDDEN} model must agree to` +
      ` ${LARGEST_LOG_Z_GAP} nat.`,
  );
  printTable(['', ...names], rows);
  if (failures.length > 0) throw new Error(`a contestant is wrong:\n${failures.join('\n')}`);
}
