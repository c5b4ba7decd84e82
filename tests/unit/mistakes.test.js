// `npm run check:mistakes` is too slow for every change, but its list must keep up with the code.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MISTAKES } from '../extra/mistakes.js';

test('each mistake has exactly one place to be planted', () => {
  const lost = MISTAKES.filter(([, file, , right]) => readFileSync(`src/${file}`, 'utf8').split(right).length !== 2);
  expect(lost.map(([name]) => name)).toEqual([]);
});
