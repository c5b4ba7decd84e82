// The small print of the measures that several screens show.
import type { JSX } from 'preact';
import type { Quantity } from '#engine';
import type { LikelihoodPoint } from '../../engine/history.ts';
import type { Run } from '../../state/run/run.ts';
import { formatCount, formatNumber } from '../format.ts';
import type { ReadoutProps } from '../readout.tsx';
import { layersText } from '../text/layers.ts';
import { measuresText } from '../text/measures.ts';
import { ZLink } from './z-link.tsx';

export type SmallPrint = Pick<ReadoutProps, 'details' | 'doubts' | 'unfinished'>;

/** Which rows P₀ is, unless it is all of them. */
export function probeDetails(run: Run, probeRows: number): string[] {
  return probeRows < run.data.summary.rows ? [measuresText.ofProbe(probeRows)] : [];
}

export function klDetails(run: Run, of: { probeRows: number; klDataK: Quantity & { stillMoving: number } }): string[] {
  const { kind, stillMoving } = of.klDataK;
  const moving = kind === 'exact' ? [] : [measuresText.stillMoving(formatNumber(stillMoving, 2))];
  return [...moving, ...probeDetails(run, of.probeRows)];
}

/** For every number that rests on that point's log Z. */
export function aboutLogZ(run: Run, point: LikelihoodPoint | undefined): SmallPrint {
  if (!point || point.logZ.kind === 'exact') return {};
  const { annealing, doubts, update } = point;
  const effort = annealing ? [measuresText.annealed(annealing.runs, formatCount(annealing.steps))] : [];
  const details = [measuresText.byAnnealing, ...effort, linkToZ(run, update)];
  if (annealing?.status !== 'unfinished') return { details, doubts };
  return {
    details,
    doubts,
    unfinished: run.measurements.scoring.inHand.value?.update === update ? 'narrowing' : 'rough',
  };
}

/** An opened model's number is no update of its plan. */
export function linkToZ(run: Run, update: number): JSX.Element {
  return <ZLink run={run} plan={{ ...run.plan.peek(), at: Math.min(update, run.furthest.peek()) }} />;
}

/** What a likelihood is of, unless that is the pixels alone. */
export function likelihoodOf({ data: { summary } }: Run): string | undefined {
  if (summary.code) return layersText.ofCode(summary.classes !== undefined);
  return summary.classes && layersText.ofJoint;
}
