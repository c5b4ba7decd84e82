// Numbers as this screen writes them.
import { formatCount, formatNumber } from '../../ui/format.ts';

/** `value` × 10 to the `exponent`, which need not fit in a number. */
export function formatLarge(value: number, exponent = 0): string {
  const [digits = '', own = ''] = value.toExponential(2).split('e');
  const power = exponent + Number(own);
  if (power >= -2 && power < 7) return (power < 2 ? formatNumber : formatCount)(value * 10 ** exponent);
  return `${digits} × ${powerOfTen(power)}`;
}

export function powerOfTen(power: number): string {
  return `10${superscript(power)}`;
}

export function superscript(whole: number): string {
  return String(whole).replace(/./g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)] ?? '⁻');
}

export function formatPercent(share: number): string {
  return `${formatNumber(100 * share, share < 0.1 ? 2 : 3)}%`;
}

/** For text alternatives: where a distribution is highest, counting bins from 1. */
export function peakOf(values: readonly number[]): number {
  return values.indexOf(Math.max(...values)) + 1;
}
