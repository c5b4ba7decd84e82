// Fantasies that have weights, as pictures: grey is the digit or the noise, and blue is how hard it is pushed down.
import { methodSpec, type ParticleWeights, type Settings } from '#engine';
import type { Layout } from '../engine/layout.ts';
import { WEIGHTLESS } from './palette.ts';

export interface FantasyPictures<Values> {
  values: Values | Float32Array;
  palette: 'fantasy' | 'weighted';
}

/** Whether the method's particles push with weights of their own. */
export function hasWeights({ method }: Pick<Settings, 'method'>): boolean {
  return ['neighbours', 'base-rates'].includes(methodSpec(method).origin);
}

/** `plain` is shown if there are no weights, and for a code, whose units have no place in the picture. */
export function fantasyPictures<Values>(
  plain: Values,
  weights: ParticleWeights | undefined,
  of: Layout,
): FantasyPictures<Values> {
  if (!weights || of.code) return { values: plain, palette: 'fantasy' };
  const pixels = of.columns - (of.classes?.length ?? 0);
  const values = weights.pictures.map((state, at) => {
    const glow = Math.min(1, (weights.glow[at] ?? 0) / weights.evenWeight);
    if (at % of.columns >= pixels) return state;
    return state ? WEIGHTLESS - (1 + WEIGHTLESS) * glow : glow;
  });
  return { values, palette: 'weighted' };
}
