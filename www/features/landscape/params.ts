// The whole state of the screen. Each control's `data-part` is the name of its parameter.
import { computed, effect, untracked } from '@preact/signals';
import { checkValue, type SettingRange } from '#engine';
import type { Line, Machine } from '../../engine/services/landscape.ts';
import { linkChoice, linkParam, type LinkParam } from '../../state/link-param.ts';
import { paramsOf } from '../../state/link.ts';
import { report } from '../../state/notices.ts';

const SCOPE = 'landscape';
const METHODS = ['cd', 'pcd', 'pt', 'mcmc', 'exact'] as const;
const UNITS = ['v1', 'v2', 'v3', 'v4', 'h1', 'h2', 'h3'];
const FACTORS = UNITS.flatMap((first, index) => ['', ...UNITS.slice(index + 1)].map((second) => first + second));
const ANY_TEXT: SettingRange = { kind: 'name' };
const MOST_UPDATES = 100_000;
export const FEWEST_TIMED = 15;

export type Param<T> = LinkParam<T> & { readonly name: string };
export type NumberParam = Param<number> & { readonly min: number; readonly max: number };

function number(
  name: string,
  fallback: number,
  min: number,
  max: number,
  kind: 'whole' | 'number' = 'whole',
): NumberParam {
  return Object.assign(linkParam(SCOPE, name, fallback, { kind, min, max }), { name, min, max });
}

function choice<const T extends string>(name: string, options: readonly T[]): Param<T> {
  return Object.assign(linkChoice(SCOPE, name, options), { name });
}

function text(name: string, fallback: string, range = ANY_TEXT): Param<string> {
  return Object.assign(linkParam(SCOPE, name, fallback, range), { name });
}

export const view = choice('view', ['phases', 'steps', 'mixing', 'chains', 'bias', 'network', 'cost', 'patterns']);
/** Plays until the view's counter gets here. */
export const playTo = number('playTo', 0, 0, MOST_UPDATES);

/** The model of the first five views. */
export const line = {
  distribution: choice('distribution', ['two-bumps', 'one-bump', 'three-bumps', 'islands', 'drawn']),
  drawing: text('drawing', 'z'),
  bins: choice('bins', ['32', '64']),
  samples: number('samples', 200, 1, 2000),
  hidden: number('hidden', 8, 1, 12),
  method: choice('method', METHODS),
  k: number('k', 1, 1, 100),
  rate: number('rate', 0.25, 0, 2, 'number'),
  initialSpread: number('initialSpread', 2, 0, 4, 'number'),
  seed: number('seed', 2, 0, 2 ** 32 - 1),
  chains: number('chains', 100, 1, 200),
  burnIn: number('burnIn', 5, 1, 100),
  layout: choice('layout', ['parallel', 'serial']),
  updates: number('updates', 0, 0, 10_000),
  phases: choice('phases', ['both', 'positive', 'negative']),
  alone: number('alone', 0, 0, 100),
  steps: text('steps', '1', { kind: 'whole-or-all', min: 0, max: 1000 }),
  draw: number('draw', 0, 0, 2 ** 32 - 1),
};

export const network = {
  look: choice('network.look', ['graph', 'factors']),
  visible: number('network.visible', 3, 2, 4),
  hidden: number('network.hidden', 2, 0, 3),
  innerEdges: Object.assign(linkParam(SCOPE, 'network.innerEdges', false, { kind: 'switch' }), {
    name: 'network.innerEdges',
  }),
  on: text('network.on', 'v1,v3,h1'),
  unit: text('network.unit', 'h1', { kind: 'choice', options: UNITS }),
  factor: text('network.factor', 'v1h1', { kind: 'choice', options: FACTORS }),
  weights: text('network.weights', ''),
  data: choice('network.data', ['gauge', 'even']),
  gradient: choice('network.gradient', ['exact', 'sampled']),
  seed: number('network.seed', 1, 0, 2 ** 32 - 1),
  updates: number('network.updates', 0, 0, 5000),
};

export const cost = { hidden: number('cost.hidden', 17, FEWEST_TIMED, 500) };

export const patterns = {
  data: choice('patterns.data', ['bars-and-stripes-3', 'bars-and-stripes-4', 'shifter-4', 'shifter-8']),
  hidden: number('patterns.hidden', 9, 1, 16),
  method: choice('patterns.method', METHODS),
  k: number('patterns.k', 1, 1, 100),
  rate: number('patterns.rate', 0.1, 0, 2, 'number'),
  seed: number('patterns.seed', 1, 0, 2 ** 32 - 1),
  updates: number('patterns.updates', 0, 0, MOST_UPDATES),
};

export const lineRecipe = computed((): Line => {
  const method = line.method.value;
  // Left out where the method ignores them, so that changing them does not train the same model again.
  const ofChains = method === 'cd' || method === 'exact' ? {} : { chains: line.chains.value };
  const ofMcmc = method === 'mcmc' ? { burnIn: line.burnIn.value, layout: line.layout.value } : {};
  const { hidden, k, rate, initialSpread, seed } = line;
  const numbers = [hidden, k, rate, initialSpread, seed].map(({ name, value }) => [name, value] as const);
  return {
    shape: line.distribution.value === 'drawn' ? line.drawing.value : line.distribution.value,
    bits: Math.log2(Number(line.bins.value)),
    samples: line.samples.value,
    settings: { method, ...Object.fromEntries(numbers), ...ofChains, ...ofMcmc },
  };
});

export const machineRecipe = computed((): Machine => ({
  visible: network.visible.value,
  hidden: network.hidden.value,
  innerEdges: network.innerEdges.value,
  even: network.data.value === 'even',
  weights: network.weights.value,
  seed: network.seed.value,
  bySampling: network.gradient.value === 'sampled',
}));

effect(() => {
  const range: SettingRange = { kind: 'choice', options: [...UNITS, 'none'] };
  try {
    for (const name of network.on.value.split(',')) checkValue(network.on.name, name, range);
  } catch (error) {
    untracked(() => report(error));
  }
});

const KNOWN = [{ view, playTo }, line, network, cost, patterns].flatMap((group) =>
  Object.values<{ name: string }>(group),
);
const unknown = computed(() => Object.keys(paramsOf(SCOPE)).find((key) => KNOWN.every(({ name }) => name !== key)));

effect(() => {
  const name = unknown.value;
  if (name === undefined) return;
  const problem = { code: 'unknown-setting', name };
  untracked(() => report(Object.assign(new Error(`there is no setting called "${name}"`), { problem })));
});
