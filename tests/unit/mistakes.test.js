// `npm run check:mistakes` is too slow for every change, but its list must keep up with the code.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MISTAKES } from '../extra/mistakes.js';

test('each mistake has exactly one place to be planted', () => {
  const lost = MISTAKES.filter(([, file, , right]) => readFileSync(`src/${file}`, 'utf8').split(right).length !== 2);
  expect(lost.map(([name]) => name)).toEqual([]);
});

// Each becomes a branch of an `if`, where a fragment would not compile.
test('each mistake is a whole expression', () => {
  const isFragment = (code) => code.endsWith(',') || code.split('(').length !== code.split(')').length;
  expect(MISTAKES.flatMap(([, , , ...codes]) => codes.filter(isFragment))).toEqual([]);
});
