import { constants } from 'node:fs';
import { access, chmod, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { usageError } from './command.ts';

/** Fails now, not after an hour's training, if the file cannot be written. */
export async function checkWritable(path: string): Promise<void> {
  const [existing, folder] = await Promise.all([path, dirname(path)].map((part) => stat(part).catch(() => undefined)));
  if (existing?.isDirectory()) throw usageError(`cannot write ${path}: it is a folder`);
  if (!folder?.isDirectory()) throw usageError(`cannot write ${path}: there is no folder ${dirname(path)}`);
  // A file is replaced by way of a new one in its folder.
  const needed = !existing ? [dirname(path)] : existing.isFile() ? [path, dirname(await realpath(path))] : [path];
  await Promise.all(needed.map((part) => access(part, constants.W_OK))).catch(() => {
    throw usageError(`cannot write ${path}: permission denied`);
  });
}

/** An existing file is replaced only once the new one is complete. */
export async function writeWhole(path: string, bytes: Uint8Array): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  // Renaming onto a device such as /dev/null would replace the device.
  if (existing && !existing.isFile()) return writeFile(path, bytes);
  // A symbolic link stays one.
  const target = existing ? await realpath(path) : path;
  const partial = `${target}.${process.pid}.partial`;
  try {
    await writeFile(partial, bytes, { flush: true });
    if (existing) await chmod(partial, existing.mode);
    await rename(partial, target);
  } catch (error) {
    const kept = existing ? '; the file that was there is unchanged' : '';
    throw new Error(`cannot write ${path} (${(error as Error).message})${kept}`, { cause: error });
  } finally {
    await rm(partial, { force: true });
  }
}
