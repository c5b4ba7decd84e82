// Numbers as the page writes them. Both languages use the same digits and separators.

export function formatCount(value: number): string {
  return Math.round(value).toLocaleString('en');
}

/** About `digits` significant figures, with a true minus sign, and never an exponent in the everyday range. */
export function formatNumber(value: number, digits = 3): string {
  const size = Math.abs(value);
  if (!Number.isFinite(value)) return Number.isNaN(value) ? '–' : `${value < 0 ? '−' : ''}∞`;
  const isEveryday = size === 0 || (size >= 1e-4 && size < 1e7);
  const decimals = size === 0 ? 0 : Math.max(0, digits - 1 - Math.floor(Math.log10(size)));
  return (isEveryday ? value.toFixed(decimals) : value.toExponential(digits - 1)).replace(/-/g, '−');
}

/** A change, with its sign either way. */
export function formatSigned(change: number): string {
  return `${change > 0 ? '+' : ''}${formatNumber(change)}`;
}

/** v1 as v₁. */
export function subscripted(text: string): string {
  return text.replace(/\d/g, (digit) => '₀₁₂₃₄₅₆₇₈₉'.charAt(Number(digit)));
}

/** For an axis: 0, 10, 1k, 2.5M. */
export function formatTick(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e9 || (size > 0 && size < 1e-4)) return Number(value.toPrecision(6)).toExponential().replace(/-/g, '−');
  const [scale, suffix] = size >= 1e6 ? [1e6, 'M'] : size >= 1e3 ? [1e3, 'k'] : [1, ''];
  return `${Number((value / scale).toPrecision(6))}${suffix}`.replace('-', '−');
}
