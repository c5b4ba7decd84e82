import type { JSX } from 'preact';
import type { Point } from '../../../engine/history.ts';
import { Readouts } from '../../../ui/readout.tsx';
import { recentPoint } from '../../../ui/run/recent.ts';
import { RunChart } from '../../../ui/run/run-chart.tsx';
import { measuresText } from '../../../ui/text/measures.ts';
import type { VIEW } from '../params.ts';
import { divergenceLines, DivergenceReadouts, KL_DATA_K } from './divergence-pair.tsx';
import { LikelihoodReadout } from './likelihood.tsx';
import type { Measure, MeasureProps } from './measure.tsx';
import { PRESENT_MODEL } from './present-model.tsx';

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
  const present = recentPoint(run);
  return (
    <Readouts update={present?.update} note={present && `k = ${present.k}`}>
      <DivergenceReadouts run={run} of={present} />
      <LikelihoodReadout run={run} beside={present?.update} />
    </Readouts>
  );
}

export const DIVERGENCES: Record<typeof VIEW.params.divergences.fallback, Measure> = {
  kl: {
    words(run) {
      const present = run.measurements.present.value;
      const isBound = present?.klDataK.kind === 'upper-bound';
      return {
        title: KL_DATA_K,
        caption: measuresText.klCaption,
        math: [
          isBound
            ? tex`\KL{\data{P_0}}{\fantasy{P_k}} \approx -H(P_0) - \langle \log Q_k(v) \rangle_{P_0}`
            : tex`\KL{\data{P_0}}{\fantasy{P_k}} = -H(P_0) - \langle \log P_k(v) \rangle_{P_0}`,
          isBound && tex`Q_k(v) = \operatorname{mean}_c P(v \mid h^c)`,
          tex`\text{CD}_k = \KL{\data{P_0}}{P_\infty} - \KL{\fantasy{P_k}}{P_\infty}`,
        ],
        explanation: [
          isBound && measuresText.klFormula(present.probeRows, present.klDataK.chainsPerRow),
          measuresText.contrastiveFormula,
        ],
      };
    },
    View: KlView,
  },
  ...PRESENT_MODEL,
};
