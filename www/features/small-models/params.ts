// The screen's link. Each control's part has the name of its parameter.
import { settingRange, type Method } from '#engine';
import { choice, decimal, MAX_SEED, text, toggle, whole } from '../../state/link/params.ts';

export const SCOPE = 'landscape';
const METHOD = {
  fallback: 'cd' as Method,
  // A getter, because this file is imported before the engine has loaded.
  get range() {
    return settingRange('method');
  },
};
export const UNITS = ['v1', 'v2', 'v3', 'v4', 'h1', 'h2', 'h3'];
export const FACTORS = UNITS.flatMap((first, index) => ['', ...UNITS.slice(index + 1)].map((second) => first + second));
const MAX_UPDATES = 100_000;
export const MIN_TIMED = 15;

export const SCREEN = {
  scope: SCOPE,
  params: {
    view: choice(['phases', 'steps', 'mixing', 'chains', 'bias', 'network', 'derivation', 'cost', 'patterns']),
    /** Plays until the view's counter gets here. */
    playTo: whole(0, 0, MAX_UPDATES),
  },
};

/** The model of the first five views. */
export const LINE = {
  scope: SCOPE,
  params: {
    distribution: choice(['two-bumps', 'one-bump', 'three-bumps', 'islands', 'drawn']),
    drawing: text('z'),
    bins: choice(['32', '64']),
    samples: whole(200, 1, 2000),
    hidden: whole(8, 1, 12),
    method: METHOD,
    k: whole(1, 1, 100),
    rate: decimal(0.25, 0, 2),
    initialSpread: decimal(2, 0, 4),
    seed: whole(2, 0, MAX_SEED),
    chains: whole(100, 1, 200),
    burnIn: whole(5, 1, 100),
    layout: choice(['parallel', 'serial']),
    updates: whole(0, 0, 10_000),
    phases: choice(['both', 'positive', 'negative']),
    alone: whole(0, 0, 100),
    steps: text('1', { kind: 'whole-or-all', min: 0, max: 1000 }),
    draw: whole(0, 0, MAX_SEED),
  },
};

export const NETWORK = {
  scope: SCOPE,
  prefix: 'network.',
  params: {
    look: choice(['graph', 'factors']),
    visible: whole(3, 2, 4),
    hidden: whole(2, 0, 3),
    innerEdges: toggle(),
    on: text('v1,v3,h1'),
    unit: text('h1', { kind: 'choice', options: UNITS }),
    factor: text('v1h1', { kind: 'choice', options: FACTORS }),
    /** What the arithmetic is about. A click on the graph chooses. */
    about: choice(['state', 'edge']),
    weights: text(''),
    data: choice(['gauge', 'even']),
    gradient: choice(['exact', 'sampled']),
    seed: whole(1, 0, MAX_SEED),
    updates: whole(0, 0, 5000),
  },
};

export const DERIVATION = {
  scope: SCOPE,
  prefix: 'derivation.',
  params: {
    of: choice(['factors', 'sigmoid', 'softplus', 'log-z', 'kl', 'gradient', 'annealing']),
    /** How many lines are in view. */
    lines: whole(1, 1, 9),
  },
};

export const COST = { scope: SCOPE, prefix: 'cost.', params: { hidden: whole(17, MIN_TIMED, 500) } };

export const PATTERNS = {
  scope: SCOPE,
  prefix: 'patterns.',
  params: {
    data: choice(['bars-and-stripes-3', 'bars-and-stripes-4', 'shifter-4', 'shifter-8']),
    hidden: whole(9, 1, 16),
    method: METHOD,
    k: whole(1, 1, 100),
    rate: decimal(0.1, 0, 2),
    seed: whole(1, 0, MAX_SEED),
    updates: whole(0, 0, MAX_UPDATES),
  },
};
