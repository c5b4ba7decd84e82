// A run's charts as the JSON of a run file. Files outlive versions, so what is read is made to fit today's types.
import type { Likelihoods, Reading } from '#engine';
import type { ModelCopy } from './model-copies.ts';

export type Point = Reading & Pick<ModelCopy, 'update' | 'examples' | 'seconds'>;
export type LikelihoodPoint = Likelihoods & Pick<ModelCopy, 'update' | 'seconds'>;

export interface History {
  /** The furthest update reached, which is past the present one after a rewind. */
  furthest: number;
  points: Point[];
  /** Those that were measured apart from the points, because they are slow. */
  likelihoods: LikelihoodPoint[];
  /** Updates that were due a point and never got one. A chart's line is broken there. */
  gaps: number[];
}

const unknown = { value: NaN, kind: 'estimate' } as const;
/** Stands in for whatever a file's point lacks, such as a measure that is newer than the file. */
const BLANK_POINT: Point = {
  ...{ update: NaN, examples: NaN, seconds: NaN, k: NaN, probeRows: NaN },
  klDataK: { ...unknown, chainsPerRow: NaN, stillMoving: NaN },
  contrastiveDivergence: unknown,
  freeEnergyGap: unknown,
  reconstructionError: unknown,
  dataFreeEnergy: unknown,
};
const BLANK_LIKELIHOOD: LikelihoodPoint = { update: NaN, seconds: NaN, logZ: unknown, training: unknown, doubts: [] };

/** JSON has no words for these. */
const NOT_FINITE = ['Infinity', '-Infinity', 'NaN'];

export function writeHistory(history: History): string {
  return JSON.stringify(history, (_, value: unknown) =>
    typeof value === 'number' && !Number.isFinite(value) ? String(value) : value,
  );
}

/** A damaged history costs the charts' past, and never the run. */
export function readHistory(text = ''): History {
  const { furthest, points, likelihoods, gaps } = fit(
    { furthest: 0, points: [], likelihoods: [], gaps: [] },
    parse(text),
  );
  return {
    furthest: isUpdate(furthest) ? furthest : 0,
    points: fitPoints(BLANK_POINT, points),
    likelihoods: fitPoints(BLANK_LIKELIHOOD, likelihoods),
    gaps: gaps.filter(isUpdate),
  };
}

export function historyUpTo(updates: number, text: string): string {
  const { points, likelihoods, gaps } = readHistory(text);
  const isPast = ({ update }: { update: number }): boolean => update <= updates;
  return writeHistory({
    furthest: updates,
    points: points.filter(isPast),
    likelihoods: likelihoods.filter(isPast),
    gaps: gaps.filter((update) => update <= updates),
  });
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text, (_, value: unknown) => (NOT_FINITE.includes(value as string) ? Number(value) : value));
  } catch {
    return undefined;
  }
}

const isUpdate = (update: number): boolean => Number.isSafeInteger(update) && update >= 0;

function fitPoints<T extends { update: number }>(blank: T, points: unknown[]): T[] {
  const fitted = points.map((point) => fit(blank, point)).filter(({ update }) => isUpdate(update));
  return fitted.sort((a, b) => a.update - b.update);
}

/** `found`, with each part of `blank` in the place of one that is missing or of another type. */
function fit<T>(blank: T, found: unknown): T {
  if (typeof found !== typeof blank || found === null || Array.isArray(found) !== Array.isArray(blank)) return blank;
  if (typeof blank !== 'object' || Array.isArray(blank)) return found as T;
  const parts = found as Record<string, unknown>;
  const fitted = Object.entries(blank as Record<string, unknown>).map(([name, part]) => [name, fit(part, parts[name])]);
  return { ...parts, ...Object.fromEntries(fitted) } as T;
}
