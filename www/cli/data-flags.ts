// The corrections, as flags for every command that takes a set.
import { pathOptions } from '../engine/own-data.ts';
import type { Corrections } from '../engine/import/corrections.ts';
import { describe, inEnglish } from '../engine/import/description.ts';
import type { OwnSet } from '../engine/import/reader.ts';
import { usageError } from './command.ts';
import { ProgressBar } from './progress-bar.ts';

export const DATA_FLAGS = {
  part: { type: 'string' },
  shape: { type: 'string' },
  label: { type: 'string' },
  threshold: { type: 'string' },
  invert: { type: 'boolean' },
  transpose: { type: 'boolean' },
} as const;

export const DATA_FLAG_HELP: [string, string][] = [
  ['--part NAME', 'Which of several files, arrays or folders holds the data.'],
  ['--shape WxH', 'The size of a picture, such as 28x28, or none. PNG and JPEG pictures are scaled to it.'],
  ['--label COLUMN', "The column of labels: first, last, none, a column's number from 1, or its name."],
  ['--threshold T', "Values from T up are on, in the file's own units (half of full scale)."],
  ['--invert', 'Swap on and off.'],
  ['--transpose', "Swap each picture's rows and columns, as EMNIST needs."],
];

/** Names and labels come from files, and must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ');
}

/** Runs `load`, which loads the set called `name`. If that is a path, the flags apply and doubts are printed. */
export async function withDataFlags<T>(
  name: string,
  { part, shape, label, threshold, invert, transpose }: Corrections,
  load: () => Promise<T>,
): Promise<{ loaded: T; own: OwnSet | undefined }> {
  const corrections = { part, shape, label, threshold, invert, transpose };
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
  const [given] = Object.entries(corrections).find(([, value]) => value !== undefined) ?? [];
  if (!own && given) throw usageError(`--${given} corrects a file or a folder, and ${name} is built in`);
  const doubts = own ? describe(own.understanding, inEnglish, own.sources.heldOut !== undefined).doubts : [];
  for (const doubt of doubts) console.error(`rbm-lab: note: ${printable(doubt)}`);
  return { loaded, own };
}
