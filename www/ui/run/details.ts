// The small print of the measures that several screens show.
import type { Likelihoods, Quantity } from '#engine';
import type { Run } from '../../state/run/run.ts';
import { formatNumber } from '../format.ts';
import { layersText } from '../text/layers.ts';
import { measuresText } from '../text/measures.ts';

/** Which rows P₀ is, unless it is all of them. */
export function probeDetails(run: Run, probeRows: number): string[] {
  return probeRows < run.data.summary.rows ? [measuresText.ofProbe(probeRows)] : [];
}

export function klDetails(run: Run, of: { probeRows: number; klDataK: Quantity & { stillMoving: number } }): string[] {
  const { kind, stillMoving } = of.klDataK;
  const moving = kind === 'exact' ? [] : [measuresText.stillMoving(formatNumber(stillMoving, 2))];
  return [...moving, ...probeDetails(run, of.probeRows)];
}

export function likelihoodDetails({ logZ }: Likelihoods): string[] {
  return logZ.kind === 'exact' ? [] : [measuresText.byAnnealing];
}

/** What a likelihood is of, unless that is the pixels alone. */
export function likelihoodOf({ data: { summary } }: Run): string | undefined {
  if (summary.code) return layersText.ofCode(summary.classes !== undefined);
  return summary.classes && layersText.ofJoint;
}
