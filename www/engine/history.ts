// A run's charts, and what is left of its recipe. The API's types reach this file, so it imports no package.
import type { Likelihoods, Reading, Settings } from '#engine';
import type { ModelCopy } from './model-copies.ts';

export type Point = Reading & Pick<ModelCopy, 'update' | 'examples' | 'seconds'>;
export type LikelihoodPoint = Likelihoods & Pick<ModelCopy, 'update' | 'seconds'>;

/** How much more to train. With both, whichever comes first. */
export interface Length {
  updates?: number | undefined;
  epochs?: number | undefined;
}

export interface LayerToCome {
  settings: Settings;
  length?: Length | undefined;
}

export interface History {
  /** The furthest update reached, which is past the present one after a rewind. */
  furthest: number;
  points: Point[];
  /** Those that were measured apart from the points, because they are slow. */
  likelihoods: LikelihoodPoint[];
  /** Updates that were due a point and never got one. A chart's line is broken there. */
  gaps: number[];
  /** The points of the future that the last branch replaced. */
  abandoned: Point[];
  above: LayerToCome[];
}

/** What is left once the run has gone another way after that update. */
export function historyUpTo<T extends Omit<History, 'furthest' | 'above'>>(updates: number, whole: T): T {
  const isPast = ({ update }: { update: number }): boolean => update <= updates;
  const { points, likelihoods, gaps, abandoned } = whole;
  return {
    ...{ ...whole, furthest: updates, points: points.filter(isPast), likelihoods: likelihoods.filter(isPast) },
    gaps: gaps.filter((update) => update <= updates),
    abandoned: points.every(isPast) ? abandoned : points.slice(Math.max(0, points.findLastIndex(isPast))),
  };
}
