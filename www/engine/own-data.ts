// Resolves a `data` setting that names no built-in set: what `readData` has read, drawn patterns, or a path in Node.
import type { Settings } from '#engine';
import { areAlike } from './import/conversion.ts';
import { filesAtPath } from './import/disk.ts';
import { drawingNamed, isDrawing } from './import/drawing.ts';
import { fromNumbers } from './import/own-file.ts';
import { ownDataError } from './import/problems.ts';
import { readFiles, type OwnSet, type ReadOptions } from './import/reader.ts';
import type { Sources } from './data-source.ts';
import { isOwnData, OWN, titleOf } from './link/attachment-names.ts';

/** A set that came inside a run file or a lesson was never read here, so nothing is understood about it. */
export type KnownSet = Pick<OwnSet, 'sources'> & Partial<OwnSet>;

/** What the API's `readData` has read, by name. A closed set keeps its name, so a name always means the same rows. */
const kept = new Map<string, OwnSet | undefined>();

/** How the command line wants a path to be read. */
export const pathOptions = new Map<string, ReadOptions & { onRead(set: OwnSet): void }>();

/** Returns the name under which the set can be trained on. */
export function keepOwnData(title: string, set: OwnSet): string {
  let name = OWN + title;
  for (let copy = 2; kept.has(name); copy++) name = `${OWN}${title} (${copy})`;
  kept.set(name, set);
  return name;
}

export function forgetOwnData(name: string): void {
  kept.set(name, undefined);
}

/** What a run needs of a set beside its bits. */
export type Needs = Partial<Pick<Settings, 'binarize' | 'labelUnits' | 'digits'>>;

/** `conversion` is that of a model which the set is meant for. */
export async function loadOwnData(name: string, needs: Needs = {}, conversion?: string): Promise<Sources> {
  return checkNeeds(await find(name, { withGrey: needs.binarize !== 'threshold', conversion }), needs);
}

/** Gives the set's rows, or throws if it lacks something that the run needs. */
export function checkNeeds(
  { sources, understanding }: KnownSet,
  { binarize, labelUnits, digits = 'all' }: Needs,
): Sources {
  const hasNote = (wanted: string): boolean => understanding?.notes.some(({ code }) => code === wanted) ?? false;
  if (binarize === 'sample' && hasNote('grey-dropped')) throw ownDataError({ code: 'no-grey' });
  if ((labelUnits || digits !== 'all') && hasNote('too-many-classes')) throw ownDataError({ code: 'too-many-classes' });
  return sources;
}

async function find(name: string, reading: ReadOptions): Promise<KnownSet> {
  if (isOwnData(name)) {
    const set = kept.get(name);
    if (!set) throw ownDataError({ code: 'own-data-gone', name: titleOf(name) });
    const { files, corrections, sources } = set;
    // It was read before anyone knew which model it was for.
    const isReadOtherwise = !areAlike(sources.conversion, reading.conversion);
    return isReadOtherwise ? readFiles(files, { ...reading, corrections }) : set;
  }
  if (isDrawing(name)) {
    const { width, height, patterns } = drawingNamed(name);
    const file = fromNumbers([patterns.length, height, width], patterns);
    const { sources } = await readFiles([file], { corrections: { columns: false, threshold: 0.5 } });
    return { sources: { training: sources.training } };
  }
  const options = pathOptions.get(name);
  const set = await readFiles(await filesAtPath(name), { ...options, ...reading });
  options?.onRead(set);
  return set;
}
