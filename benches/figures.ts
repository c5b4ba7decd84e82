// How the benchmarks sum up their rounds and print them.
import { cpus } from 'node:os';

export const HARDWARE = `${cpus()[0]?.model}, ${cpus().length} cores`;

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[sorted.length >> 1] ?? NaN) + (sorted[(sorted.length - 1) >> 1] ?? NaN)) / 2;
}

export function rounded(value: number, digits = 3): string {
  return value.toLocaleString('en', { maximumSignificantDigits: digits });
}

/** The median, and in brackets the range over the rounds. */
export function withRange(values: number[], format: (value: number) => string = rounded): string {
  return `${format(median(values))} (${format(Math.min(...values))}–${format(Math.max(...values))})`;
}

/** Round by round, so that a slow spell of the machine falls on both sides. */
export function ratios(ours: number[], theirs: number[]): number[] {
  return ours.map((value, round) => value / (theirs[round] ?? NaN));
}

export function printTable(header: string[], rows: string[][]): void {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  console.log(['', line(header), `${'|---'.repeat(header.length)}|`, ...rows.map(line)].join('\n'));
}
