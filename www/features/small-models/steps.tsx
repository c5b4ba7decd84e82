// The two views of Pₖ: with its divergences, and from two starts.
import type { ComponentChildren, JSX } from 'preact';
import type { StepsPicture, Walk } from '#engine';
import type { Colour } from '../../ui/appearance.ts';
import { useFocus } from '../../ui/context.ts';
import { exact } from '../../ui/estimate.ts';
import { formatNumber } from '../../ui/format.ts';
import { largest } from '../../ui/palette.ts';
import { Panel } from '../../ui/panel.tsx';
import { Bars, Curve, Legend, useCeiling, type Key, type Line } from '../../ui/plot/index.ts';
import { Readout, Result } from '../../ui/readout.tsx';
import { shellText } from '../../ui/text/shell.ts';
import { BinPlot } from './bin-plot.tsx';
import { AgainstK, chosenRung, KSlider, modelCurve } from './charts.tsx';
import { LineControls } from './controls.tsx';
import { formatPercent, peakOf } from './format.ts';
import { useSmallModels } from './small-models.ts';
import { smallModelsText } from './text.ts';
import { useAnswer } from './use-answer.ts';

type WithStepsProps = { children: (picture: StepsPicture, ks: number[]) => ComponentChildren };

function WithSteps({ children }: WithStepsProps): JSX.Element {
  const { line, lineRecipe } = useSmallModels();
  const answer = useAnswer('steps', lineRecipe, line.updates.value);
  return (
    <>
      <LineControls answer={answer} />
      {answer && children(answer.picture, [...answer.picture.ladder, Infinity])}
    </>
  );
}

/** Pₖ as bars, between its start and P∞. `among` fixes the axis. */
function Morph({
  walk,
  rung,
  from,
  among,
  codes,
}: {
  walk: Walk;
  rung: number;
  from: Start;
  among: Walk[];
  codes: number[];
}): JSX.Element {
  const text = smallModelsText.steps;
  const [start = [], now = [], model = []] = [0, rung, -1].map((index) => walk.distributions.at(index));
  const top = useCeiling(largest(...among.flatMap(({ distributions }) => distributions)));
  const ofStart: Key = { label: from === 'data' ? smallModelsText.sample : text.noise, colour: START_COLOURS[from] };
  const ofNow: Key = { label: text.afterK, colour: 'fantasy', symbol: 'bars' };
  return (
    <>
      <Legend keys={[ofStart, ofNow, modelCurve()]} />
      <BinPlot
        label={text.describe(peakOf(now), formatPercent(walk.distances[rung] ?? 0))}
        eases
        codes={codes}
        top={top}
      >
        {() => (
          <>
            <Bars {...ofNow} values={now} opacity={0.55} />
            <Curve {...ofStart} values={start} />
            <Curve {...modelCurve()} values={model} />
          </>
        )}
      </BinPlot>
    </>
  );
}

type Start = 'data' | 'noise';
const START_COLOURS: Record<Start, Colour> = { data: 'data', noise: 'third' };

export function StepsView(): JSX.Element {
  const [{ steps }, { isHidden }] = [useSmallModels().line, useFocus()];
  const text = smallModelsText.steps;
  const keys = [
    { key: 'klDataK', part: 'kl-data-k', label: 'KL(P₀‖Pₖ)', colour: 'third' },
    { key: 'contrastiveDivergence', part: 'contrastive-divergence', label: text.contrastive, colour: 'fourth' },
    { key: 'klDataModel', part: 'kl-data-model', label: 'KL(P₀‖P∞)', colour: 'data', dashed: true },
    { key: 'klKModel', part: 'kl-k-model', label: 'KL(Pₖ‖P∞)', colour: 'fantasy', dashed: true },
  ] as const;
  return (
    <WithSteps>
      {({ codes, fromData, divergences }, ks) => {
        const rung = chosenRung(steps, ks);
        const lines = keys
          .filter(({ part }) => !isHidden(part))
          .map((style) => ({ ...style, values: divergences.map((at) => at[style.key]) }));
        return (
          <div class="panel-row small-models-panels">
            <Panel part="morph" class="tall" title={text.title} caption={text.caption}>
              <KSlider ks={ks} />
              <Morph codes={codes} walk={fromData} rung={rung} from="data" among={[fromData]} />
            </Panel>
            <Panel
              part="divergences"
              class="tall"
              title={text.divergencesTitle}
              caption={text.divergencesCaption}
              math={tex`\mathrm{CD}_k = \KL{\data{P_0}}{P_\infty} - \KL{\fantasy{P_k}}{P_\infty} \ne \KL{\data{P_0}}{\fantasy{P_k}}`}
              explanation={text.explanation}
            >
              <AgainstK label={text.divergencesTitle} ks={ks} lines={lines} remaining={fromData.distances} />
              <div class="small-models-readouts pairs">
                {lines.map((quantity) => (
                  <Readout {...quantity} testId={quantity.key} quantity={exact(quantity.values[rung] ?? NaN)} />
                ))}
              </div>
              <p class="note" data-part="free-energy-gap">
                {text.gap(formatNumber(divergences[rung]?.freeEnergyGap ?? NaN))}
              </p>
            </Panel>
          </div>
        );
      }}
    </WithSteps>
  );
}

export function MixingView(): JSX.Element {
  const [{ steps }, { isOffered }] = [useSmallModels().line, useFocus()];
  const text = smallModelsText.mixing;
  return (
    <WithSteps>
      {({ codes, fromData, fromNoise, mixed, ladder }, ks) => {
        const walks = (
          [
            ['data', fromData],
            ['noise', fromNoise],
          ] as const
        ).filter(([from]) => isOffered(`from-${from}`));
        const lines = walks.map(([from, { distances }]) => ({
          label: text.from[from],
          colour: START_COLOURS[from],
          values: distances.map((share) => 100 * share),
        }));
        const threshold: Line = { label: text.mixed, colour: 'muted', dashed: true, values: ks.map(() => 100 * mixed) };
        return (
          <div class="panel-row small-models-panels">
            <div class="panel-column">
              {walks.map(([from, walk]) => (
                <Panel key={from} part={`from-${from}`} title={text.from[from]} caption={text.captions[from]}>
                  <Morph
                    codes={codes}
                    walk={walk}
                    rung={chosenRung(steps, ks)}
                    from={from}
                    among={[fromData, fromNoise]}
                  />
                </Panel>
              ))}
            </div>
            <Panel
              part="mixing-time"
              class="tall"
              title={text.title}
              caption={text.caption(formatPercent(mixed))}
              math={tex`\tfrac12 \sum_v \lvert \fantasy{P_k(v)} - P_\infty(v) \rvert`}
            >
              <KSlider ks={ks} />
              <AgainstK
                label={text.title}
                yLabel={text.misplaced}
                ks={ks}
                lines={[...lines, threshold]}
                remaining={fromNoise.distances}
              />
              <div class="small-models-readouts">
                {walks.map(([from, { mixingTime }]) => (
                  <Result
                    key={from}
                    part={`mixing-from-${from}`}
                    label={text.from[from]}
                    colour={START_COLOURS[from]}
                    text={String(mixingTime ?? `> ${ladder.at(-1)}`)}
                  >
                    {text.stepsToMix}, {shellText.kinds.exact}
                  </Result>
                ))}
              </div>
            </Panel>
          </div>
        );
      }}
    </WithSteps>
  );
}
