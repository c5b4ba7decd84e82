// Turns model files, or a folder of one run's checkpoints, into entries of the Compare screen.
import type { OwnFile } from '../../engine/import/own-file.ts';
import type { ReadingHints } from '../../engine/import/reading-hints.ts';
import { hasProblem, problemError } from '../../engine/problems.ts';
import { readAnyModel } from '../../engine/saved-file.ts';
import { numbersOf, type Checkpoint } from '../run/checkpoints.ts';
import { MAX_CHECKPOINTS, MAX_RUNS } from './lineup.ts';

const MAX_MEGABYTES = 256;
/** macOS leaves a hidden twin, ._NAME, beside each file on another system's disk. */
const MODEL_NAME = /(^|\/)[^./][^/]*\.(safetensors|npz|mat)$/i;

export const mayBeModel = ({ name }: OwnFile): boolean => MODEL_NAME.test(name);

/** A folder, or more files than the screen has room for, holds checkpoints. Of those, only the numbered ones have a place. */
export function sortOut(all: OwnFile[]): { files: OwnFile[]; areCheckpoints: boolean; leftOut: string[] } {
  const models = all.filter(mayBeModel);
  const areCheckpoints =
    models.length > MAX_RUNS || (models.length > 1 && models.some(({ name }) => name.includes('/')));
  const isNumbered = ({ name }: OwnFile): boolean => /\d[^/]*$/.test(name);
  const files = areCheckpoints && models.some(isNumbered) ? models.filter(isNumbered) : models;
  if (files.length === 0) throw problemError({ code: 'not-safetensors' });
  if (files.length > MAX_CHECKPOINTS || files.reduce((sum, { size }) => sum + size, 0) > MAX_MEGABYTES * 2 ** 20)
    throw problemError({ code: 'too-many-checkpoints', files: MAX_CHECKPOINTS, megabytes: MAX_MEGABYTES });
  return { files, areCheckpoints, leftOut: models.filter((file) => !files.includes(file)).map(({ name }) => name) };
}

export async function readModels(
  files: OwnFile[],
  hints: ReadingHints,
  onProgress: (share: number) => void,
): Promise<Checkpoint[]> {
  const read: Checkpoint[] = [];
  for (const { name: title, contents } of files) {
    const file = await readAnyModel(new Blob([contents as BlobPart]), hints).catch((error: unknown) => {
      // What is wrong with the first may be that they are data, or may need a question. Any other has to be named.
      throw read.length > 0 && hasProblem(error) ? problemError({ code: 'unlike-model', name: title }) : error;
    });
    if (file.visible !== (read[0]?.file ?? file).visible) throw problemError({ code: 'unlike-model', name: title });
    onProgress(read.push({ title, file }) / files.length);
  }
  return read;
}

export function inOrder(checkpoints: Checkpoint[]): Checkpoint[] {
  const numbers = numbersOf(checkpoints);
  if (!numbers) throw problemError({ code: 'unnumbered-checkpoints' });
  const shapeOf = ({ file }: Checkpoint): string => String([file.hidden, file.layers, file.classes]);
  const odd = checkpoints.find((each) => shapeOf(each) !== shapeOf(checkpoints[0] ?? each));
  if (odd) throw problemError({ code: 'unlike-model', name: odd.title });
  const numberOf = (each: Checkpoint): number => numbers[checkpoints.indexOf(each)] ?? 0;
  return checkpoints.toSorted((a, b) => numberOf(a) - numberOf(b));
}
