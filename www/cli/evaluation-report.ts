// One model's evaluation, as the terminal shows it.
import type { AnnealingSummary, Evaluation, Figure, HeldOut, Settings } from '#engine';
import type { LikelihoodOf } from '../api/evaluate.ts';
import { shapeOfModel } from '../engine/import/conversion.ts';
import type { OwnSet } from '../engine/import/reader.ts';
import type { SavedFile } from '../engine/saved-file.ts';
import { drawPictures } from './pictures.ts';

/** An evaluation, with what it was measured on. This is what --json prints. */
export type Report = Evaluation &
  Pick<Settings, 'data' | 'binarize'> & {
    of?: LikelihoodOf;
    part: string;
    heldOut?: (HeldOut & { part: string | undefined }) | undefined;
  };

const MEANINGS: Record<LikelihoodOf, string> = {
  'P(v, y)': 'the pixels and the label together',
  'P(code)': 'the top layer alone, on the code of the layers below, and not the whole stack',
  'P(code, y)': 'the top layer alone, on the label and the code of the layers below, and not the whole stack',
};

const ENDINGS: Record<AnnealingSummary['status'], string> = {
  settled: 'It has settled.',
  'budget-spent': 'It had not settled by then.',
  unfinished: 'It was stopped early, and this is the best so far.',
};

function describe({ value, kind, low, high }: Figure): string {
  const digits = kind === 'exact' ? 4 : 2;
  const range = low !== undefined && high !== undefined ? `, ${low.toFixed(digits)} to ${high.toFixed(digits)}` : '';
  return `${value
    .toFixed(digits)
    .padStart(8 + digits)
    .padEnd(12)}  ${kind.replace('-', ' ')}${range}`;
}

function table(found: Evaluation): string[] {
  const line = (name: string, figure?: Figure, note = ''): string[] =>
    figure ? [name.padEnd(26) + describe(figure) + note] : [];
  const likelihood = (name: string, { logLikelihood, rowMargin }: Partial<HeldOut> = {}): string[] => [
    ...line(name, logLikelihood, logLikelihood?.kind === 'exact' ? '' : ' by the error of log Z'),
    ...(rowMargin === undefined ? [] : [`${''.padEnd(40)}± ${rowMargin.toFixed(2)} by the choice of rows`]),
  ];
  return [
    line('log Z', found.logZ),
    likelihood('log-likelihood', found),
    line('  by reverse AIS', found.reverseLogLikelihood),
    likelihood(`  of ${found.heldOut?.rows} held-out rows`, found.heldOut),
    line('pseudo-log-likelihood', found.pseudoLogLikelihood),
    line('KL(P0‖P∞)', found.klDataModel),
    line(`KL(P0‖P${found.k})`, found.klDataK),
    line(`KL(P${found.k}‖P∞)`, found.klKModel),
    line('contrastive divergence', found.contrastiveDivergence),
    line('free-energy gap', found.freeEnergyGap),
  ].flat();
}

function aboutAnnealing({ annealing }: Evaluation): string[] {
  if (!annealing) return [];
  return [
    `log Z is from ${annealing.runs} runs of AIS, of up to ${annealing.steps} steps. ${ENDINGS[annealing.status]}`,
  ];
}

function pictureOfMode({ missedMode }: Evaluation, { visible: pixels, conversion }: SavedFile, own?: OwnSet): string[] {
  if (!missedMode) return [];
  const { picture } = missedMode;
  const shape = own ? own.understanding.shape : shapeOfModel(pixels, conversion);
  const lines = drawPictures(picture.slice(0, pixels).map(Math.round), shape ?? { width: pixels, height: 1 });
  return ['The largest of those modes looks like this:', ...lines];
}

export function inSnakeCase(found: object): object {
  const snakeCase = (key: string): string => key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
  const inside = (value: unknown): unknown => (value?.constructor === Object ? inSnakeCase(value) : value);
  return Object.fromEntries(Object.entries(found).map(([key, value]) => [snakeCase(key), inside(value)]));
}

export function reportLines(report: Report, saved: SavedFile, own: OwnSet | undefined): string[] {
  const { part, rows, probeRows, binarize, heldOut, of, warnings } = report;
  const probe = probeRows < rows ? `a probe of ${probeRows} rows` : 'every row';
  return [
    `${part}: ${rows} rows, binarize ${binarize}. P0 is ${probe}. All in nats.`,
    ...(heldOut ? [`Those are the training rows. The held-out rows are ${heldOut.part ?? "the run's own"}.`] : []),
    ...(of ? [`Every figure is of ${of}: ${MEANINGS[of]}.`] : []),
    ...table(report),
    ...aboutAnnealing(report),
    ...warnings.map(({ message }) => `Warning: ${message}.`),
    ...(of?.includes('code') ? [] : pictureOfMode(report, saved, own)),
  ];
}
