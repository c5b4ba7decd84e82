// The two views of Pₖ: with its divergences, and from two starts.
import type { ComponentChildren, JSX } from 'preact';
import type { StepsPicture, Walk } from '#engine';
import type { Colour } from '../../ui/appearance.ts';
import type { Line } from '../../ui/chart.tsx';
import { useFocus } from '../../ui/context.ts';
import { formatNumber } from '../../ui/format.ts';
import { Formula } from '../../ui/formula.tsx';
import { largest } from '../../ui/palette.ts';
import { Panel } from '../../ui/panel.tsx';
import { Readout, Swatch, Value } from '../../ui/readout.tsx';
import { shellText } from '../../ui/text/shell.ts';
import { AgainstK, chosenRung, KSlider } from './charts.tsx';
import { LineControls } from './controls.tsx';
import {
  barsPath,
  binScale,
  curvePath,
  exact,
  Figure,
  formatPercent,
  Grid,
  Legend,
  peakOf,
  useCeiling,
} from './figure.tsx';
import { useSmallModels } from './small-models.ts';
import { smallModelsText } from './text.ts';
import { useAnswer } from './use-answer.ts';

function WithSteps({
  children,
}: {
  children: (picture: StepsPicture, ks: number[]) => ComponentChildren;
}): JSX.Element {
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
function Morph({ walk, rung, from, among }: { walk: Walk; rung: number; from: Start; among: Walk[] }): JSX.Element {
  const text = smallModelsText.steps;
  const [start = [], now = [], model = []] = [0, rung, -1].map((index) => walk.distributions.at(index));
  const top = useCeiling(largest(...among.flatMap(({ distributions }) => distributions)));
  return (
    <>
      <Legend
        entries={[
          [from === 'data' ? smallModelsText.sample : text.noise, START_COLOURS[from]],
          [text.afterK, 'fantasy', 'bars'],
          [smallModelsText.model, 'accent'],
        ]}
      />
      <Figure label={text.describe(peakOf(now), formatPercent(walk.distances[rung] ?? 0))}>
        {(room) => {
          const scale = binScale(room, now.length, top, 0.6 * room.unit, 0.6 * room.unit);
          return (
            <>
              <Grid scale={scale} unit={room.unit} label={smallModelsText.probability} />
              <path class="morphing fantasy soft" d={barsPath(scale, now)} />
              <path
                class="moving curve"
                style={{ stroke: `var(--${START_COLOURS[from]})` }}
                d={curvePath(scale, start)}
              />
              <path class="moving curve model" d={curvePath(scale, model)} />
            </>
          );
        }}
      </Figure>
    </>
  );
}

type Start = 'data' | 'noise';
const START_COLOURS: Record<Start, Colour> = { data: 'data', noise: 'third' };

const DIVERGENCE_PARTS = {
  klDataK: 'kl-data-k',
  contrastiveDivergence: 'contrastive-divergence',
  klDataModel: 'kl-data-model',
  klKModel: 'kl-k-model',
};

export function StepsView(): JSX.Element {
  const [{ steps }, { isHidden }] = [useSmallModels().line, useFocus()];
  const text = smallModelsText.steps;
  return (
    <WithSteps>
      {({ fromData, divergences }, ks) => {
        const rung = chosenRung(steps, ks);
        const series = (
          key: keyof typeof DIVERGENCE_PARTS,
          label: string,
          colour: Colour,
          dashed = false,
        ): Line & { key: string; part: string } => ({
          key,
          part: DIVERGENCE_PARTS[key],
          label,
          colour,
          dashed,
          values: divergences.map((at) => at[key]),
        });
        const lines = [
          series('klDataK', 'KL(P₀‖Pₖ)', 'third'),
          series('contrastiveDivergence', text.contrastive, 'fourth'),
          series('klDataModel', 'KL(P₀‖P∞)', 'data', true),
          series('klKModel', 'KL(Pₖ‖P∞)', 'fantasy', true),
        ].filter(({ part }) => !isHidden(part));
        return (
          <div class="small-models-panels">
            <Panel part="morph" class="tall" title={text.title} caption={text.caption}>
              <KSlider ks={ks} />
              <Morph walk={fromData} rung={rung} from="data" among={[fromData]} />
            </Panel>
            <Panel
              part="divergences"
              class="tall"
              title={text.divergencesTitle}
              caption={text.divergencesCaption}
              formula={
                <>
                  <Formula
                    block
                    math={tex`\mathrm{CD}_k = \KL{\data{P_0}}{P_\infty} - \KL{\fantasy{P_k}}{P_\infty} \ne \KL{\data{P_0}}{\fantasy{P_k}}`}
                  />
                  <p>{text.explanation}</p>
                </>
              }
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
      {({ fromData, fromNoise, mixed, ladder }, ks) => {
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
          <div class="small-models-panels">
            <div class="column">
              {walks.map(([from, walk]) => (
                <Panel key={from} part={`from-${from}`} title={text.from[from]} caption={text.captions[from]}>
                  <Morph walk={walk} rung={chosenRung(steps, ks)} from={from} among={[fromData, fromNoise]} />
                </Panel>
              ))}
            </div>
            <Panel
              part="mixing-time"
              class="tall"
              title={text.title}
              caption={text.caption(formatPercent(mixed))}
              formula={<Formula block math={tex`\tfrac12 \sum_v \lvert \fantasy{P_k(v)} - P_\infty(v) \rvert`} />}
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
                  <p key={from} class="readout large" data-part={`mixing-from-${from}`}>
                    <span class="readout-label">
                      <Swatch colour={START_COLOURS[from]} />
                      {text.from[from]}
                    </span>
                    <Value text={String(mixingTime ?? `> ${ladder.at(-1)}`)} />
                    <span class="note">
                      {text.stepsToMix}, {shellText.kinds.exact}
                    </span>
                  </p>
                ))}
              </div>
            </Panel>
          </div>
        );
      }}
    </WithSteps>
  );
}
