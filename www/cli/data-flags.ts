// The corrections, as flags for every command that takes a set.
import { pathOptions } from '../engine/own-data.ts';
import { describe, inEnglish } from '../engine/import/description.ts';
import type { OwnSet } from '../engine/import/reader.ts';
import { SWITCH, usageError, type Flag, type Values } from './command.ts';
import { ProgressBar } from './progress-bar.ts';
import { settingFor } from './setting-flags.ts';
import { tell } from './terminal.ts';

export const DATA_FLAGS = {
  part: ['NAME', 'Which of several files, arrays or folders holds the data.'],
  cut: ['N', 'Cut one long list of values into rows of N.'],
  columns: [SWITCH, 'Take each column as an example, and not each row.'],
  header: [SWITCH, "A table's first line names its columns. With false, it is a row."],
  blanks: [SWITCH, 'Read an empty cell as 0.'],
  shape: ['WxH', 'The size of a picture, such as 28x28, or none. Picture files are scaled to it.'],
  label: ['COLUMN', 'The column of labels: first, last, none, a number from 1, a name, or one-hot as 785-794.'],
  ignore: ['COLUMNS', 'Columns to leave out, by name or number with commas between them, or none.'],
  scale: ['A..B', 'The values that mean fully off and fully on, such as 0..255.'],
  'test-scale': ['A..B', 'The same for the held-out part, if it has a scale of its own.'],
  threshold: ['T', "Values from T up are on, in the file's own units (half of full scale)."],
  invert: [SWITCH, 'Swap on and off.'],
  transpose: [SWITCH, "Swap each picture's rows and columns, as EMNIST needs."],
} as const satisfies Record<string, Flag>;

/** Runs `load`, which loads the set called `name`. If that is a path, the flags apply and doubts are printed. */
export async function withDataFlags<T>(
  name: string | undefined,
  flags: Values<typeof DATA_FLAGS>,
  load: () => Promise<T>,
): Promise<{ loaded: T; own: OwnSet | undefined }> {
  const given = Object.entries(flags).filter(([flag]) => flag in DATA_FLAGS);
  const corrections = Object.fromEntries(given.map(([flag, value]) => [settingFor(flag), value]));
  const [flag] = given[0] ?? [];
  if (name === undefined) {
    if (flag) throw usageError(`--${flag} corrects a file or a folder; give one with --data`);
    return { loaded: await load(), own: undefined };
  }
  const bar = new ProgressBar();
  let own: OwnSet | undefined;
  pathOptions.set(name, {
    corrections,
    // In a log, a refusal should be the only line.
    onProgress: (share) => process.stderr.isTTY && bar.show(share, 'reading'),
    onRead: (set) => (own = set),
  });
  const loaded = await load().finally(() => bar.clear());
  pathOptions.delete(name);
  if (!own && flag) throw usageError(`--${flag} corrects a file or a folder, and ${name} is built in`);
  const doubts = own ? describe(own.understanding, inEnglish).doubts : [];
  for (const doubt of doubts) tell(`note: ${doubt}`);
  return { loaded, own };
}
