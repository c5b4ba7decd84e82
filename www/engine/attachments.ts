// An attachment is something of the user's own that is too large for a link: a data set, or a model or run file. It is
// kept as one or two pieces, each named by its sort and by the SHA-256 of its bytes, as data-3f2a….
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import * as v from 'valibot';
import type { DataSource, Sources } from './data-source.ts';
import { HASH_DIGITS } from './link/attachment-names.ts';
import { withSortedMetadata } from './model-header.ts';
import { breathe } from './pace.ts';

/** Bytes, by the names of their pieces. */
export type Attachments = Map<string, Uint8Array>;

const pieceOf = (sort: string): v.GenericSchema<string> =>
  v.pipe(v.string(), v.regex(new RegExp(`^${sort}-[\\da-f]{64}$`)));

/** How a record or a lesson's file lists an attachment: by its pieces, and for a set by how its files were read. */
export const listing = v.union([
  v.object({ model: pieceOf('model') }),
  v.object({ training: pieceOf('data'), heldOut: v.optional(pieceOf('data')), conversion: v.optional(v.string()) }),
]);
export type Listing = v.InferOutput<typeof listing>;

const PIECE = /\b[a-z]{1,8}-[\da-f]{64}\b/g;
/** Hashing a whole set at once would freeze the page, and a page on plain HTTP has no crypto.subtle. */
const SLICE_BYTES = 1 << 19;

const hashes = new WeakMap<Uint8Array, string>();

export async function hashOf(bytes: Uint8Array): Promise<string> {
  const known = hashes.get(bytes);
  if (known) return known;
  const hasher = sha256.create();
  for (let start = 0; start < bytes.length; start += SLICE_BYTES) {
    if (start > 0) await breathe();
    hasher.update(bytes.subarray(start, start + SLICE_BYTES));
  }
  const hash = bytesToHex(hasher.digest());
  hashes.set(bytes, hash);
  return hash;
}

/** Adds a piece and gives its name. `data` is packed rows, `model` an opened file, and `run` the state of a kept run. */
export async function attach(pieces: Attachments, sort: 'data' | 'model' | 'run', bytes: Uint8Array): Promise<string> {
  const name = `${sort}-${await hashOf(bytes)}`;
  pieces.set(name, bytes);
  return name;
}

export async function attachSet(pieces: Attachments, { training, heldOut, conversion }: Sources): Promise<Listing> {
  // Only MNIST's grey levels come in another form, and they are built in.
  const nameOf = (part: DataSource): Promise<string> => attach(pieces, 'data', (part as { packed: Uint8Array }).packed);
  return { training: await nameOf(training), heldOut: heldOut && (await nameOf(heldOut)), conversion };
}

export async function attachModel(pieces: Attachments, file: Uint8Array): Promise<Listing> {
  return { model: await attach(pieces, 'model', withSortedMetadata(file)) };
}

/** The hash by which links name it. Released links hold these, so neither this nor the pieces' bytes may change. */
export function linkHashOf(listed: Listing): string {
  const pieces = 'model' in listed ? [listed.model] : [listed.training, listed.heldOut];
  return bytesToHex(sha256(utf8ToBytes(pieces.join('')))).slice(0, HASH_DIGITS);
}

export async function isWhole(name: string, bytes: Uint8Array): Promise<boolean> {
  return name.endsWith(`-${await hashOf(bytes)}`);
}

export function isOwnSet(name: string): boolean {
  return name.startsWith('data-');
}

/** The pieces that a record names. They are found in its text, so that one which cannot be read keeps them too. */
export function piecesIn(record: unknown): string[] {
  return [...new Set(JSON.stringify(record ?? null).match(PIECE))];
}
