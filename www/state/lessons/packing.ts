// A short lesson travels in a link.
import { packBytes, unpackBytes } from '../link/packed.ts';
import type { WrittenLesson } from './lesson.ts';
import { MAX_BYTES } from './limits.ts';
import { slipError } from './slips.ts';

/** Mail and chat programs cut longer links. */
const MAX_CHARACTERS = 6000;

/** Nothing, if it is too long for a link. */
export function pack(lesson: WrittenLesson): string | undefined {
  const packed = packBytes(new TextEncoder().encode(JSON.stringify(lesson)));
  return packed.length <= MAX_CHARACTERS ? packed : undefined;
}

export function unpack(packed: string): unknown {
  try {
    const bytes = unpackBytes(packed, MAX_BYTES);
    if (bytes) return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw slipError({ kind: 'bad-link' });
  }
  throw slipError({ kind: 'too-large', most: MAX_BYTES });
}
