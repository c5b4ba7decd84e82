// How a measured number is worded: no more figures than it deserves, and its small print apart from it.
import type { Doubt, Likelihood, Quantity } from '#engine';
import { formatNumber } from './format.ts';
import { measuresText } from './text/measures.ts';

/** It has a standard error, or a range, or neither. */
export type Estimate = Quantity & Likelihood;

export function exact(value: number): Quantity {
  return { value, kind: 'exact' };
}

/** Three figures at most, and none beyond the first of its error. An exact number gets four. */
export function formatEstimate(
  { value, kind, standardError, low = value, high = value }: Estimate,
  places?: number,
): string {
  if (places !== undefined) return fixed(value, places, Math.round);
  if (kind === 'exact') return formatNumber(value, 4);
  const decimals = Math.min(decimalsOf(value) + 2, decimalsOf(standardError ?? (high - low) / 2));
  return decimals > 6 || Math.abs(value) >= 1e7 ? formatNumber(value) : fixed(value, decimals, Math.round);
}

/** How far off it may be, in sentences. */
export function describeAccuracy({ value, kind, standardError, low, high, rowMargin }: Estimate): string[] {
  const ofRows = rowMargin === undefined ? [] : [measuresText.rowMargin(formatNumber(rowMargin, 2))];
  if (kind === 'exact') return ofRows;
  const sentences = [measuresText.kinds[kind]];
  if (standardError) return [...sentences, measuresText.standardError(formatNumber(standardError, 1))];
  if (low === undefined || high === undefined || low === high) return [...sentences, ...ofRows];
  const decimals = Math.min(6, decimalsOf(value) + 3, decimalsOf((high - low) / 2));
  const range = measuresText[rowMargin === undefined ? 'range' : 'rangeByZ'];
  return [...sentences, range(fixed(low, decimals, Math.floor), fixed(high, decimals, Math.ceil)), ...ofRows];
}

export function describeDoubt(doubt: Doubt): string {
  if (doubt.code === 'few-effective-runs') return measuresText.fewRuns(formatNumber(doubt.effective, 2), doubt.runs);
  if (doubt.code === 'missed-mode') return measuresText.missedMode.doubt(formatShare(doubt.share));
  return measuresText.doubts[doubt.code](formatNumber(doubt.nats, 2));
}

/** An estimate is never called all. */
export function formatShare(share: number): string {
  return share > 0.99 ? '> 99%' : `≈ ${Math.round(100 * share)}%`;
}

/** The decimal place of a number's first figure: 2 for 0.03, and −1 for 30. */
function decimalsOf(value: number): number {
  return -Math.floor(Math.log10(Math.abs(value)));
}

function fixed(value: number, decimals: number, round: (scaled: number) => number): string {
  const places = Math.max(0, decimals);
  return (round(value * 10 ** places) / 10 ** places).toFixed(places).replace('-', '−');
}
