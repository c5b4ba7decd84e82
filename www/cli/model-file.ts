import { readFile, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { modelAsNpz } from '../engine/npy.ts';
import { usageError, type Flag } from './command.ts';
import { checkWritable } from './output-file.ts';

export const READING_FLAG = ['N', "Which way to take another program's model, if asked."] as const satisfies Flag;

/** Room for a run file that carries its data. */
const MAX_MEGABYTES = 1024;

export async function readModel(path: string): Promise<Uint8Array<ArrayBuffer>> {
  const refuse = (reason: string): never => {
    throw usageError(`cannot read ${path}: ${reason}`);
  };
  const failed = ({ code, message }: NodeJS.ErrnoException): never =>
    refuse(code === 'ENOENT' ? 'there is no such file' : code === 'EACCES' ? 'permission denied' : message);
  const found = await stat(path).catch(failed);
  if (!found.isFile() && !found.isFIFO()) refuse('it is not a file');
  if (found.size > MAX_MEGABYTES << 20) refuse(`no model is larger than ${MAX_MEGABYTES} MB`);
  return readFile(path).catch(failed);
}

/** A file with one of these endings would be taken for what it is not. */
const OTHER_FORMATS = /^\.(npy|mat|pt|pth|ckpt|pkl|pickle|joblib|h5|hdf5|onnx|json|csv|txt|png|zip|gz)$/i;

const isNpz = (path: string): boolean => extname(path).toLowerCase() === '.npz';

/** Fails now, not after training, if a model or a run cannot be saved under that name. */
export async function checkModelOutput(path: string, isRun = false): Promise<void> {
  if (OTHER_FORMATS.test(extname(path)))
    throw usageError(`cannot write a model as ${extname(path)}: end its name in .safetensors or .npz`);
  if (isRun && isNpz(path)) throw usageError('cannot write a run as .npz: end its name in .safetensors');
  await checkWritable(path);
}

/** A model file in the format that `path` names. */
export function inFormatOf(path: string, model: Uint8Array): Uint8Array {
  return isNpz(path) ? modelAsNpz(model) : model;
}

/** Whether rbm-lab wrote this file, so that saving over it loses nothing that another program put there. */
export function isOwnModel(file: Uint8Array): boolean {
  return Buffer.from(file.buffer, file.byteOffset, file.length).includes('rbm_lab_format');
}
