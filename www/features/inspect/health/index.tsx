import './health.css';
import type { JSX } from 'preact';
import type { Bins, HealthReport, Trouble } from '#engine';
import { openInspector } from '../../../engine/health.ts';
import { ignore } from '../../../engine/lifetime.ts';
import type { Checkup } from '../../../engine/services/inspecting.ts';
import type { Run } from '../../../state/run/run.ts';
import { Session } from '../../../state/session.ts';
import { usePage, useWorkspace } from '../../../ui/context.ts';
import { formatCount, formatNumber } from '../../../ui/format.ts';
import { Icon } from '../../../ui/icon.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { Bars, bins, boxPath, lineOf, Plot, scaleOf, Stroke, type Axis } from '../../../ui/plot/index.ts';
import { Readout } from '../../../ui/readout.tsx';
import { RemedyButton } from '../../../ui/run/remedy.tsx';
import { RunChart } from '../../../ui/run/run-chart.tsx';
import { useRunView } from '../../../ui/run/use-run-view.ts';
import { measuresText } from '../../../ui/text/measures.ts';
import { particlesText } from '../../../ui/text/particles.ts';
import { shellText } from '../../../ui/text/shell.ts';
import { Tiles } from '../../../ui/tiles.tsx';
import { useWorker } from '../../../ui/use-query.ts';
import { hasWeights } from '../../../ui/weighted-particles.ts';
import { NoAnswer } from '../no-answer.tsx';
import { inspectText } from '../text.ts';
import { FitPanel } from './fit.tsx';
import { healthText as text } from './text.ts';

/** The ends of the ratios' histogram are powers of ten, and so are the marks between them. */
const RATIO_TICKS = ['10⁻⁷', '10⁻⁵', '10⁻³', '10⁻¹', '10'];
/** The remedy stands under the first of these that was found, or else in the first panel. */
const REMEDY_PLACES: Trouble[] = ['worse', 'stalled', 'astray', 'easy-noise', 'overfitting'];

export function HealthView({ run }: { run: Run }): JSX.Element {
  const inspector = useWorker((lifetime) => openInspector(run.data, lifetime), run);
  const { scheduler } = usePage();
  const checkUp = async (): Promise<Checkup> =>
    inspector.checkup(
      ...(await Promise.all([run.state({ withWeights: true }), run.ask('updateWindow')])),
      run.settings.value,
    );
  const options = { hold: 700, skipsReplay: true, expires: 'when-far', onError: ignore } as const;
  const { value: checkup, error } = useRunView(run, () => scheduler.run(() => 'asked', checkUp), options);
  if (!checkup || error) return <NoAnswer error={error} />;

  const { report, update, fantasy, isPreview } = checkup;
  const { dead, saturated, activity, dataSpread, fantasySpread, window, freeChains, fit } = report;
  const isForming = window.age === 'forming';
  const whySmall = report.troubles.includes('stuck')
    ? text.smallAnyway
    : report.troubles.includes('easy-noise') && text.easyAnyway;
  const whyUnjudged = hasWeights(run.settings.value) ? text.notSamples : !(fantasySpread && dataSpread) && text.tooFew;
  const size = (label: string, value: number): JSX.Element => (
    <p class="readout">
      {label} <b>{formatNumber(value)}</b> <span class="note">{shellText.kinds.exact}</span>
    </p>
  );
  return (
    <div class="health-view" data-testid="health" data-update={update}>
      <FitPanel run={run} fit={fit}>
        <Verdict
          report={report}
          about={['worse', 'stalled']}
          fine={text.fine.likelihood}
          unknown={fit.grade !== 'better' && text.levelSoFar}
        />
      </FitPanel>
      <Panel part="health-weights" title={text.weights} caption={text.weightsCaption}>
        <Histogram name={text.weights} bins={report.weights} />
        {size(text.typicalSize, report.weightSize)}
      </Panel>
      <Panel part="health-steps" title={text.steps} caption={text.stepsCaption(formatCount(update))}>
        <Histogram name={text.steps} bins={report.steps} />
        {size(text.typicalSize, report.stepSize)}
      </Panel>
      <Panel part="health-ratio" title={text.ratio} caption={text.ratioCaption}>
        <Histogram name={text.ratio} bins={report.ratios} ticks={RATIO_TICKS} />
        {size(text.overallRatio(window.updates), report.ratio)}
        <Verdict
          report={report}
          about={['huge-weights', 'large-steps', 'small-steps', 'faded']}
          fine={text.fine.steps}
          unknown={isForming ? text.tooEarly : whySmall}
        />
      </Panel>
      <Panel part="health-units" title={text.units} caption={text.unitsCaption(formatCount(report.activityRows))}>
        <Plot
          label={text.units}
          x={binsBetween(activity.length, [inspectText.hiddenUnit(0), String(activity.length - 1)])}
          y={{ range: [0, 1], name: 'P(h|v)' }}
        >
          {({ x, top, bottom }) => (
            <>
              <Bars values={[...activity]} colour="accent" />
              {/* An outline, so that even a dead unit's empty bar is seen. */}
              {[...dead, ...saturated].map((unit) => (
                <Stroke
                  d={boxPath([x(unit - 0.43), top], [x(unit + 0.43), bottom])}
                  colour="warning"
                  width={0.07}
                  dashed
                />
              ))}
            </>
          )}
        </Plot>
        <p data-testid="idle-units">{text.idle(dead.length, saturated.length)}</p>
        <Verdict report={report} about={['dead', 'saturated']} fine={text.fine.units} />
      </Panel>
      <Panel
        part="health-particles"
        title={text.particles}
        caption={isPreview ? particlesText.ofNextUpdate(text.particlesCaption) : text.particlesCaption}
      >
        <Tiles label={text.particles} values={fantasy} of={run.data.summary} most={24} palette="fantasy" />
        <div class="row">
          {fantasySpread && <Readout label={measuresText.fantasy} quantity={fantasySpread} unit={text.apart} />}
          {dataSpread && <Readout label={measuresText.data} quantity={dataSpread} unit={text.apart} />}
        </div>
        <Verdict
          report={report}
          about={['collapsed', 'stuck', 'easy-noise']}
          fine={text.fine.particles}
          unknown={fantasy.length === 0 ? inspectText.noFantasy : whyUnjudged}
        />
      </Panel>
      <Panel part="health-free-chains" title={text.freeChains} caption={text.freeChainsCaption(freeChains.steps)}>
        <Tiles label={text.freeChains} values={freeChains.pictures} of={run.data.summary} most={24} palette="fantasy" />
        <Readout label={text.fall} quantity={freeChains.fall} />
        <Verdict
          report={report}
          about={['astray']}
          fine={text.fine.chains}
          unknown={isForming && text.tooEarlyForChains}
        />
      </Panel>
      <Overfitting run={run} report={report} />
    </div>
  );
}

/** An axis of bars, with `labels` spread evenly from one end to the other. */
function binsBetween(count: number, labels: string[]): Axis {
  const place = scaleOf([0, labels.length - 1], bins(count));
  return { range: bins(count), ticks: labels.map((label, index) => [place(index), label]) };
}

function Histogram({
  name,
  bins: { counts, low, high },
  ticks,
}: {
  name: string;
  bins: Bins;
  ticks?: string[];
}): JSX.Element {
  const x = binsBetween(counts.length, ticks ?? [formatNumber(low, 2), '0', formatNumber(high, 2)]);
  // The weights of pixels that are nearly always blank make a spike at zero, which would flatten all the rest.
  const y: Axis = { range: [0, Math.max(10, ...counts)], spacing: ticks ? 'linear' : 'log1p', name: text.count };
  return (
    <Plot label={text.histogram(name)} x={x} y={y}>
      <Bars values={counts} colour="accent" />
    </Plot>
  );
}

function Overfitting({ run, report }: { run: Run; report: HealthReport }): JSX.Element {
  const points = run.measurements.points.value;
  const [training, heldOut] = [points.map((at) => at.dataFreeEnergy), points.map((at) => at.heldOutFreeEnergy)];
  return (
    <Panel part="health-overfitting" title={text.overfitting} caption={text.overfittingCaption}>
      <RunChart
        run={run}
        label={text.overfittingCaption}
        logX
        yLabel={shellText.nats}
        x={points.map(({ update }) => update)}
        lines={[
          lineOf(training, { label: measuresText.data, colour: 'data' }),
          lineOf(heldOut, { label: measuresText.heldOut, colour: 'ink', dashed: true }),
        ]}
      />
      {report.heldOutGap && <Readout label={text.gap} quantity={report.heldOutGap} />}
      <Verdict
        report={report}
        about={['overfitting']}
        fine={text.fine.fit}
        unknown={!report.heldOutGap && text.noHeldOut}
      />
    </Panel>
  );
}

interface VerdictProps {
  report: HealthReport;
  about: Trouble[];
  fine: string;
  /** Why the absence of a warning means nothing. */
  unknown?: string | false;
}

function Verdict({ report, about, fine, unknown }: VerdictProps): JSX.Element {
  const [session, { remedy }] = [useWorkspace().get(Session), report];
  const remedied = REMEDY_PLACES.find((trouble) => report.troubles.includes(trouble)) ?? 'worse';
  const troubles = report.troubles.filter((trouble) => about.includes(trouble));
  // One sound part must not make a model look well that has learnt nothing.
  const hasFailed = report.troubles.some((trouble) => trouble === 'worse' || trouble === 'stalled');
  return (
    <div class="health-verdict" aria-live="polite">
      {troubles.map((trouble) => (
        <p key={trouble} data-trouble={trouble} data-part={`warning-${trouble}`}>
          <Icon name="warning" /> {text.warnings[trouble]}
        </p>
      ))}
      {troubles.length === 0 && (
        <p>
          {!unknown && report.fit.grade === 'better' && <Icon name="check" />}{' '}
          {unknown || (hasFailed ? text.noClue : fine)}
        </p>
      )}
      {remedy && about.includes(remedied) && (
        <RemedyButton remedy={remedy} restart={(changes) => session.restart(changes, true)} />
      )}
    </div>
  );
}
