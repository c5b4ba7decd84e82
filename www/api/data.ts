import type { Shape } from '#engine';
import { forgetOwnData, keepOwnData } from '../engine/own-data.ts';
import type { Corrections } from '../engine/import/corrections.ts';
import { describe, inEnglish } from '../engine/import/description.ts';
import { filesAtPath } from '../engine/import/disk.ts';
import { fromAnyBlob, fromBytes, fromNumbers, type OwnFile } from '../engine/import/own-file.ts';
import { ownDataError } from '../engine/import/problems.ts';
import { readFiles } from '../engine/import/reader.ts';
import { readAnyModel } from '../engine/saved-file.ts';
import { bytesOfModel, checkObject } from './arguments.ts';

/** A path to a file or a folder (in Node), a `File` or `Blob`, or the bytes of a file. */
export type DataFile = string | Blob | ArrayBuffer | Uint8Array;

/** One file, several, or the rows themselves. */
export type DataInput = DataFile | Iterable<DataFile> | { rows: readonly ArrayLike<number | boolean>[] };

export interface ReadDataOptions extends Corrections {
  /** A model file. The data is then read as that model's own data was, and is asked about only if it does not fit. */
  model?: Uint8Array | ArrayBuffer;
  /** Called with the share that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
  /** Ends the reading at once; the call then rejects with an `AbortError`. */
  signal?: AbortSignal;
}

export interface OwnData {
  /** Give this as the `data` setting. */
  readonly name: string;
  readonly rows: number;
  readonly columns: number;
  /** Absent for rows that are not pictures. */
  readonly shape?: Shape;
  /** The labels that occur. The `digits` setting chooses among them by `number`. */
  readonly classes: readonly { number: number; name: string; rows: number }[];
  /** What was understood, as sentences. */
  readonly notes: readonly string[];
  /** What should be checked before training, as sentences. */
  readonly warnings: readonly string[];
  /** Frees the memory. Trainers that were made with it keep working. */
  close(): void;
}

/** Reads data in a worker. Where a file is ambiguous, this rejects and names the option that settles it. */
export async function readData(input: DataInput, options: ReadDataOptions = {}): Promise<OwnData> {
  checkObject('readData', options);
  const { onProgress, signal, model, ...corrections } = options;
  const saved = model && (await readAnyModel(new Blob([bytesOfModel('model', model)]), {}));
  const set = await readFiles(await filesOf(input), { corrections, conversion: saved?.conversion, onProgress, signal });
  const { understanding, classes } = set;
  const name = keepOwnData(understanding.part, set);
  const { facts: notes, doubts: warnings } = describe(understanding, inEnglish);
  const { rows, units: columns, shape } = understanding;
  return { name, rows, columns, shape, classes, notes, warnings, close: () => forgetOwnData(name) };
}

async function filesOf(input: DataInput): Promise<OwnFile[]> {
  if (typeof input === 'string') return filesAtPath(input);
  if (input instanceof ArrayBuffer) return filesOf(new Uint8Array(input));
  if (input instanceof Uint8Array) return [fromBytes('data', input)];
  if (input instanceof Blob) return [await fromAnyBlob(input)];
  if (typeof input === 'object' && input) {
    if ('rows' in input && Array.isArray(input.rows)) return [fromRows(input.rows)];
    if (Symbol.iterator in input) return (await Promise.all([...input].map(filesOf))).flat();
  }
  throw ownDataError({ code: 'not-data' });
}

function fromRows(rows: readonly ArrayLike<number | boolean>[]): OwnFile {
  if (rows.some((row) => typeof row?.length !== 'number')) throw ownDataError({ code: 'not-data' });
  const expected = rows[0]?.length ?? 0;
  const uneven = rows.findIndex((row) => row.length !== expected);
  if (uneven < 0) return fromNumbers([rows.length, expected], rows);
  throw ownDataError({ code: 'uneven-rows', row: uneven + 1, found: rows[uneven]?.length ?? 0, expected });
}
