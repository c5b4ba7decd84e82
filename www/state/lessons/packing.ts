// A short lesson travels in a link, compressed and in the base 64 that needs no escaping there.
import { strFromU8, strToU8, Unzlib, zlibSync } from 'fflate';
import type { WrittenLesson } from './lesson.ts';
import { MAX_BYTES } from './limits.ts';
import { slipError } from './slips.ts';

/** Mail and chat programs cut longer links. */
const MAX_CHARACTERS = 6000;

/** Nothing, if it is too long for a link. */
export function pack(lesson: WrittenLesson): string | undefined {
  const bytes = zlibSync(strToU8(JSON.stringify(lesson)), { level: 9 });
  if (bytes.length * (4 / 3) > MAX_CHARACTERS) return undefined;
  return btoa(strFromU8(bytes, true)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** A piece of this many bytes unpacks to a megabyte at most. */
const PIECE = 1000;

export function unpack(packed: string): unknown {
  let [text, size] = ['', 0];
  const decoder = new TextDecoder();
  const unpacker = new Unzlib((bytes, isLast) => {
    size += bytes.length;
    text += decoder.decode(bytes, { stream: !isLast });
  });
  try {
    const bytes = strToU8(atob(packed.replaceAll('-', '+').replaceAll('_', '/')), true);
    for (let start = 0; start < bytes.length && size <= MAX_BYTES; start += PIECE) {
      unpacker.push(bytes.subarray(start, start + PIECE), start + PIECE >= bytes.length);
    }
    if (size <= MAX_BYTES) return JSON.parse(text);
  } catch {
    throw slipError({ kind: 'bad-link' });
  }
  throw slipError({ kind: 'too-large', most: MAX_BYTES });
}
