import { constants } from 'node:fs';
import { access, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { usageError } from './command.ts';

/** Fails now, not after an hour's training, if the file cannot be written. */
export async function checkWritable(path: string): Promise<void> {
  const [existing, folder] = await Promise.all([path, dirname(path)].map((part) => stat(part).catch(() => undefined)));
  if (existing?.isDirectory()) throw usageError(`cannot write ${path}: it is a folder`);
  if (!folder?.isDirectory()) throw usageError(`cannot write ${path}: there is no folder ${dirname(path)}`);
  await access(existing ? path : dirname(path), constants.W_OK).catch(() => {
    throw usageError(`cannot write ${path}: permission denied`);
  });
}

/** An existing file is replaced only once the new one is complete. */
export async function writeWhole(path: string, bytes: Uint8Array): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  // Renaming onto a device such as /dev/null would replace the device.
  if (existing && !existing.isFile()) return writeFile(path, bytes);
  const partial = `${path}.${process.pid}.partial`;
  try {
    await writeFile(partial, bytes);
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}
