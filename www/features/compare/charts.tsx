import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Figure } from '#engine';
import { compareText } from './text.ts';
import { measuresText } from '../../ui/text/measures.ts';
import { shellText } from '../../ui/text/shell.ts';
import { linkChoice } from '../../state/link-param.ts';
import type { Point } from '../../state/run.ts';
import { Choice } from '../../ui/fields.tsx';
import { Doubts, formatFigure } from '../../ui/figure.tsx';
import { formatWithError } from '../../ui/format.ts';
import { Formula } from '../../ui/formula.tsx';
import { Panel } from '../../ui/panel.tsx';
import { judge, level, lineup, runs, SCOPE } from '../../state/compare/comparison.ts';
import type { Score } from '../../state/compare/judge.ts';
import { varying } from '../../state/compare/lineup.ts';
import { axis, SharedChart, withStandardError } from './shared-chart.tsx';

const MEASURES = {
  reconstruction: {
    title: () => measuresText.reconstruction,
    caption: () => compareText.reconstructionCaption,
    of: (point: Point) => point.reconstructionError,
  },
  kl: { title: () => 'KL(P₀‖Pₖ)', caption: () => compareText.klCaption, of: (point: Point) => point.klDataK },
  gap: {
    title: () => measuresText.gap,
    caption: () => compareText.gapCaption,
    of: (point: Point) => point.freeEnergyGap,
  },
};
type MeasureName = keyof typeof MEASURES;

const chosen = linkChoice(SCOPE, 'view.chart', Object.keys(MEASURES) as MeasureName[]);

export function LikelihoodPanel(): JSX.Element {
  const isHeldOut = runs.value.every((run) => run.data.heldOut);
  const figureOf = ({ likelihoods }: Score): Figure => (isHeldOut && likelihoods.heldOut) || likelihoods.training;
  const onOtherData = ['data', 'digits', 'binarize', ...(isHeldOut ? [] : ['rows'])];
  const isUnfair = varying(lineup.value).some((name) => onOtherData.includes(name));
  const title = isHeldOut ? compareText.heldOutLikelihood : compareText.trainingLikelihood;
  return (
    <Panel
      part="likelihood"
      title={title}
      caption={isUnfair ? compareText.unfairCaption : compareText.likelihoodCaption}
      tools={
        level.value === 'updates' && (
          <Choice
            label={measuresText.axis}
            options={{ log: measuresText.log, linear: measuresText.linear }}
            value={axis.value}
            onChange={(choice) => (axis.value = choice)}
          />
        )
      }
      formula={
        <>
          <Formula block math={tex`\langle \log P(v) \rangle = -\data{\langle F(v) \rangle} - \fantasy{\log Z}`} />
          <p>{measuresText.likelihoodFormula}</p>
        </>
      }
    >
      <Judging />
      <SharedChart
        title={title}
        unit={shellText.nats}
        testId="log-likelihood"
        pointsOf={(run) => judge.value.scoresOf(run)}
        figureOf={figureOf}
        describe={(score) => {
          const [value, range] = formatFigure(figureOf(score));
          return [
            value,
            <>
              {range} <Doubts doubts={score.likelihoods.doubts} />
            </>,
          ];
        }}
      />
    </Panel>
  );
}

/** Inside the panel, so that nothing is scored while the panel is hidden. */
function Judging(): null {
  useEffect(() => judge.value.watch(), [judge.value]);
  return null;
}

/** The quantities that are cheap to watch, and can mislead. */
export function MeasuresPanel(): JSX.Element {
  const { title, caption, of } = MEASURES[chosen.value];
  return (
    <Panel
      part="measures"
      title={title()}
      caption={caption()}
      heading={
        <Choice
          look="tabs"
          label={measuresText.chart}
          options={Object.entries(MEASURES).map(([name, measure]) => [name as MeasureName, measure.title()] as const)}
          value={chosen.value}
          onChange={(name) => (chosen.value = name)}
        />
      }
    >
      <SharedChart
        title={title()}
        unit={chosen.value === 'reconstruction' ? measuresText.squaredPixels : shellText.nats}
        testId="measure"
        pointsOf={(run) => run.points.value}
        figureOf={(point) => withStandardError(of(point))}
        describe={(point) => [formatWithError(of(point).value, of(point).standardError)]}
      />
    </Panel>
  );
}
