// The checkpoints of one training run, which another program may have made. They are measured as a run's copies are.
import { signal } from '@preact/signals';
import type { ModelCopy } from '../../engine/model-copies.ts';
import type { SavedFile } from '../../engine/saved-file.ts';
import type { MeasuredRun } from './measured-run.ts';

export interface Checkpoint {
  title: string;
  file: SavedFile;
}

/**
 * Where each stands in its run: at its update if they are run files, and otherwise at the first number in the file names
 * that tells them all apart, such as the 12 of rbm500_epoch12_loss0.53.npz. Nothing, if there is no such number.
 */
export function numbersOf(checkpoints: Checkpoint[]): number[] | undefined {
  const rows = checkpoints.map(({ title, file }) => [
    file.run ? file.updates : undefined,
    ...(title.replace(/.*\//, '').match(/\d{1,12}/g) ?? []).map(Number),
  ]);
  const columns = (rows[0] ?? []).map((_, index) => rows.map((row) => row[index]));
  return columns.find((column) => !column.includes(undefined) && new Set(column).size === rows.length) as number[];
}

export function copiesOf(checkpoints: Checkpoint[], { settings }: Pick<MeasuredRun, 'settings'>): ModelCopy[] {
  const numbers = numbersOf(checkpoints);
  return checkpoints.map(({ file }, index) => ({
    ...{ update: numbers?.[index] ?? index + 1, examples: NaN, seconds: NaN },
    ...{ settings: settings.peek(), model: file.bytes, fantasy: undefined },
  }));
}

/** `run` holds the last of them, and stands still. */
export function withCopies(
  { data, lifetime, settings, target, isMoving, isRacing }: MeasuredRun,
  copies: ModelCopy[],
): MeasuredRun {
  const last = copies.reduce((a, b) => (a.update > b.update ? a : b));
  const waiting = signal(copies.map(({ update }) => update));
  return {
    ...{ data, lifetime, settings, target, isMoving, isRacing, waiting },
    progress: signal({ updates: last.update, examples: NaN, seconds: NaN }),
    presentCopy: () => Promise.resolve(last),
    takeCopy(wanted) {
      waiting.value = waiting.value.filter((update) => update !== wanted);
      return Promise.resolve(copies.find(({ update }) => update === wanted));
    },
  };
}
