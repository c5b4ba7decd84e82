import type { JSX } from 'preact';
import type { Figure } from '#engine';
import type { LikelihoodPoint, Point } from '../../engine/history.ts';
import { areComparable } from '../../engine/sweep.ts';
import { varying } from '../../state/compare/lineup.ts';
import type { Run } from '../../state/run/run.ts';
import { useParams } from '../../ui/context.ts';
import { Choice } from '../../ui/fields.tsx';
import { Panel } from '../../ui/panel.tsx';
import { aboutLogZ, klDetails, likelihoodOf, probeDetails } from '../../ui/run/details.tsx';
import { useRecentLikelihood } from '../../ui/run/recent.ts';
import { measuresText } from '../../ui/text/measures.ts';
import { shellText } from '../../ui/text/shell.ts';
import { VIEW } from './params.ts';
import { useRace } from './rivals.ts';
import { SharedChart } from './shared-chart.tsx';
import { compareText } from './text.ts';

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

export function LikelihoodPanel(): JSX.Element {
  const [{ slot, lineup, racers, params }, { axis }] = [useRace(), useParams(VIEW)];
  const isHeldOut = slot.runs.value.every((run) => run.data.heldOut);
  const figureOf = ({ heldOut, training }: LikelihoodPoint): Figure => (isHeldOut && heldOut) || training;
  const subjects = new Set(slot.runs.value.map(likelihoodOf));
  const isUnfair = subjects.size > 1 || !areComparable(varying(lineup.value), isHeldOut);
  const name = isHeldOut ? compareText.heldOutLikelihood : compareText.trainingLikelihood;
  const title = [name, subjects.size === 1 && [...subjects][0]].filter(Boolean).join(' ');
  return (
    <Panel
      part="likelihood"
      title={title}
      caption={isUnfair ? compareText.unfairCaption : compareText.likelihoodCaption}
      tools={
        params.level.value === 'updates' &&
        racers.value.length > 0 && (
          <Choice
            label={measuresText.axis}
            options={{ log: measuresText.log, linear: measuresText.linear }}
            value={axis.value}
            onChange={(choice) => (axis.value = choice)}
          />
        )
      }
      math={tex`\langle \log P(v) \rangle = -\data{\langle F(v) \rangle} - \fantasy{\log Z}`}
      explanation={measuresText.likelihoodFormula}
    >
      {slot.runs.value.map((run) => (
        <Scoring run={run} />
      ))}
      <SharedChart
        title={title}
        unit={shellText.nats}
        testId="log-likelihood"
        pointsOf={(run) => run.measurements.likelihoods.value}
        estimateOf={figureOf}
        smallPrintOf={aboutLogZ}
      />
      <ScoringProgress runs={slot.runs.value} />
    </Panel>
  );
}

/** Inside the panel, so that nothing is scored while the panel is hidden. */
function Scoring({ run }: { run: Run }): null {
  useRecentLikelihood(run);
  return null;
}

/** How far the least advanced estimate has got. */
function ScoringProgress({ runs }: { runs: readonly Run[] }): JSX.Element | null {
  const shares = runs.flatMap(({ measurements }) => measurements.scoring.inHand.value?.share ?? []);
  return shares.length > 0 ? (
    <progress class="scoring" value={Math.min(...shares)} aria-label={measuresText.measuring} />
  ) : null;
}

/** The quantities that are cheap to watch, and can mislead. */
export function MeasuresPanel(): JSX.Element {
  const chosen = useParams(VIEW).chart;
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
        pointsOf={(run) => run.measurements.points.value}
        estimateOf={of}
        smallPrintOf={(run, point) => ({
          details: chosen.value === 'kl' ? klDetails(run, point) : probeDetails(run, point.probeRows),
        })}
      />
    </Panel>
  );
}
