import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Measurements } from '../../../state/run/measurements.ts';
import type { Run } from '../../../state/run/run.ts';
import { Doubts, FigureReadout, lineOfFigures } from '../../../ui/figure.tsx';
import { formatCount } from '../../../ui/format.ts';
import { Formula } from '../../../ui/formula.tsx';
import { RunChart } from '../../../ui/run/run-chart.tsx';
import { measuresText } from '../../../ui/text/measures.ts';
import { shellText } from '../../../ui/text/shell.ts';
import type { Measure, MeasureProps } from './measure.ts';

function useLikelihoods({ measurements }: Run): Measurements {
  useLayoutEffect(() => measurements.watchLikelihoods(), [measurements]);
  return measurements;
}

/** For beside a quantity that can improve while the model gets worse. */
export function LikelihoodReadout({ run }: { run: Run }): JSX.Element {
  const present = useLikelihoods(run).presentLikelihood.value;
  const lags = present && present.update !== run.measurements.present.value?.update;
  const label = lags ? measuresText.likelihoodAt(formatCount(present.update)) : measuresText.logLikelihood;
  return (
    <div class="with-doubts">
      <FigureReadout label={label} figure={present?.training} testId="log-likelihood" />
      <Doubts doubts={present?.doubts ?? []} />
    </div>
  );
}

function LikelihoodView({ run, logX }: MeasureProps): JSX.Element {
  const history = useLikelihoods(run);
  const [measured, present] = [history.likelihoods.value, history.presentLikelihood.value];
  // The axis starts at update 0 like the other charts', even if that model was gone before it could be measured.
  const points = measured[0]?.update === 0 ? measured : [undefined, ...measured];
  const byAnnealing = present?.logZ.kind === 'estimate';
  const sets = [
    { set: 'training', label: measuresText.training, colour: 'data', testId: 'training-likelihood' },
    { set: 'heldOut', label: measuresText.heldOut, colour: 'ink', dashed: true, testId: 'held-out-likelihood' },
  ] as const;
  const shown = sets.slice(0, run.data.heldOut ? 2 : 1);
  const lines = shown.map(({ set, ...style }) => {
    const figures = points.map((point) => point?.[set]);
    // Estimates are few, and the dots show where they were made.
    return lineOfFigures(figures, { ...style, dots: byAnnealing || undefined });
  });
  return (
    <>
      <div class="noted-chart">
        <RunChart
          run={run}
          label={measuresText.overTraining(measuresText.likelihood)}
          x={points.map((point) => point?.update ?? 0)}
          lines={lines}
          logX={logX}
        />
        <p class="note">
          {present && `${shellText.update} ${formatCount(present.update)} · `}
          {measuresText.pixels[run.settings.value.binarize]}
          {byAnnealing && ` · ${measuresText.byAnnealing}`}
        </p>
      </div>
      <div class="readouts wide">
        {shown.map(({ set, ...style }) => (
          <FigureReadout {...style} figure={present?.[set]} />
        ))}
        <div class="with-doubts">
          <FigureReadout label="log Z" figure={present?.logZ} testId="log-z" />
          <Doubts doubts={present?.doubts ?? []} />
        </div>
      </div>
    </>
  );
}

export const LIKELIHOOD: Measure = {
  title: () => measuresText.likelihood,
  caption: () => measuresText.likelihoodCaption,
  View: LikelihoodView,
  Explanation: () => (
    <>
      <Formula block math={tex`\langle \log P(v) \rangle = -\data{\langle F(v) \rangle} - \fantasy{\log Z}`} />
      <p>{measuresText.likelihoodFormula}</p>
    </>
  ),
};
