// The tabs that look closely at one model, and not at the whole run.
import type { JSX } from 'preact';
import type { Figure, Kind } from '#engine';
import { Chart, type Line } from '../../../ui/chart.tsx';
import { Doubts, formatFigure } from '../../../ui/figure.tsx';
import { formatCount } from '../../../ui/format.ts';
import { Formula } from '../../../ui/formula.tsx';
import { Swatch } from '../../../ui/readout.tsx';
import { measuresText } from '../../../ui/text/measures.ts';
import { shellText } from '../../../ui/text/shell.ts';
import { describeData, divergenceLines, KL_DATA_K } from './divergence-lines.ts';
import type { Measure, MeasureProps } from './measure.ts';
import { useMeasurement } from './use-measurement.tsx';

function AgainstKView({ run }: MeasureProps): JSX.Element {
  const { found, controls } = useMeasurement(run, 'againstK');
  const steps = found?.result ?? [];
  const lines = divergenceLines(steps);
  const last = steps.at(-1);
  return (
    <>
      <div class="noted-chart">
        <Chart
          label={measuresText.againstKPicture}
          x={steps.map(({ k }) => k)}
          xLabel="k"
          xReach={100}
          lines={lines.map((line) => ({ ...line, dots: true }))}
          logX
        />
        <p class="note" data-testid="against-k">
          {found && last
            ? `${shellText.update} ${formatCount(found.update)} · ${describeData(run, last.probeRows)}`
            : '\u00a0'}
        </p>
      </div>
      <div class="readouts wide">
        <Key line={lines[0]} kind={last?.contrastiveDivergence.kind} />
        <div class="with-doubts">
          <Key line={lines[1]} kind={last?.klDataK.kind} />
          <Doubts doubts={last?.doubts ?? []} />
        </div>
        {controls}
      </div>
    </>
  );
}

function Key({ line, kind }: { line: Line; kind: Kind | undefined }): JSX.Element {
  return (
    <p class="readout">
      <span class="readout-label">
        <Swatch colour={line.colour} />
        {line.label}{' '}
      </span>
      <span class="note">{kind ? `${shellText.nats}, ${shellText.kinds[kind]}` : '\u00a0'}</span>
    </p>
  );
}

function EvaluationView({ run }: MeasureProps): JSX.Element {
  const { found, controls } = useMeasurement(run, 'evaluate');
  const result = found?.result;
  const figures: [string, Figure | undefined][] = [
    ['log Z', result?.logZ],
    [measuresText.logLikelihood, result?.logLikelihood],
    [measuresText.reverse, result?.reverseLogLikelihood],
    [measuresText.pseudo, result?.pseudoLogLikelihood],
    ['KL(P₀‖P∞)', result?.klDataModel],
    [KL_DATA_K, result?.klDataK],
    ['KL(Pₖ‖P∞)', result?.klKModel],
    [measuresText.contrastiveDivergence, result?.contrastiveDivergence],
  ];
  return (
    <div class="evaluation">
      <dl data-testid="evaluation">
        {figures.map(([name, figure]) => {
          const [value, range] = figure ? formatFigure(figure) : ['–'];
          return (
            <div>
              <dt>{name}</dt>
              <dd>
                <b>{value}</b> <span class="note">{figure && (range ?? shellText.kinds[figure.kind])}</span>
              </dd>
            </div>
          );
        })}
      </dl>
      <footer>
        {controls}
        {found && (
          <p class="note">
            {shellText.update} {formatCount(found.update)} · k = {found.result.k} ·{' '}
            {describeData(run, found.result.probeRows)}
          </p>
        )}
        <Doubts doubts={result?.warnings.map(({ doubt }) => doubt) ?? []} />
      </footer>
    </div>
  );
}

export const PRESENT_MODEL: Record<string, Measure> = {
  'against-k': {
    title: () => measuresText.againstK,
    caption: () => measuresText.againstKCaption,
    View: AgainstKView,
    Explanation: () => (
      <>
        <Formula block math={tex`\KL{\data{P_0}}{\fantasy{P_k}} \to \KL{\data{P_0}}{P_\infty} \quad (k \to \infty)`} />
        <p>{measuresText.againstKFormula}</p>
      </>
    ),
  },
  evaluation: {
    title: () => measuresText.evaluation,
    caption: () => measuresText.evaluationCaption,
    View: EvaluationView,
    Explanation: () => (
      <>
        <Formula block math={tex`\KL{\data{P_0}}{P_\infty} = -H(P_0) - \langle \log P(v) \rangle_{P_0}`} />
        <Formula block math={tex`\text{pseudo} = \Big\langle \sum_j \log P(v_j \mid v_{-j}) \Big\rangle`} />
        <p>{measuresText.evaluationFormula}</p>
      </>
    ),
  },
};
