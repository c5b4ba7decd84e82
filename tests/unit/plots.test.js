// The plot kit's arithmetic: scales, ticks and broken lines.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatTick } from '../../www/ui/format.ts';
import { lineOf } from '../../www/ui/plot/chart.tsx';
import { rangeOf, scaleOf, ticksOf } from '../../www/ui/plot/scale.ts';
import { piecesOf } from '../../www/ui/plot/series.tsx';

const written = (...axis) =>
  ticksOf(...axis)
    .map(formatTick)
    .join(' ');

test('a scale spaces its values evenly, by their logarithms, or by those with a place for 0', () => {
  expect([0, 5, 20].map(scaleOf([0, 10], [100, 0]))).toEqual([100, 50, -100]);
  expect([1, 10, 100].map(scaleOf([1, 100], [0, 2], 'log'))).toEqual([0, 1, 2]);
  expect([0, 9, 99].map(scaleOf([0, 99], [0, 2], 'log1p'))).toEqual([0, 1, 2]);
  expect(scaleOf([3, 3], [0, 10])(3)).toBe(5);
});

test('ticks are round, and fewer on a shorter axis', () => {
  expect(written([-0.31, 0.3], 'linear', 14, 2)).toBe('−0.3 −0.2 −0.1 0 0.1 0.2 0.3');
  expect(written([-0.31, 0.3], 'linear', 7, 2)).toBe('−0.2 0 0.2');
  expect(written([0, 3000], 'log1p', 40, 4)).toBe('0 1 3 10 30 100 300 1k 3k');
  expect(written([0, 3000], 'log1p', 6, 4)).toBe('0 100');
  expect(written([1e-5, 10], 'log', 8, 1.2)).toBe('1e−5 0.0001 0.001 0.01 0.1 1 10');
  expect(written([0, 1], 'linear', -3, 2)).toBe('');
});

test('whatever the values, the axis holds them, and its ticks are few, inside it and written differently', () => {
  const values = fc.array(fc.double({ min: -1e38, max: 1e38, noNaN: true }), { maxLength: 4 });
  const holds = (all, length) => {
    const [low, high] = rangeOf(all);
    expect(all.filter((value) => !(value >= low && value <= high))).toEqual([]);
    const ticks = ticksOf([low, high], 'linear', length, Math.max(1.2, length / 8));
    expect(ticks.length).toBeGreaterThan(1);
    expect(ticks.length).toBeLessThan(10);
    expect(ticks.map(scaleOf([low, high], [0, 1])).filter((share) => Math.abs(share - 0.5) > 0.5001)).toEqual([]);
    expect(new Set(ticks.map(formatTick)).size).toBe(ticks.length);
  };
  fc.assert(fc.property(values, fc.integer({ min: 5, max: 60 }), holds), { seed: 1, numRuns: 500 });
});

test('a line passes over what was not measured or has no place, and breaks where it was lost', () => {
  const frame = { x: (x) => x, y: Math.log10 };
  const pieces = piecesOf(frame, { values: [1, undefined, 10, 0, -1, Infinity, NaN, NaN, 100] });
  expect(pieces.map((piece) => piece.join(' '))).toEqual(['0,0 2,1', '8,2']);
});

test("a line's band is each estimate's range, or else its standard error", () => {
  const estimates = [{ value: 5, low: 1, high: 6 }, { value: 5, standardError: 2 }, undefined, { value: 5 }];
  expect(lineOf(estimates, {})).toMatchObject({ low: [1, 3, undefined, 5], high: [6, 7, undefined, 5] });
});
