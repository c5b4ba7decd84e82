// Keeps what is slow to make from one build to the next, in every clone.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CACHE } from './toolchain.ts';

/** Calls `make` unless it was last called with the same `inputs`. Its own code counts as one of them. */
export async function remembered(
  name: string,
  inputs: Uint8Array[],
  make: () => Uint8Array | Promise<Uint8Array>,
): Promise<Buffer> {
  const file = join(CACHE, 'assets', name);
  const key = inputs.reduce((hash, input) => hash.update(input), createHash('sha256').update(String(make))).digest();
  const kept = existsSync(file) ? readFileSync(file) : undefined;
  if (kept?.subarray(0, key.length).equals(key)) return kept.subarray(key.length);

  const made = Buffer.from(await make());
  mkdirSync(dirname(file), { recursive: true });
  // Another build must never read half of it.
  writeFileSync(`${file}.${process.pid}`, Buffer.concat([key, made]));
  renameSync(`${file}.${process.pid}`, file);
  return made;
}
