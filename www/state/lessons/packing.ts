// A short lesson travels in a link, compressed and in the base 64 that needs no escaping there.
import { strFromU8, strToU8, unzlibSync, zlibSync } from 'fflate';
import type { WrittenLesson } from './lesson.ts';
import { MOST_BYTES } from './reading.ts';
import { slipError } from './slips.ts';

/** Mail and chat programs cut longer links. */
const MOST_CHARACTERS = 6000;

/** Nothing, if it is too long for a link. */
export function pack(lesson: WrittenLesson): string | undefined {
  const bytes = zlibSync(strToU8(JSON.stringify(lesson)), { level: 9 });
  if (bytes.length * (4 / 3) > MOST_CHARACTERS) return undefined;
  return btoa(strFromU8(bytes, true)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export function unpack(packed: string): unknown {
  try {
    const bytes = strToU8(atob(packed.replaceAll('-', '+').replaceAll('_', '/')), true);
    // Given room of a fixed size, it unpacks no more than fits.
    return JSON.parse(strFromU8(unzlibSync(bytes, { out: new Uint8Array(MOST_BYTES) })));
  } catch {
    throw slipError({ kind: 'bad-link' });
  }
}
