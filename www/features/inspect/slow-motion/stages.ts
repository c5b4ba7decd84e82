// The stages of one update, and their order.
import { methodSpec, type TraceFrame } from '#engine';
import { subscripted } from '../../../ui/format.ts';

const BEFORE_CHAIN = ['data', 'data-hidden'] as const;
export const IN_GIBBS_STEP = ['start', 'hidden-probabilities', 'hidden', 'visible-probabilities', 'visible'] as const;
export const OF_WEIGHTS = ['positive', 'negative', 'gradient', 'step', 'weights'] as const;
export const STAGE_NAMES = [...BEFORE_CHAIN, ...IN_GIBBS_STEP, 'fantasy-hidden', ...OF_WEIGHTS] as const;

export type StageName = (typeof STAGE_NAMES)[number];
export type WeightStageName = (typeof OF_WEIGHTS)[number];

export interface Stage {
  name: StageName;
  /** Counted from 1. Stages before the chain have 1, and those after it have k. */
  gibbs: number;
}

/** How an update gets its fantasy particles, as far as the stages go. */
export interface Route {
  chain: 'from-data' | 'persistent' | 'unseen';
  k: number;
}

/** However large k is, stepping gets through the chain in about this many presses. */
const MAX_GIBBS_STOPS = 10;

export function isAmong<T extends StageName>(names: readonly T[], name: StageName): name is T {
  return (names as readonly StageName[]).includes(name);
}

export function routeOf({ gibbs, settings }: TraceFrame): Route {
  return {
    chain: !gibbs ? 'unseen' : methodSpec(settings.method).origin === 'data' ? 'from-data' : 'persistent',
    k: settings.k,
  };
}

export function gibbsStepOf({ name, gibbs }: Stage, k: number): number {
  return isAmong(BEFORE_CHAIN, name) ? 1 : isAmong(IN_GIBBS_STEP, name) ? Math.min(gibbs, k) : k;
}

/** The nearest stage that this update really has. */
export function settle(stage: Stage, { chain, k }: Route): Stage {
  const [{ name }, gibbs] = [stage, gibbsStepOf(stage, k)];
  if (chain === 'unseen' && isAmong(IN_GIBBS_STEP, name)) return { name: 'visible', gibbs: k };
  if (chain === 'from-data' && gibbs === 1 && name === 'start') return { name: 'data', gibbs };
  if (chain === 'from-data' && gibbs === 1 && name === 'hidden-probabilities') return { name: 'data-hidden', gibbs };
  return { name, gibbs };
}

/** Later stages rank higher. */
export function rank({ name, gibbs }: Stage): number {
  return gibbs * STAGE_NAMES.length + STAGE_NAMES.indexOf(name);
}

/** Where stepping stops: at each part of the first Gibbs step, and then at whole steps. */
export function stopsOf(route: Route): Stage[] {
  const stride = Math.ceil(route.k / MAX_GIBBS_STOPS);
  const later = Array.from({ length: MAX_GIBBS_STOPS }, (_, stop): Stage => {
    return { name: 'visible', gibbs: (stop + 1) * stride };
  });
  const all = [...STAGE_NAMES.map((name) => ({ name, gibbs: 1 })), ...later].map((stage) => settle(stage, route));
  return [...new Map(all.map((stage) => [rank(stage), stage])).values()].sort((a, b) => rank(a) - rank(b));
}

/** A stage's name as a symbol, such as P(h|v₀). Primes mark particles that did not start at the data. */
export function symbolOf({ name, gibbs }: Stage, { chain }: Route): string {
  const mark = (count: number): string =>
    `${chain === 'from-data' ? '' : '′'}${chain === 'unseen' ? '' : subscripted(String(count))}`;
  const [from, hidden, to] = [`v${mark(gibbs - 1)}`, `h${mark(gibbs - 1)}`, `v${mark(gibbs)}`];
  return {
    data: 'v₀',
    'data-hidden': 'P(h|v₀)',
    start: from,
    'hidden-probabilities': `P(h|${from})`,
    hidden,
    'visible-probabilities': `P(v|${hidden})`,
    visible: to,
    'fantasy-hidden': `P(h|${to})`,
    positive: '',
    negative: '',
    gradient: 'G',
    step: 'ΔW',
    weights: 'W',
  }[name];
}
