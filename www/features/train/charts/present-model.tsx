// The tabs that look closely at one model, and not at the whole run.
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { divergencesFromModel } from '#engine';
import type { Measured } from '../../../engine/slow-measuring.ts';
import type { Run } from '../../../state/run/run.ts';
import { Button } from '../../../ui/button.tsx';
import { useReport } from '../../../ui/context.ts';
import { formatCount } from '../../../ui/format.ts';
import { Chart } from '../../../ui/plot/index.ts';
import { Readout } from '../../../ui/readout.tsx';
import { aboutLogZ, likelihoodOf, probeDetails } from '../../../ui/run/details.tsx';
import { MissedModePicture } from '../../../ui/run/missed-mode.tsx';
import { useRunView } from '../../../ui/run/use-run-view.ts';
import { measuresText } from '../../../ui/text/measures.ts';
import { divergenceLines, DivergenceReadouts, KL_DATA_K } from './divergence-pair.tsx';
import type { Measure, MeasureProps } from './measure.tsx';

type Found<Name extends keyof Measured> = { result: Measured[Name]; update: number };

interface Measurement<Name extends keyof Measured> {
  /** The last one. It stays while the next is made. */
  found: Found<Name> | undefined;
  /** Whether the run has moved since. */
  isDated: boolean;
  /** A progress bar and a button that cancels, or a button that measures again. */
  controls: JSX.Element;
}

/** Measures the model when the view opens, and again on request. Closing the view cancels the work. */
function useMeasurement<Name extends keyof Measured>(run: Run, name: Name): Measurement<Name> {
  const report = useReport();
  const [isWanted, setWanted] = useState(true);
  const [share, setShare] = useState(0);
  useLayoutEffect(() => setWanted(true), [run]);
  const measure = async (_: Run, signal: AbortSignal, show: (found: Found<Name>) => void): Promise<Found<Name>> => {
    setShare(0);
    const { measurements } = run;
    const copy = await run.presentCopy();
    // log Z is the run's own estimate, so that every chart and table gives one number for one model.
    const settling = name === 'withoutZ' && measurements.scoring.settle(copy, signal);
    const measuring = measurements.measure(name, copy, { onProgress: setShare, signal });
    const found = measuring.then((result) => ({ result, update: copy.update }));
    await Promise.all([settling, found.then(show)]);
    setWanted(false);
    return found;
  };
  const onError = (error: unknown): void => {
    setWanted(false);
    report(error);
  };
  const options = { inputs: [isWanted], when: () => isWanted, skipsReplay: true, onError };
  const found = useRunView(run, measure, { ...options, expires: 'on-branch' }).value;
  const shareDone = share < 1 ? share : (run.measurements.scoring.inHand.value?.share ?? 1);
  const controls = (
    <div class="measuring">
      <Button part="measure-again" onClick={() => setWanted(!isWanted)}>
        {isWanted ? measuresText.stop : measuresText.measureNow}
      </Button>
      {isWanted && (
        <progress value={run.activity.value === 'seeking' ? 0 : shareDone} aria-label={measuresText.measuring} />
      )}
    </div>
  );
  return { found, isDated: found !== undefined && found.update !== run.progress.value.updates, controls };
}

/** These results are slow to come by, so they stay while the run moves on, and say that it has. */
function describeWhen(k: number, update: number, isDated: boolean): string {
  return `k = ${k}, ${measuresText[isDated ? 'notPresent' : 'at'](formatCount(update))}`;
}

function AgainstKView({ run }: MeasureProps): JSX.Element {
  const { found, isDated, controls } = useMeasurement(run, 'againstK');
  const steps = found?.result ?? [];
  const last = steps.at(-1);
  return (
    <>
      <Chart
        label={measuresText.againstKPicture}
        x={steps.map(({ k }) => k)}
        xLabel="k"
        xIncludes={[100]}
        lines={divergenceLines(steps).map((line) => ({ ...line, dots: true }))}
        logX
      />
      <div class="readouts">
        {found && last && (
          <>
            <DivergenceReadouts run={run} of={last} isDated={isDated} doubts={last.doubts} />
            <p class="note" data-testid="against-k">
              {describeWhen(last.k, found.update, isDated)}
            </p>
          </>
        )}
        {controls}
      </div>
    </>
  );
}

function EvaluationView({ run }: MeasureProps): JSX.Element {
  const { found, isDated, controls } = useMeasurement(run, 'withoutZ');
  const [result, point] = [found?.result, found && run.measurements.scoring.at(found.update)];
  const [klDataModel, klKModel] =
    result && point ? divergencesFromModel(result.klLessLogZ, result.contrastiveDivergence, point.logZ) : [];
  const ofZ = aboutLogZ(run, point);
  const ofProbe = { details: result && probeDetails(run, result.probeRows) };
  const ofBoth = { ...ofZ, details: [...(ofProbe.details ?? []), ...(ofZ.details ?? [])] };
  const figures = [
    { name: 'log Z', quantity: point?.logZ, ...ofZ },
    { name: measuresText.logLikelihood, quantity: point?.training, ...ofZ },
    ...(run.data.heldOut ? [{ name: measuresText.heldOut, quantity: point?.heldOut, ...ofZ }] : []),
    ...(point?.reverse ? [{ name: measuresText.reverse, quantity: point.reverse, ...ofZ }] : []),
    { name: measuresText.pseudo, quantity: result?.pseudoLogLikelihood },
    { name: 'KL(P₀‖P∞)', quantity: klDataModel, ...ofBoth },
    { name: KL_DATA_K, quantity: result?.klDataK, doubts: result?.doubts, ...ofProbe },
    { name: 'KL(Pₖ‖P∞)', quantity: klKModel, ...ofBoth },
    { name: measuresText.contrastiveDivergence, quantity: result?.contrastiveDivergence, ...ofProbe },
  ];
  return (
    <div class="evaluation">
      <dl data-testid="evaluation">
        {figures.map(({ name, ...figure }) => (
          <div>
            <dt>{name}</dt>
            <dd>{figure.quantity ? <Readout {...figure} unit="" isDated={isDated} /> : '–'}</dd>
          </div>
        ))}
      </dl>
      <footer>
        {controls}
        {found && (
          <p class="note">
            {[likelihoodOf(run), describeWhen(found.result.k, found.update, isDated)].filter(Boolean).join(', ')}
          </p>
        )}
        <MissedModePicture mode={point?.missedMode} of={run.data.summary} />
      </footer>
    </div>
  );
}

export const PRESENT_MODEL: Record<'against-k' | 'evaluation', Measure> = {
  'against-k': {
    words: () => ({
      title: measuresText.againstK,
      caption: measuresText.againstKCaption,
      math: tex`\KL{\data{P_0}}{\fantasy{P_k}} \to \KL{\data{P_0}}{P_\infty} \quad (k \to \infty)`,
      explanation: measuresText.againstKFormula,
    }),
    View: AgainstKView,
  },
  evaluation: {
    words: () => ({
      title: measuresText.evaluation,
      caption: measuresText.evaluationCaption,
      math: [
        tex`\KL{\data{P_0}}{P_\infty} = -H(P_0) - \langle \log P(v) \rangle_{P_0}`,
        tex`\text{pseudo} = \Big\langle \sum_j \log P(v_j \mid v_{-j}) \Big\rangle`,
      ],
      explanation: measuresText.evaluationFormula,
    }),
    View: EvaluationView,
  },
};
