// A run's history as JSON, which a run file holds beside the engine's own state.
import * as v from 'valibot';
import { resolveSettings } from '#engine';
import type { History, LayerToCome, LikelihoodPoint, Point } from './history.ts';

export const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const someSettings = v.record(v.string(), v.union([v.string(), v.number(), v.boolean()]));
/** A setting that is newer than what was stored gets its default. */
export const allSettings = v.pipe(
  someSettings,
  v.transform((settings) => resolveSettings(settings)),
);

const length = v.object({ updates: v.optional(count), epochs: v.optional(v.pipe(v.number(), v.minValue(0))) });
export const layerToCome = v.object({ settings: allSettings, length: v.optional(length) });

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

const history: v.GenericSchema<unknown, History> = v.object({
  furthest: v.fallback(count, 0),
  points: listOf<Point>(point),
  likelihoods: listOf<LikelihoodPoint>(likelihoodPoint),
  gaps: listOf<number>(count),
  abandoned: listOf<Point>(point),
  above: listOf<LayerToCome>(layerToCome),
});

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
