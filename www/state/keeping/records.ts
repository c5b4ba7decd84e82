// Every kind of record that the store keeps. This is a stored format: a change that is more than an optional field or a
// new kind needs a new FORMAT, and a step in migrations.ts.
import * as v from 'valibot';
import { freshSeed } from '#engine';
import { listing } from '../../engine/attachments.ts';
import { allSettings, count, layerToCome, measured, quantity, someSettings } from '../../engine/history-file.ts';
import type { Score } from '../../engine/sweep.ts';
import { Draft } from '../lessons/schema.ts';

const FORMAT = 3;

const layer = {
  settings: allSettings,
  /** Unless given, those of the run's file. */
  changes: v.optional(v.array(v.object({ update: count, settings: someSettings }))),
};

/** The attachments that a record's links or plans name. */
export const attached = v.optional(v.array(listing));

/** The plan may be newer than the file, and then a replay makes up the rest. */
const keptRun = v.object({
  ...layer,
  at: count,
  furthest: count,
  below: v.optional(v.array(v.object({ ...layer, at: v.optional(count) }))),
  above: v.optional(v.array(layerToCome)),
  file: v.optional(v.string()),
  named: v.optional(
    v.object({ from: v.optional(v.string()), on: v.optional(v.string()), earlier: v.optional(v.array(v.string())) }),
  ),
});

const score = v.object({
  ...{ update: count, share: v.number(), logLikelihood: quantity({}), klDataModel: measured },
  heldOutLogLikelihood: v.nullish(v.looseObject({ value: measured })),
  doubts: v.array(v.string()),
}) as v.GenericSchema as v.GenericSchema<unknown, Score>;

/** What every record has. `savedAt` is also its version, by which a tab knows that another has written it. */
export const stamp = v.object({
  id: v.pipe(v.string(), v.regex(/^[\w-]+$/)),
  savedAt: v.pipe(count, v.maxValue(8e15)),
});

const KINDS = {
  /** One run of the Train screen, or the runs of a race. */
  run: v.object({
    ...stamp.entries,
    screen: v.picklist(['train', 'compare']),
    runs: v.tupleWithRest([keptRun], keptRun),
    attached,
    /** Absent for a run that the user trained. One that was only `opened` is kept so that a reload finds its files. */
    origin: v.optional(v.picklist(['replay', 'lesson', 'opened'])),
    /** It has been turned down, so it is not offered again. */
    answered: v.optional(v.boolean()),
    /** Whether the plans alone lead to the same weights, so that the files are only a short cut. */
    isReplayable: v.boolean(),
    /** The size of the files: 0 once they have been dropped. */
    bytes: count,
  }),
  /** The trials that have been finished, and the link that shows them. */
  sweep: v.object({
    ...stamp.entries,
    engine: count,
    link: v.record(v.string(), v.string()),
    trials: v.array(v.object({ settings: allSettings, updates: count, scores: v.array(score) })),
    attached,
  }),
  /** It is kept at every keystroke, so it may have slips. */
  lesson: v.object({ ...stamp.entries, written: Draft, attached }),
  /** A step of a built-in lesson that has been seen to its end. Its id names it. */
  step: stamp,
};

export type Kind = keyof typeof KINDS;
/** The kinds whose records change, and so can be changed by two tabs. */
export type Changing = Exclude<Kind, 'step'>;
export type RecordOf<K extends Kind> = v.InferOutput<(typeof KINDS)[K]>;
export type Stamp = v.InferOutput<typeof stamp>;
export type RunRecord = RecordOf<'run'>;
export type SweepRecord = RecordOf<'sweep'>;
export type KeptRun = v.InferOutput<typeof keptRun>;

const stored = v.object({ format: v.literal(FORMAT), kind: v.picklist(Object.keys(KINDS) as Kind[]) });

/** A record as storage and backups hold it. One from a newer release may be of a kind that is unknown here. */
export type Stored = Stamp & { kind: string };

export function toStored<K extends Kind>(kind: K, record: RecordOf<K>): Stored & { format: number } {
  return { format: FORMAT, kind, ...record };
}

/** Nothing, if it is damaged or comes from a newer release. */
export function fromStored(value: unknown): RecordOf<Kind> | undefined {
  try {
    return v.parse(KINDS[v.parse(stored, value).kind], value);
  } catch {
    return undefined;
  }
}

/** A lesson's id is its name in a route. */
export const ID_PREFIXES = { run: 'run-', sweep: 'sweep-', lesson: 'own-' } satisfies Record<Changing, string>;

export function newId(kind: Changing): string {
  return `${ID_PREFIXES[kind]}${Date.now()}-${freshSeed()}`;
}
