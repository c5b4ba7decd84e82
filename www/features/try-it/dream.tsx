import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { DreamFrame } from '../../engine/services/try-it.ts';
import { bound, Choice, Slider } from '../../ui/fields.tsx';
import { formatNumber } from '../../ui/format.ts';
import { Panel } from '../../ui/panel.tsx';
import { Tiles } from '../../ui/tiles.tsx';
import { ChainControls, ShowChoice, useChains } from './chains.tsx';
import { ClassChoice, useWantedClass } from './classes.tsx';
import { median } from './free-energy.tsx';
import type { Model } from './model.ts';
import { netText } from './net-text.ts';
import { usePlayground } from './playground.ts';
import { tryItText } from './text.ts';

const DREAMS = 16;
const STEPS = 1000;

export function DreamView({ model }: { model: Model }): JSX.Element {
  const { params } = usePlayground();
  const { service, dataEnergies } = model;
  const [start, temperature] = [params.start.value, params.temperature.value];
  const wanted = useWantedClass(model);
  const chains = useChains(
    {
      start: () => service.startDreams(start, DREAMS, params.seed.value, wanted),
      frameAt: (steps) => service.dreamsAt(steps, temperature),
      steps: STEPS,
    },
    [start, service, wanted],
  );
  const { frame } = chains;
  const heat = (next: number): void => {
    params.temperature.value = next;
    chains.goOn(STEPS);
  };
  return (
    <>
      <Panel
        part="dream-controls"
        class="try-it-side"
        title={tryItText.dreaming}
        caption={wanted === undefined ? tryItText.dreamingCaption : netText.clampedCaption}
        math={[
          tex`P_T(v, h) \propto e^{-E(v,h) / T}`,
          tex`P_T(h_i{=}1 \mid v) = \sigma\big((W_i \cdot v + \beta_i) / T\big)`,
        ]}
        explanation={tryItText.temperatureFormula}
      >
        {model.classes.length > 0 && <ClassChoice model={model} />}
        <Choice {...bound(params.start)} showLabel label={tryItText.start} options={tryItText.starts} />
        <div data-part="temperature">
          <Slider
            label={tryItText.temperature}
            min={params.temperature.min}
            max={params.temperature.max}
            step={0.05}
            value={temperature}
            valueText={temperature.toFixed(2)}
            onChange={heat}
          />
          <p class="note">
            {
              tryItText.heat[
                temperature === 0 ? 'frozen' : temperature < 1 ? 'cold' : temperature > 1 ? 'hot' : 'model'
              ]
            }
          </p>
        </div>
        {frame && (
          <dl class="try-it-facts" data-part="dream-facts">
            <dt>{tryItText.medianDistance}</dt>
            <dd>
              <b data-testid="distance">{median(frame.distances)}</b> {tryItText.pixels}
            </dd>
            <dt>{tryItText.medianEnergy}</dt>
            <dd>
              <b class="fantasy-colour">{formatNumber(median(frame.freeEnergies))}</b> {tryItText.ofDreams}
            </dd>
            <dd>
              <b class="data-colour">{formatNumber(median(dataEnergies))}</b> {tryItText.ofData}
            </dd>
          </dl>
        )}
      </Panel>
      <Panel
        part="dreams"
        class="widest"
        tone="fantasy"
        title={tryItText.dreams}
        caption={tryItText.dreamsCaption}
        tools={<ShowChoice />}
      >
        <div class="dream-pairs">
          {frame && frame.distances.map((_, index) => <DreamPair model={model} frame={frame} index={index} />)}
        </div>
        <ChainControls chains={chains} />
      </Panel>
    </>
  );
}

function DreamPair({ model, frame, index }: { model: Model; frame: DreamFrame; index: number }): JSX.Element {
  const of = model.summary;
  const show = usePlayground().params.show.value;
  const { dream, nearest } = useMemo(() => {
    const range = ({ columns }: { columns: number }): [number, number] => [index * columns, (index + 1) * columns];
    return { dream: frame[show].subarray(...range(model.units)), nearest: frame.nearest.subarray(...range(of)) };
  }, [frame, show]);
  return (
    <figure>
      <div>
        <Tiles testId="dream" values={dream} of={model.units} palette="fantasy" label={tryItText.dream(index + 1)} />
        <Tiles testId="nearest" values={nearest} of={of} palette="data" label={tryItText.nearest(index + 1)} />
      </div>
      <figcaption class="note">{tryItText.apart(frame.distances[index] ?? 0)}</figcaption>
    </figure>
  );
}
