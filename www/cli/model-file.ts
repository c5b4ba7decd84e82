import { readFile, stat } from 'node:fs/promises';
import { usageError, type Flag } from './command.ts';

export const READING_FLAG = ['N', "Which way to take another program's model, if asked."] as const satisfies Flag;

/** Room for a run file that carries its data. */
const MOST_MEGABYTES = 1024;

export async function readModel(path: string): Promise<Uint8Array<ArrayBuffer>> {
  const refuse = (reason: string): never => {
    throw usageError(`cannot read ${path}: ${reason}`);
  };
  const failed = ({ code, message }: NodeJS.ErrnoException): never =>
    refuse(code === 'ENOENT' ? 'there is no such file' : code === 'EACCES' ? 'permission denied' : message);
  const found = await stat(path).catch(failed);
  if (!found.isFile() && !found.isFIFO()) refuse('it is not a file');
  if (found.size > MOST_MEGABYTES << 20) refuse(`no model is larger than ${MOST_MEGABYTES} MB`);
  return readFile(path).catch(failed);
}
