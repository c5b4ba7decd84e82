// What a run file holds beside the engine's own state, as JSON: the charts, and what is left of a recipe.
import * as v from 'valibot';
import { resolveSettings, type Likelihoods, type Reading } from '#engine';
import type { ModelCopy } from './model-copies.ts';

export type Point = Reading & Pick<ModelCopy, 'update' | 'examples' | 'seconds'>;
export type LikelihoodPoint = Likelihoods & Pick<ModelCopy, 'update' | 'seconds'>;

export const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const someSettings = v.record(v.string(), v.union([v.string(), v.number(), v.boolean()]));
/** A setting that is newer than what was stored gets its default. */
export const allSettings = v.pipe(
  someSettings,
  v.transform((settings) => resolveSettings(settings)),
);

/** How much more to train. With both, whichever comes first. */
const length = v.object({ updates: v.optional(count), epochs: v.optional(v.pipe(v.number(), v.minValue(0))) });
export const layerToCome = v.object({ settings: allSettings, length: v.optional(length) });
export type Length = v.InferOutput<typeof length>;
export type LayerToCome = v.InferOutput<typeof layerToCome>;

/** A damaged history costs only the damaged part of the charts, and never the run. */
export const measured = v.fallback(v.number(), NaN);
export const quantity = <More extends v.ObjectEntries>(more: More): v.GenericSchema => {
  const schema = v.looseObject({ value: measured, kind: v.fallback(v.string(), 'estimate'), ...more });
  return v.fallback(schema, v.getFallbacks(schema) as never);
};
const listOf = <T>(item: v.GenericSchema): v.GenericSchema<unknown, T[]> =>
  v.pipe(
    v.optional(v.fallback(v.array(v.fallback(v.optional(item), undefined)), []), []),
    v.transform((items) => items.filter((each) => each !== undefined) as T[]),
  );
const point = v.looseObject({
  ...{ update: count, examples: measured, seconds: measured, k: measured, probeRows: measured },
  klDataK: quantity({ chainsPerRow: measured, stillMoving: measured }),
  ...v.entriesFromList(
    ['contrastiveDivergence', 'freeEnergyGap', 'reconstructionError', 'dataFreeEnergy'],
    quantity({}),
  ),
});
const likelihoodPoint = v.looseObject({
  ...{ update: count, seconds: measured, logZ: quantity({}), training: quantity({}) },
  doubts: listOf(v.looseObject({ code: v.string() })),
});

const history = v.object({
  /** The furthest update reached, which is past the present one after a rewind. */
  furthest: v.fallback(count, 0),
  points: listOf<Point>(point),
  /** Those that were measured apart from the points, because they are slow. */
  likelihoods: listOf<LikelihoodPoint>(likelihoodPoint),
  /** Updates that were due a point and never got one. A chart's line is broken there. */
  gaps: listOf<number>(count),
  /** The points of the future that the last branch replaced. */
  abandoned: listOf<Point>(point),
  above: listOf<LayerToCome>(layerToCome),
});
export type History = v.InferOutput<typeof history>;

/** JSON has no words for these. */
const NOT_FINITE = ['Infinity', '-Infinity', 'NaN'];

export function writeHistory(history: History): string {
  return JSON.stringify(history, (_, value: unknown) =>
    typeof value === 'number' && !Number.isFinite(value) ? String(value) : value,
  );
}

export function readHistory(text = '{}'): History {
  const revive = (_: string, value: unknown): unknown => (NOT_FINITE.includes(value as string) ? Number(value) : value);
  try {
    const found = v.parse(history, JSON.parse(text, revive));
    for (const points of [found.points, found.likelihoods, found.abandoned]) points.sort((a, b) => a.update - b.update);
    return found;
  } catch {
    return v.parse(history, {});
  }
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
