// Several models' evaluations, a line each.
import type { Figure } from '#engine';
import { toCsv } from '../engine/csv.ts';
import type { Report } from './evaluation-report.ts';

export type Outcome = { model: string } & ({ report: Report; error?: never } | { report?: never; error: Error });

/** Every line has every column, so that the header is the same whatever was measured. */
function cellsOf({ value, kind, low, high }: Partial<Figure> = {}): object {
  return { value: value ?? '', kind: kind ?? '', low: low ?? '', high: high ?? '' };
}

export function outcomesAsCsv(outcomes: Outcome[]): string {
  return toCsv(
    outcomes.map(({ model, report, error }) => ({
      model,
      data: report?.part ?? '',
      rows: report?.rows ?? '',
      binarize: report?.binarize ?? '',
      of: report ? (report.of ?? 'P(v)') : '',
      logLikelihood: cellsOf(report?.logLikelihood),
      rowMargin: report?.rowMargin ?? '',
      heldOutLogLikelihood: cellsOf(report?.heldOut?.logLikelihood),
      reverseLogLikelihood: cellsOf(report?.reverseLogLikelihood),
      logZ: cellsOf(report?.logZ),
      pseudoLogLikelihood: cellsOf(report?.pseudoLogLikelihood),
      k: report?.k ?? '',
      klDataModel: cellsOf(report?.klDataModel),
      klDataK: cellsOf(report?.klDataK),
      klKModel: cellsOf(report?.klKModel),
      contrastiveDivergence: cellsOf(report?.contrastiveDivergence),
      freeEnergyGap: cellsOf(report?.freeEnergyGap),
      annealing: report?.annealing?.status ?? '',
      warnings: report?.warnings.map(({ doubt }) => doubt.code) ?? [],
      error: error?.message ?? '',
    })),
  );
}

function brief({ value, kind, high = value }: Figure): string {
  return `${value.toFixed(2)} ${kind === 'exact' ? 'exact' : `± ${(high - value).toFixed(2)}`}`.padEnd(16);
}

/** The terminal's lines. `width` is that of the longest name. */
export const header = (width: number): string =>
  `${'model'.padEnd(width)}  ${'log-likelihood'.padEnd(16)}  ${'log Z'.padEnd(16)}  data`;

export function lineOf({ model, report, error }: Outcome, width: number): string {
  if (!report) return `${model.padEnd(width)}  failed: ${error.message}`;
  const notes = [report.of && `of ${report.of}`, ...report.warnings.map(({ doubt }) => `warning: ${doubt.code}`)];
  const about = [report.part, ...notes].filter(Boolean).join(', ');
  return `${model.padEnd(width)}  ${brief(report.logLikelihood)}  ${brief(report.logZ)}  ${about}`;
}
