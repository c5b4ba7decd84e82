// The races, and how long each is. Their lengths are fixed, so that every machine trains on the same examples.
import { AIS_CHAINS, BATCH, RATE, type Recipe } from './contestant.ts';
import { OURS, type LineUp, type Name } from './line-up.ts';

export interface Method extends Pick<Recipe, 'method' | 'k' | 'centring' | 'precision'> {
  title: string;
  rivals: Name[];
}

const DENSE: Name[] = ['PyTorch', 'TensorFlow.js'];

export const ANNEALERS: Name[] = [...OURS, ...DENSE];
export const PCD_1: Method = {
  title: 'PCD-1',
  method: 'pcd',
  k: 1,
  centring: false,
  rivals: ['scikit-learn', ...DENSE],
};
const CENTRED: Method = { ...PCD_1, title: 'centred PCD-1', centring: true, rivals: ['scikit-learn'] };
const IN_FLOAT32: Method[] = [
  PCD_1,
  CENTRED,
  { title: 'CD-1', method: 'cd', k: 1, centring: false, rivals: DENSE },
  { title: 'CD-10', method: 'cd', k: 10, centring: false, rivals: DENSE },
];
/** The rivals have only float32, and none of them centres. */
export const METHODS: Method[] = IN_FLOAT32.flatMap((method) => [
  method,
  {
    ...method,
    title: `${method.title}, int16`,
    precision: 'int16',
    rivals: method.rivals.filter((name) => name !== 'TensorFlow.js'),
  },
]);

const HEADLINE = { sizes: [128, 512], rounds: 15, updates: 125 };
const ROUNDS = 5;
/** What a round may cost, in passes through the weights of one hidden unit. */
const ROUND_COST = 150_000;
/** Sampling the pixels costs as much as this many hidden units. */
const FIXED_COST = 64;
/** TensorFlow.js is slow, and its dense arithmetic takes the same time on any examples, so it gets fewer. */
const TENSORFLOW_SHARE = 1 / 5;

export interface Length {
  rounds: number;
  /** Updates, or steps of AIS, in each round. */
  steps: number;
}

export interface Race extends Length {
  title: string;
  hidden: number;
  /** Examples, or chain-steps, per second in each round. */
  speeds: Map<Name, number[]>;
}

export function recipeOf({ method, k, centring, precision }: Method, hidden: number): Recipe {
  return { hidden, method, k, centring, precision, rate: RATE, batch: BATCH };
}

function lengthOf(hidden: number, passes: number): Length {
  return { rounds: ROUNDS, steps: Math.ceil(ROUND_COST / ((hidden + FIXED_COST) * passes)) };
}

/** One untimed step, and then the rounds, in each of which every contestant has a turn. */
async function takeTurns(
  names: Name[],
  { rounds, steps }: Length,
  rowsPerStep: number,
  seconds: (name: Name, steps: number) => Promise<number>,
): Promise<Race['speeds']> {
  const speeds = new Map(names.map((name): [Name, number[]] => [name, []]));
  for (const name of names) await seconds(name, 1);
  for (let round = 0; round < rounds; round++) {
    for (const [name, list] of speeds) {
      const count = name === 'TensorFlow.js' ? Math.ceil(steps * TENSORFLOW_SHARE) : steps;
      list.push((count * rowsPerStep) / (await seconds(name, count)));
    }
  }
  return speeds;
}

/** The rounds are successive stretches of one run from fresh weights. */
export async function raceTraining(players: LineUp, method: Method, hidden: number): Promise<Race> {
  const isHeadline = method.method === 'pcd' && HEADLINE.sizes.includes(hidden);
  const length = isHeadline ? { rounds: HEADLINE.rounds, steps: HEADLINE.updates } : lengthOf(hidden, 3 + 2 * method.k);
  const names = [...OURS, ...method.rivals];
  for (const name of names) await players[name].begin(recipeOf(method, hidden));
  const speeds = await takeTurns(names, length, BATCH, (name, updates) => players[name].train(updates));
  return { title: method.title, hidden, ...length, speeds };
}

/** Each round is a whole schedule. */
export async function raceAnnealing(players: LineUp, hidden: number): Promise<Race> {
  const length = lengthOf(hidden, 4);
  for (const name of ANNEALERS) await players[name].open(hidden);
  const anneal = async (name: Name, steps: number): Promise<number> =>
    (await players[name].anneal({ steps, chains: AIS_CHAINS })).seconds;
  return { title: 'AIS', hidden, ...length, speeds: await takeTurns(ANNEALERS, length, AIS_CHAINS, anneal) };
}
