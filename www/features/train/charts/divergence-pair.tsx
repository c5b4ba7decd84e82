// KL(P₀‖Pₖ) and contrastive divergence, which are shown together both over training and against k.
import type { JSX } from 'preact';
import type { AfterSteps, Doubt } from '#engine';
import type { Run } from '../../../state/run/run.ts';
import { lineOf, type Line } from '../../../ui/plot/index.ts';
import { Readout } from '../../../ui/readout.tsx';
import { klDetails, probeDetails } from '../../../ui/run/details.tsx';
import { measuresText } from '../../../ui/text/measures.ts';

export const KL_DATA_K = 'KL(P₀‖Pₖ)';

type Pair = Pick<AfterSteps, 'klDataK' | 'contrastiveDivergence' | 'probeRows'>;

/** The band of KL(P₀‖Pₖ) reaches up to its estimate from an eighth of the chains. */
export function divergenceLines(points: (Pair | undefined)[]): Line[] {
  const contrastive = points.map((point) => point?.contrastiveDivergence);
  const kls = points.map((point) => {
    const kl = point?.klDataK;
    return kl && { ...kl, high: kl.value + Math.max(kl.stillMoving, kl.standardError ?? 0) };
  });
  return [
    lineOf(contrastive, { label: measuresText.contrastiveDivergence, colour: 'third' }),
    lineOf(kls, { label: KL_DATA_K, colour: 'accent' }),
  ];
}

type ReadoutsProps = { run: Run; of: Pair | undefined; isDated?: boolean; doubts?: Doubt[] };

export function DivergenceReadouts({ run, of, isDated, doubts }: ReadoutsProps): JSX.Element {
  return (
    <>
      <Readout
        label={KL_DATA_K}
        colour="accent"
        quantity={of?.klDataK}
        details={of && klDetails(run, of)}
        {...{ isDated, doubts }}
        testId="kl-data-k"
      />
      <Readout
        label={measuresText.contrastiveDivergence}
        colour="third"
        quantity={of?.contrastiveDivergence}
        details={of && probeDetails(run, of.probeRows)}
        isDated={isDated}
        testId="contrastive-divergence"
      />
    </>
  );
}
