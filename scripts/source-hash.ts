import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A short name for the present state of a crate's code and dependencies, and of anything else that is given. */
export function hashOfCrate(folder: string, ...others: (string | Uint8Array)[]): string {
  const code = readdirSync(join(folder, 'src'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.rs'))
    .map((name) => join('src', name));
  const hash = createHash('sha256');
  for (const file of ['Cargo.toml', 'Cargo.lock', ...code.sort()]) hash.update(readFileSync(join(folder, file)));
  for (const other of others) hash.update(other);
  return hash.digest('hex').slice(0, 10);
}
