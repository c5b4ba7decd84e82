import type { AfterSteps } from '#engine';
import type { Line } from '../../../ui/chart.tsx';
import { lineOfFigures } from '../../../ui/figure.tsx';
import { measuresText } from '../../../ui/text/measures.ts';

export const KL_DATA_K = 'KL(P₀‖Pₖ)';

/** Contrastive divergence, then KL(P₀‖Pₖ), whose band reaches up to its estimate from an eighth of the chains. */
export function divergenceLines(
  points: (Pick<AfterSteps, 'klDataK' | 'contrastiveDivergence'> | undefined)[],
): [Line, Line] {
  const contrastive = points.map((point) => point?.contrastiveDivergence);
  const kls = points.map((point) => point?.klDataK);
  return [
    lineOfFigures(contrastive, { label: measuresText.contrastiveDivergence, colour: 'third' }),
    {
      label: KL_DATA_K,
      colour: 'accent',
      values: kls.map((kl) => kl?.value),
      low: kls.map((kl) => kl && kl.value - (kl.standardError ?? 0)),
      high: kls.map((kl) => kl && kl.value + Math.max(kl.stillMoving, kl.standardError ?? 0)),
    },
  ];
}
