import type { JSX } from 'preact';
import type { Point } from '../../../engine/history.ts';
import { Formula } from '../../../ui/formula.tsx';
import { Readout } from '../../../ui/readout.tsx';
import { klDetails, probeDetails } from '../../../ui/run/details.ts';
import { ifRecent } from '../../../ui/run/recent.ts';
import { RunChart } from '../../../ui/run/run-chart.tsx';
import { measuresText } from '../../../ui/text/measures.ts';
import { divergenceLines, KL_DATA_K } from './divergence-lines.ts';
import { LikelihoodReadout } from './likelihood.tsx';
import type { Measure, MeasureProps } from './measure.ts';
import { PRESENT_MODEL } from './present-model.tsx';
import { Readouts } from './readouts.tsx';

function KlView({ run, logX }: MeasureProps): JSX.Element {
  const [points, abandoned] = [run.measurements.points.value, run.measurements.abandoned.value];
  const x = [...new Set([...points, ...abandoned].map(({ update }) => update))].sort((a, b) => a - b);
  const along = (branch: Point[]): (Point | undefined)[] => {
    const byUpdate = new Map(branch.map((point) => [point.update, point]));
    return x.map((update) => byUpdate.get(update));
  };
  const before = along(abandoned).map((point) => point?.klDataK.value);
  return (
    <>
      <RunChart
        run={run}
        label={measuresText.overTraining(KL_DATA_K)}
        x={x}
        lines={[
          { label: measuresText.oldBranch, colour: 'muted', dashed: true, values: before },
          ...divergenceLines(along(points)),
        ]}
        logX={logX}
        yIncludes={[0]}
      />
      <KlReadouts run={run} />
    </>
  );
}

function KlReadouts({ run }: Pick<MeasureProps, 'run'>): JSX.Element {
  const present = ifRecent(run.measurements.present.value, run.progress.value.updates);
  return (
    <Readouts update={present?.update} note={present && `k = ${present.k}`}>
      <Readout
        label={KL_DATA_K}
        colour="accent"
        quantity={present?.klDataK}
        details={present && klDetails(run, present)}
        testId="kl-data-k"
      />
      <Readout
        label={measuresText.contrastiveDivergence}
        colour="third"
        quantity={present?.contrastiveDivergence}
        details={present && probeDetails(run, present.probeRows)}
        testId="contrastive-divergence"
      />
      <LikelihoodReadout run={run} beside={present?.update} />
    </Readouts>
  );
}

export const DIVERGENCES: Record<string, Measure> = {
  kl: {
    title: () => KL_DATA_K,
    caption: () => measuresText.klCaption,
    View: KlView,
    Explanation({ run }) {
      const present = run.measurements.present.value;
      return (
        <>
          {present?.klDataK.kind === 'upper-bound' ? (
            <>
              <Formula
                block
                math={tex`\KL{\data{P_0}}{\fantasy{P_k}} \approx -H(P_0) - \langle \log Q_k(v) \rangle_{P_0}`}
              />
              <Formula block math={tex`Q_k(v) = \operatorname{mean}_c P(v \mid h^c)`} />
              <p>{measuresText.klFormula(present.probeRows, present.klDataK.chainsPerRow)}</p>
            </>
          ) : (
            <Formula block math={tex`\KL{\data{P_0}}{\fantasy{P_k}} = -H(P_0) - \langle \log P_k(v) \rangle_{P_0}`} />
          )}
          <Formula block math={tex`\text{CD}_k = \KL{\data{P_0}}{P_\infty} - \KL{\fantasy{P_k}}{P_\infty}`} />
          <p>{measuresText.contrastiveFormula}</p>
        </>
      );
    },
  },
  ...PRESENT_MODEL,
};
