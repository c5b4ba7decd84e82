// NumPy's own files: one array in an .npy, and a zip of those in an .npz.
import { zipSync } from 'fflate';
import { partsOf } from './model-header.ts';

const NUMPY_TYPES: Record<string, string> = { F32: '<f4', U8: '|u1' };

/** The magic string, the version, the length of a description, and that description padded to 128 bytes in all. */
export function npyHeader(type: string, shape: number[]): Uint8Array {
  // Python writes a tuple of one with a comma.
  const sizes = shape.length === 1 ? `${shape[0]},` : shape.join(', ');
  const description = `${`{'descr': '${type}', 'fortran_order': False, 'shape': (${sizes})}`.padEnd(117)}\n`;
  return Uint8Array.from(`\x93NUMPY\x01\0${String.fromCharCode(description.length)}\0${description}`, (letter) =>
    letter.charCodeAt(0),
  );
}

/** Every tensor of a model file as an array of the same name, and each entry of its metadata as a string. */
export function modelAsNpz(model: Uint8Array): Uint8Array {
  const { metadata, tensors, body } = partsOf(model);
  const arrays: Record<string, Uint8Array> = {};
  for (const [name, { dtype, shape, data_offsets }] of Object.entries(tensors)) {
    const values = body.subarray(...data_offsets);
    arrays[`${name}.npy`] = npy(NUMPY_TYPES[dtype] as string, shape, values);
  }
  for (const [name, text] of Object.entries(metadata).sort()) {
    const letters = Uint32Array.from(text, (letter) => letter.codePointAt(0) as number);
    arrays[`${name}.npy`] = npy(`<U${letters.length}`, [], new Uint8Array(letters.buffer));
  }
  // With a fixed date, equal models give equal files.
  return zipSync(arrays, { level: 0, mtime: new Date(1980, 0, 2) });
}

function npy(type: string, shape: number[], values: Uint8Array): Uint8Array {
  const header = npyHeader(type, shape);
  const file = new Uint8Array(header.length + values.length);
  file.set(header);
  file.set(values, header.length);
  return file;
}
