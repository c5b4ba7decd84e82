import { randomUUID } from 'node:crypto';
import { constants, rmSync, type Stats } from 'node:fs';
import { access, chmod, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, parse } from 'node:path';
import { filesAtPath } from '../engine/import/disk.ts';
import type { Pieces } from '../engine/output-files.ts';
import { hasProblem } from '../engine/problems.ts';
import { usageError } from './command.ts';
import { withCleanUp } from './interruption.ts';

const REASONS: Record<string, string | undefined> = {
  EACCES: 'permission denied',
  ENAMETOOLONG: 'the name is too long',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
};

function reasonFor(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return REASONS[code] ?? message;
}

const statOf = (path: string): Promise<Stats | undefined> => stat(path).catch(() => undefined);

/** A file is replaced by way of a new one in its folder. Its name is short, since the target's may be as long as any. */
const partialBeside = (target: string): string => join(dirname(target), `.rbm-lab-${randomUUID()}.partial`);

/** Fails now, not after an hour's training, if the file cannot be written. */
export async function checkWritable(path: string): Promise<void> {
  const refusal = (reason: string): Error => usageError(`cannot write ${path}: ${reason}`);
  const existing = await statOf(path);
  if (existing?.isDirectory() || /[/\\]$/.test(path)) throw refusal('that names a folder, and not a file');
  if (!(await statOf(dirname(path)))?.isDirectory()) throw refusal(`there is no folder ${dirname(path)}`);
  try {
    if (existing) await access(path, constants.W_OK);
    if (existing && !existing.isFile()) return;
    // Only making a file shows that its name and its folder will do.
    const trial = existing ? partialBeside(await realpath(path)) : path;
    await writeFile(trial, '');
    await rm(await realpath(trial));
  } catch (error) {
    throw refusal(reasonFor(error));
  }
}

/** For a command whose output's format is told by its name. */
export async function checkOutput<const Format extends string>(
  out: string | undefined,
  formats: Format[],
): Promise<{ out: string; format: Format }> {
  const format = formats.find((each) => out?.toLowerCase().endsWith(`.${each}`));
  if (!out || !format)
    throw usageError(`--out must name a file that ends in ${formats.map((each) => `.${each}`).join(' or ')}`);
  await checkWritable(out);
  return { out, format };
}

/** Links and other spellings of a path count too. */
export async function isSameFile(path: string, other: string): Promise<boolean> {
  const [a, b] = await Promise.all([path, other].map((each) => stat(each, { bigint: true }).catch(() => undefined)));
  return a !== undefined && a.isFile() && a.dev === b?.dev && a.ino === b.ino;
}

/** Refuses an output that is the same file as a model that the command reads. */
export async function checkSparesModel(model: string | undefined, path: string): Promise<void> {
  if (model !== undefined && (await isSameFile(model, path)))
    throw usageError(`will not write ${path}: that would overwrite the model`);
}

/** Refuses two outputs of which one would replace the other. */
export async function checkApart(path: string, other: string): Promise<void> {
  // Only the file system knows whether two names are one file, so the first is made for a moment.
  const isNew = !(await statOf(path));
  if (isNew) await writeFile(path, '');
  const isSame = await isSameFile(path, other);
  if (isNew) await rm(await realpath(path));
  if (isSame) throw usageError(`will not write both ${path} and ${other}: they are the same file`);
}

/** `data` is the path of a file or a folder. A model that was saved in that folder earlier is no data. */
export async function checkSpares(data: string, path: string): Promise<void> {
  const isFolder = (await statOf(data))?.isDirectory();
  if (!(await statOf(path)) || (isFolder && path.endsWith('.safetensors'))) return;
  for (const file of isFolder ? (await filesAtPath(data)).map(({ contents }) => contents as string) : [data]) {
    if (await isSameFile(file, path)) throw usageError(`will not write ${path}: that would overwrite the data`);
  }
}

/** An existing file is replaced only once the new one is complete. */
export async function writeWhole(path: string, bytes: Uint8Array | Pieces): Promise<void> {
  const existing = await statOf(path);
  // Renaming onto a device such as /dev/null would replace the device.
  const isDevice = existing && !existing.isFile();
  // A symbolic link stays one.
  const target = existing?.isFile() ? await realpath(path) : path;
  const partial = partialBeside(target);
  const replace = async (): Promise<void> => {
    await writeFile(partial, bytes, { flush: true });
    if (existing) await chmod(partial, existing.mode);
    await rename(partial, target);
  };
  try {
    await (isDevice ? writeFile(path, bytes) : withCleanUp(replace, () => rmSync(partial, { force: true })));
  } catch (error) {
    if (hasProblem(error)) throw error;
    const kept = existing?.isFile() ? '; the file that was there is unchanged' : '';
    throw new Error(`cannot write ${path} (${reasonFor(error)})${kept}`, { cause: error });
  }
}

/** Saves work that cannot go to `path`: beside it if possible, and never over another file. Returns where. */
export async function writeRescued(path: string, bytes: Uint8Array, ending = '.safetensors'): Promise<string> {
  const stem = parse(path).name.slice(0, 50);
  const isDevice = (await statOf(path))?.isFile() === false;
  let failure: unknown;
  for (const folder of [...(isDevice ? [] : [dirname(path)]), '.', tmpdir()]) {
    const nameOf = (copy: number): string => join(folder, `${stem}.unfinished${copy > 1 ? `-${copy}` : ''}${ending}`);
    let copy = 1;
    while (await statOf(nameOf(copy))) copy++;
    try {
      await writeWhole(nameOf(copy), bytes);
      return nameOf(copy);
    } catch (error) {
      failure ??= error;
    }
  }
  throw failure;
}
