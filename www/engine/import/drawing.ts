// Drawn patterns are spelled out in their set's name, so that links and flags carry them:
// drawn-WIDTHxHEIGHT-, then each pattern in hexadecimal, line by line with the first pixel in the highest bit.
import type { Shape } from '#engine';
import { ownDataError } from './problems.ts';

export interface Drawing extends Shape {
  /** 0 or 1 for each pixel. */
  patterns: number[][];
}

const NAME = /^drawn-([1-9]\d?)x([1-9]\d?)-([\da-f-]*)$/;

export function isDrawing(name: string): boolean {
  return NAME.test(name);
}

/** Unlike `drawingNamed`, this takes any name. */
export function drawingSize(name: string): (Shape & { count: number }) | undefined {
  const [, width, height, list] = NAME.exec(name) ?? [];
  return list === undefined
    ? undefined
    : { width: Number(width), height: Number(height), count: list.split('-').length };
}

export function nameOfDrawing({ width, height, patterns }: Drawing): string {
  const digit = (bits: string): string => parseInt(bits.padEnd(4, '0'), 2).toString(16);
  return `drawn-${width}x${height}-${patterns.map((pixels) => pixels.join('').replace(/.{1,4}/g, digit)).join('-')}`;
}

export function drawingNamed(name: string): Drawing {
  const { width = 0, height = 0 } = drawingSize(name) ?? {};
  const pixels = width * height;
  const [, , ...list] = name.split('-');
  const patterns = list.map((digits) => {
    if (digits.length !== Math.ceil(pixels / 4)) throw ownDataError({ code: 'bad-drawing', name });
    const bits = digits.replace(/./g, (digit) => parseInt(digit, 16).toString(2).padStart(4, '0'));
    return [...bits.slice(0, pixels)].map(Number);
  });
  return { width, height, patterns };
}
