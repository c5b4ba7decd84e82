import type { JSX } from 'preact';
import type { Point } from '../../../engine/history.ts';
import { FigureReadout } from '../../../ui/figure.tsx';
import { formatCount, formatNumber, formatWithError } from '../../../ui/format.ts';
import { Formula } from '../../../ui/formula.tsx';
import { Swatch } from '../../../ui/readout.tsx';
import { RunChart } from '../../../ui/run/run-chart.tsx';
import { measuresText } from '../../../ui/text/measures.ts';
import { shellText } from '../../../ui/text/shell.ts';
import { describeData, divergenceLines, KL_DATA_K } from './divergence-lines.ts';
import { LikelihoodReadout } from './likelihood.tsx';
import type { Measure, MeasureProps } from './measure.ts';
import { PRESENT_MODEL } from './present-model.tsx';

function KlView({ run, logX }: MeasureProps): JSX.Element {
  const [points, abandoned, present] = [
    run.measurements.points.value,
    run.measurements.abandoned.value,
    run.measurements.present.value,
  ];
  const x = [...new Set([...points, ...abandoned].map(({ update }) => update))].sort((a, b) => a - b);
  const along = (branch: Point[]): (Point | undefined)[] => {
    const byUpdate = new Map(branch.map((point) => [point.update, point]));
    return x.map((update) => byUpdate.get(update));
  };
  const before = along(abandoned).map((point) => point?.klDataK.value);
  return (
    <>
      <div class="noted-chart">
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
        <p class="note">
          {present
            ? `k = ${present.k}, ${shellText.update} ${formatCount(present.update)} · ${describeData(run, present.probeRows)}`
            : measuresText.measuring}
        </p>
      </div>
      <div class="readouts wide">
        {present && <KlReadout kl={present.klDataK} />}
        <FigureReadout
          label={measuresText.contrastiveDivergence}
          colour="third"
          figure={present?.contrastiveDivergence}
          testId="contrastive-divergence"
        />
        <LikelihoodReadout run={run} />
      </div>
    </>
  );
}

function KlReadout({ kl }: { kl: Point['klDataK'] }): JSX.Element {
  return (
    <p class="readout leading">
      <span class="readout-label">
        <Swatch colour="accent" />
        {KL_DATA_K}{' '}
        {kl.kind !== 'exact' && <span class="note">· {measuresText.stillMoving(formatShift(kl.stillMoving))} </span>}
      </span>
      <span data-testid="kl-data-k">
        <b>{formatWithError(kl.value, kl.standardError)}</b>{' '}
        <span class="note">
          {shellText.nats}, {shellText.kinds[kl.kind]}
        </span>
      </span>
    </p>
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

/** More decimals would take a second line. */
function formatShift(nats: number): string {
  return Math.abs(nats) < 0.01 ? '< 0.01' : formatNumber(nats, 2);
}
