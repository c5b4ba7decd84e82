import { expect, test } from 'vitest';
import { describeAccuracy, formatEstimate } from '../../www/ui/estimate.ts';
import { ifRecent } from '../../www/ui/run/recent.ts';

test.each([
  ['197', { value: 196.706, kind: 'upper-bound', standardError: 0.001 }],
  ['61.6', { value: 61.63, kind: 'upper-bound', standardError: 0.2 }],
  ['−25', { value: -25.4, kind: 'estimate', standardError: 4 }],
  ['74', { value: 74.2, kind: 'estimate', low: 71, high: 77 }],
  ['0.0', { value: -0.004, kind: 'estimate', standardError: 0.3 }],
  ['0.0123', { value: 0.012345, kind: 'estimate' }],
  ['0', { value: 0, kind: 'estimate', standardError: 0 }],
  ['1.23e−9', { value: 1.234e-9, kind: 'estimate', standardError: 1e-12 }],
  ['−3.401', { value: -3.4012, kind: 'exact' }],
])('%s has no more figures than it deserves', (shown, estimate) => {
  expect(formatEstimate(estimate)).toBe(shown);
});

test('the small print gives the error, or the range rounded outwards', () => {
  expect(describeAccuracy({ value: 1, kind: 'exact' })).toEqual([]);
  expect(describeAccuracy({ value: 196.7, kind: 'estimate', standardError: 0.0012 }).at(-1)).toContain('0.001.');
  expect(describeAccuracy({ value: -110.2, kind: 'estimate', low: -110.91, high: -109.49 }).at(-1)).toContain(
    '−111.0 and −109.4',
  );
});

test.each([
  [0, 2500, false],
  [500, 2500, false],
  [2500, 20, false],
  [2000, 2500, true],
  [0, 1, true],
])('a measurement of update %i at update %i is shown: %s', (update, present, isShown) => {
  expect(ifRecent({ update }, present)).toEqual(isShown ? { update } : undefined);
});
