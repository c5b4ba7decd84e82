// The large things that records refer to. Each is named by what it is and by the SHA-256 of its bytes, as data-3f2a….
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { breathe } from '../../engine/pace.ts';

/** `data` is a packed set of the user's own, and `run` is a run file without its data. */
type Sort = 'data' | 'run';

export type Attachments = Map<string, Uint8Array>;

const NAME = /\b[a-z]{1,8}-[\da-f]{64}\b/g;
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

/** Adds the bytes to `attachments`, and gives their name. */
export async function attach(attachments: Attachments, sort: Sort, bytes: Uint8Array): Promise<string> {
  const name = `${sort}-${await hashOf(bytes)}`;
  attachments.set(name, bytes);
  return name;
}

export async function isWhole(name: string, bytes: Uint8Array): Promise<boolean> {
  return name.endsWith(`-${await hashOf(bytes)}`);
}

export function isOwnSet(name: string): boolean {
  return name.startsWith('data-');
}

/** Found in the record's text, so that one which cannot be read keeps its attachments too. */
export function attachmentsIn(record: unknown): string[] {
  return [...new Set(JSON.stringify(record ?? null).match(NAME))];
}
