// Resolves a `data` setting that names no built-in set: data read earlier, drawn patterns, or a path in Node.
import type { Settings } from '#engine';
import { areAlike } from './import/conversion.ts';
import { filesAtPath } from './import/disk.ts';
import { drawingNamed, isDrawing } from './import/drawing.ts';
import { fromNumbers, type OwnFile } from './import/own-file.ts';
import { ownDataError } from './import/problems.ts';
import { readFiles, type OwnSet, type ReadOptions } from './import/reader.ts';
import type { Sources } from './data-source.ts';

const PREFIX = 'own:';

/** A set that came inside a run file was never read here, so nothing is understood about it. */
type KeptSet = Pick<OwnSet, 'sources'> & Partial<OwnSet>;

/** By title, the latest last. */
const kept = new Map<string, KeptSet>();
/** A title is never used twice, so a name always means the same rows. */
const usedTitles = new Set<string>();

/** How the command line wants a path to be read. */
export const pathOptions = new Map<string, ReadOptions & { onRead(set: OwnSet): void }>();

/** Whether the rows exist only in this page's memory, so that a link cannot carry them. */
export function isOwnData(name: string): boolean {
  return name.startsWith(PREFIX);
}

export function titleOf(name: string): string {
  return name.slice(PREFIX.length);
}

/** Returns the name under which the set can be trained on. */
export function keepOwnData(wanted: string, set: KeptSet): string {
  let title = wanted;
  for (let copy = 2; usedTitles.has(title); copy++) title = `${wanted} (${copy})`;
  usedTitles.add(title);
  kept.set(title, set);
  return PREFIX + title;
}

export function nameOfOwnData(sources: Sources): string | undefined {
  return keptOwnData().find((name) => kept.get(titleOf(name))?.sources === sources);
}

export function forgetOwnData(name: string): void {
  kept.delete(titleOf(name));
}

export function keptOwnData(): string[] {
  return [...kept.keys()].map((title) => PREFIX + title);
}

/** The files that a kept set was read from, while this page still has them. */
export function filesOfOwnData(name: string): OwnFile[] | undefined {
  return isOwnData(name) ? kept.get(titleOf(name))?.files : undefined;
}

/** What a run needs of a set beside its bits. */
export type Needs = Partial<Pick<Settings, 'binarize' | 'labelUnits' | 'digits'>>;

/** `conversion` is that of a model which the set is meant for. */
export async function loadOwnData(name: string, needs: Needs = {}, conversion?: string): Promise<Sources> {
  const { binarize, labelUnits, digits = 'all' } = needs;
  const { sources, understanding } = await find(name, { withGrey: binarize !== 'threshold', conversion });
  const hasNote = (wanted: string): boolean => understanding?.notes.some(({ code }) => code === wanted) ?? false;
  if (binarize === 'sample' && hasNote('grey-dropped')) throw ownDataError({ code: 'no-grey' });
  if ((labelUnits || digits !== 'all') && hasNote('too-many-classes')) throw ownDataError({ code: 'too-many-classes' });
  return sources;
}

async function find(name: string, reading: ReadOptions): Promise<KeptSet> {
  if (isOwnData(name)) {
    const set = kept.get(titleOf(name));
    if (!set) throw ownDataError({ code: 'own-data-gone', name: titleOf(name) });
    const { files, corrections, sources } = set;
    // It was read before anyone knew which model it was for.
    const isReadOtherwise = files && !areAlike(sources.conversion, reading.conversion);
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
