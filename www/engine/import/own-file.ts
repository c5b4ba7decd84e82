// A user's file on its way to a worker. This file runs inside workers too.
import type { ReadableFile } from './module.ts';

export interface OwnFile {
  /** With the folders above it, separated by `/`. */
  name: string;
  size: number;
  /** A string is a path, in Node. */
  contents: Blob | Uint8Array | string;
}

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** Fetched at run time, because the same code is bundled for pages. */
export const nodeFs = globalThis.process?.getBuiltinModule?.('node:fs');

export function readable({ name, size, contents }: OwnFile): ReadableFile {
  const read = (start: number, end: number): Uint8Array => {
    if (typeof contents === 'string') return readFromDisk(contents, start, end);
    if (contents instanceof Uint8Array) return contents.subarray(start, end);
    return new Uint8Array(new FileReaderSync().readAsArrayBuffer(contents.slice(start, end)));
  };
  return { name, size, read };
}

function readFromDisk(path: string, start: number, end: number): Uint8Array {
  const piece = new Uint8Array(end - start);
  // A folder may hold more files than can be open at once.
  const descriptor = nodeFs.openSync(path, 'r');
  try {
    return piece.subarray(0, nodeFs.readSync(descriptor, piece, { position: start }));
  } finally {
    nodeFs.closeSync(descriptor);
  }
}

export function fromBytes(name: string, contents: Uint8Array): OwnFile {
  return { name, size: contents.length, contents };
}

export function fromBlob(contents: Blob, path?: string): OwnFile {
  const { webkitRelativePath, name = 'data' } = contents as Partial<File>;
  return { name: path || webkitRelativePath || name, size: contents.size, contents };
}

/** Node's workers cannot read a Blob piece by piece, so there it is read whole. */
export async function fromAnyBlob(contents: Blob, path?: string): Promise<OwnFile> {
  const file = fromBlob(contents, path);
  return nodeFs ? fromBytes(file.name, new Uint8Array(await contents.arrayBuffer())) : file;
}

/** Numbers in memory go through the readers too, as an IDX file of floats. */
export function fromNumbers(sizes: number[], rows: readonly ArrayLike<number | boolean>[]): OwnFile {
  const FLOATS = 0x0d;
  const view = new DataView(new ArrayBuffer(4 * rows.reduce((words, row) => words + row.length, 1 + sizes.length)));
  [(FLOATS << 8) | sizes.length, ...sizes].forEach((word, index) => view.setUint32(4 * index, word));
  let offset = 4 * (1 + sizes.length);
  for (const row of rows) {
    for (let index = 0; index < row.length; index++, offset += 4) view.setFloat32(offset, Number(row[index] ?? NaN));
  }
  return fromBytes('rows', new Uint8Array(view.buffer));
}
