// Numbers as people type them. Only the page's fields read them this way: a link or a flag has one spelling.
import type { SettingRange } from '#engine';
import { problemError } from '../engine/problems.ts';

/** Thousands set apart by one kind of mark, and then perhaps decimals after another: 2,000 or 1 000,5. */
const GROUPED = /^([+-]?[1-9]\d{0,2}([,.' ])\d{3}(?:\2\d{3})*)(?:(?!\2)[,.](\d+))?$/;
const UNGROUPED = /^[+-]?(\d+[,.]?\d*|[,.]\d+)(e[+-]?\d+)?$/i;

/** What a Chinese keyboard or a word processor gives for digits and signs, as ASCII. */
function asAscii(typed: string): string {
  return typed.normalize('NFKC').replace(/[−–]/g, '-').replaceAll('。', '.').replaceAll('’', "'").trim();
}

/**
 * Spells a typed number as the engine does. Anything else is passed on as it is, for the engine to refuse by its range.
 * "1,500" has two readings, and this throws if the range allows both.
 */
export function readTypedNumber(typed: string, range: SettingRange): string {
  if (!('min' in range)) return typed;
  const text = asAscii(typed);
  const [, thousands, mark = '', decimals = '0'] = GROUPED.exec(text) ?? [];
  const asGrouped = thousands ? Number(`${thousands.replaceAll(mark, '')}.${decimals}`) : undefined;
  const asDecimal = UNGROUPED.test(text) ? Number(text.replace(',', '.')) : undefined;
  if (asGrouped === undefined || asDecimal === undefined) {
    const only = asGrouped ?? asDecimal;
    return Number.isFinite(only) ? String(only) : typed;
  }
  // Nobody gives a count three decimals. And the page itself writes decimals after a point.
  if (range.kind !== 'number') return String(asGrouped);
  if (mark === '.' || asGrouped < range.min || asGrouped > range.max) return String(asDecimal);
  throw problemError({ code: 'ambiguous-number', typed: text, readings: [asGrouped, asDecimal] });
}

/** The keys that a phone offers. An iPhone's number pads have no minus sign and no letters. */
export function keyboardFor(range: SettingRange | undefined): 'numeric' | 'decimal' | undefined {
  if (range?.kind === 'whole') return 'numeric';
  return range?.kind === 'number' && range.min >= 0 ? 'decimal' : undefined;
}
