// Bytes in a link: compressed, and in the base 64 that needs no escaping there.
import { strFromU8, strToU8, Unzlib, zlibSync } from 'fflate';

/** A piece of this many bytes unpacks to a megabyte at most. */
const PIECE = 1000;

export function packBytes(bytes: Uint8Array): string {
  const zipped = strFromU8(zlibSync(bytes, { level: 9 }), true);
  return btoa(zipped).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Nothing, if there are more than `most`. Throws if the text is damaged. */
export function unpackBytes(text: string, most: number): Uint8Array | undefined {
  const bytes = new Uint8Array(most);
  let size = 0;
  const unpacker = new Unzlib((piece) => {
    if (size + piece.length <= most) bytes.set(piece, size);
    size += piece.length;
  });
  const zipped = strToU8(atob(text.replaceAll('-', '+').replaceAll('_', '/')), true);
  for (let start = 0; start < zipped.length && size <= most; start += PIECE)
    unpacker.push(zipped.subarray(start, start + PIECE), start + PIECE >= zipped.length);
  return size <= most ? bytes.slice(0, size) : undefined;
}
