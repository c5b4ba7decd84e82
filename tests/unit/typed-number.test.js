import { expect, test } from 'vitest';
import { keyboardFor, readTypedNumber } from '../../www/ui/typed-number.ts';

const COUNT = { kind: 'whole', min: 0, max: 1e7 };
const ROWS = { kind: 'whole-or-all', min: 1, max: 1e6 };
const RATE = { kind: 'number', min: 0, max: 100 };
const ANY = { kind: 'number', min: -Infinity, max: Infinity };

test.each([
  ...['0,05', '0.05', ',05', '0,050', ' 0,05 ', '5e-2', '０．０５', '0。05', '0，05'].map((typed) => [
    typed,
    RATE,
    '0.05',
  ]),
  ...['2,000', '2.000', '2 000', '2\u202f000', "2'000", '2’000', '２，０００', '2e3'].map((typed) => [
    typed,
    COUNT,
    '2000',
  ]),
  ['1,000,000', COUNT, '1000000'],
  ['2,000', ROWS, '2000'],
  ['−2,5', ANY, '-2.5'],
  ['1,234.5', ANY, '1234.5'],
  ['1.234,5', ANY, '1234.5'],
  ['1.500', ANY, '1.5'],
  // No rate is 1500.
  ['1,500', RATE, '1.5'],
  // This is left for the engine to refuse, and must not become 25.
  ['2,5', COUNT, '2.5'],
])('%j is read as its writer means it', (typed, range, read) => {
  expect(readTypedNumber(typed, range)).toBe(read);
});

test.each(['all', '', 'ten', '1,00,0', '1,000,5', '1.2.3', '20 00', '0x10', '1e999'])('%j is passed on', (typed) => {
  expect(readTypedNumber(typed, ROWS)).toBe(typed);
});

test('a number with two readings is not guessed', () => {
  expect(() => readTypedNumber('1,500', ANY)).toThrow('"1,500" could mean 1500 or 1.5');
});

test('a phone is given a number pad only if it has every key that is needed', () => {
  expect([COUNT, RATE, ANY, ROWS].map(keyboardFor)).toEqual(['numeric', 'decimal', undefined, undefined]);
});
