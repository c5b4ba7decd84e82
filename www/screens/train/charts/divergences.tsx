import type { JSX } from 'preact';
import { measuresText } from '../../../locales/measures.ts';
import { shellText } from '../../../locales/shell.ts';
import type { Point } from '../../../state/run.ts';
import type { Line } from '../../../views/chart.tsx';
import { formatCount, formatNumber } from '../../../views/format.ts';
import { Formula } from '../../../views/formula.tsx';
import { Readout } from '../../../views/readout.tsx';
import { RunChart } from '../../../views/run-chart.tsx';
import type { Measure, MeasureProps } from './measure.ts';

const KL_DATA_K = 'KL(P₀‖Pₖ)';

function KlView({ run, logX }: MeasureProps): JSX.Element {
  const [points, abandoned, present] = [run.points.value, run.abandoned.value, run.present.value];
  const x = [...new Set([...points, ...abandoned].map(({ update }) => update))].sort((a, b) => a - b);
  const along = (branch: Point[], pick: (kl: Point['klDataK']) => number): (number | undefined)[] => {
    const values = new Map(branch.map(({ update, klDataK }) => [update, pick(klDataK)]));
    return x.map((update) => values.get(update));
  };
  const lines: Line[] = [
    { label: measuresText.oldBranch, colour: 'muted', dashed: true, values: along(abandoned, (kl) => kl.value) },
    {
      label: KL_DATA_K,
      colour: 'accent',
      values: along(points, (kl) => kl.value),
      low: along(points, (kl) => kl.value - (kl.standardError ?? 0)),
      high: along(points, (kl) => kl.value + Math.max(kl.stillMoving, kl.standardError ?? 0)),
    },
  ];
  return (
    <>
      <RunChart
        run={run}
        label={measuresText.overTraining(KL_DATA_K)}
        x={x}
        lines={lines}
        logX={logX}
        yIncludes={[0]}
      />
      <div class="readouts">
        {present ? (
          <>
            <Readout large testId="kl-data-k" quantity={present.klDataK} />
            <p class="note">
              k = {present.k}, {shellText.update} {formatCount(present.update)}
              <br />
              {measuresText.probe(present.probeRows)}
              <br />
              {measuresText.stillMoving(formatNumber(present.klDataK.stillMoving, 2))}
            </p>
          </>
        ) : (
          <p class="note">{measuresText.measuring}</p>
        )}
      </div>
    </>
  );
}

export const DIVERGENCES: Record<string, Measure> = {
  kl: {
    title: () => KL_DATA_K,
    caption: () => measuresText.klCaption,
    View: KlView,
    Explanation({ run }) {
      const present = run.present.value;
      return (
        <>
          <Formula
            block
            math={tex`\KL{\data{P_0}}{\fantasy{P_k}} \approx -H(P_0) - \langle \log Q_k(v) \rangle_{P_0}`}
          />
          <Formula block math={tex`Q_k(v) = \operatorname{mean}_c P(v \mid h^c)`} />
          {present && <p>{measuresText.klFormula(present.probeRows, present.klDataK.chainsPerRow)}</p>}
        </>
      );
    },
  },
};
