import type { JSX } from 'preact';
import type { Run } from '../../../state/run/run.ts';
import { formatCount } from '../../../ui/format.ts';
import { lineOf, type Key } from '../../../ui/plot/index.ts';
import { Readout, Readouts } from '../../../ui/readout.tsx';
import { aboutLogZ, likelihoodOf } from '../../../ui/run/details.tsx';
import { MissedModePicture } from '../../../ui/run/missed-mode.tsx';
import { useRecentLikelihood } from '../../../ui/run/recent.ts';
import { RunChart } from '../../../ui/run/run-chart.tsx';
import { measuresText } from '../../../ui/text/measures.ts';
import type { Measure, MeasureProps } from './measure.tsx';

/** For beside quantities that can improve while the model gets worse. They were measured at update `beside`. */
export function LikelihoodReadout({ run, beside }: { run: Run; beside: number | undefined }): JSX.Element {
  const recent = useRecentLikelihood(run);
  const isDated = recent && recent.update !== beside;
  return (
    <Readout
      label={[measuresText.logLikelihood, likelihoodOf(run), isDated && measuresText.at(formatCount(recent.update))]
        .filter(Boolean)
        .join(' ')}
      quantity={recent?.training}
      {...aboutLogZ(run, recent)}
      isDated={isDated}
      testId="log-likelihood"
    />
  );
}

function setsOf(run: Run): (Key & { set: 'training' | 'heldOut'; testId: string })[] {
  const sets = [
    { set: 'training', label: measuresText.training, colour: 'data', testId: 'training-likelihood' },
    { set: 'heldOut', label: measuresText.heldOut, colour: 'ink', dashed: true, testId: 'held-out-likelihood' },
  ] as const;
  return sets.slice(0, run.data.heldOut ? 2 : 1);
}

function LikelihoodView({ run, logX, title }: MeasureProps): JSX.Element {
  const measured = run.measurements.likelihoods.value;
  // The axis starts at update 0 like the other charts', even if that model was gone before it could be measured.
  const points = measured[0]?.update === 0 ? measured : [undefined, ...measured];
  const lines = setsOf(run).map(({ set, ...style }) => {
    const figures = points.map((point) => point?.[set]);
    // Estimates are few, and the dots show where they were made.
    return lineOf(figures, { ...style, dots: measured[0]?.logZ.kind === 'estimate' || undefined });
  });
  return (
    <>
      <RunChart
        run={run}
        label={measuresText.overTraining(title)}
        x={points.map((point) => point?.update ?? 0)}
        lines={lines}
        logX={logX}
      />
      <LikelihoodReadouts run={run} />
    </>
  );
}

function LikelihoodReadouts({ run }: { run: Run }): JSX.Element {
  const recent = useRecentLikelihood(run);
  const shared = {
    ...aboutLogZ(run, recent),
    // An exact likelihood comes with every point, and lags no more than the other numbers do.
    isDated: recent && recent.update !== run.measurements.present.value?.update,
  };
  return (
    <>
      <MissedModePicture mode={recent?.missedMode} of={run.data.summary} />
      <Readouts update={recent?.update} note={likelihoodOf(run) ?? measuresText.pixels[run.settings.value.binarize]}>
        {setsOf(run).map(({ set, ...style }) => (
          <Readout {...style} {...shared} quantity={recent?.[set]} />
        ))}
        <Readout label="log Z" {...shared} quantity={recent?.logZ} testId="log-z" />
      </Readouts>
    </>
  );
}

export const LIKELIHOOD: Measure = {
  words: () => ({
    title: measuresText.likelihood,
    caption: measuresText.likelihoodCaption,
    math: tex`\langle \log P(v) \rangle = -\data{\langle F(v) \rangle} - \fantasy{\log Z}`,
    explanation: measuresText.likelihoodFormula,
  }),
  View: LikelihoodView,
};
