import './network.css';
import { batch } from '@preact/signals';
import type { JSX } from 'preact';
import { freshSeed, type NetworkPicture } from '#engine';
import type { NumberParam } from '../../../state/link/params.ts';
import { Button } from '../../../ui/button.tsx';
import { useFocus } from '../../../ui/context.ts';
import { bound, Choice, Select, Slider, Switch } from '../../../ui/fields.tsx';
import { formatNumber, subscripted } from '../../../ui/format.ts';
import { largest } from '../../../ui/palette.ts';
import { Panel } from '../../../ui/panel.tsx';
import { Bars, Legend, Plot, useCeiling, type Key, type Room } from '../../../ui/plot/index.ts';
import { settingsText } from '../../../ui/text/settings.ts';
import { binAxes } from '../charts.tsx';
import { Controls } from '../controls.tsx';
import { formatPercent } from '../format.ts';
import { modelsText } from '../models-text.ts';
import { useSmallModels } from '../small-models.ts';
import { smallModelsText } from '../text.ts';
import { useAnswer } from '../use-answer.ts';
import { Arithmetic } from './arithmetic.tsx';
import { EdgePanel } from './edge.tsx';
import { Graph } from './graph.tsx';
import { bitString, chosenFactor, chosenUnit, editWeight, formatWeight, setStateBits, stateBits } from './state.ts';

type Props = { picture: NetworkPicture };

export function NetworkView(): JSX.Element {
  const { network, machineRecipe } = useSmallModels();
  const text = modelsText.network;
  const answer = useAnswer('network', machineRecipe, network.updates.value, stateBits(network));
  const picture = answer?.picture;
  return (
    <>
      <Controls counter={network.updates} answer={answer}>
        <Count param={network.visible} label={text.visible} />
        <Count param={network.hidden} label={settingsText.names.hidden} />
        <Switch {...bound(network.innerEdges)} label={text.innerEdges} />
        <Select {...bound(network.data)} label={settingsText.names.data} options={text.sets} />
        <Choice {...bound(network.gradient)} showLabel label={text.gradient} options={text.gradients} />
      </Controls>
      {picture && (
        <div class="panel-row small-models-panels">
          <NetworkPanel picture={picture} />
          <div class="panel-column">
            {network.about.value === 'edge' ? (
              <EdgePanel picture={picture} />
            ) : (
              <>
                <Arithmetic picture={picture} />
                <Marginals picture={picture} />
              </>
            )}
          </div>
        </div>
      )}
    </>
  );
}

function Count({ param, label }: { param: NumberParam; label: string }): JSX.Element {
  const counts = Array.from({ length: param.max - param.min + 1 }, (_, index) => String(param.min + index));
  return (
    <Choice
      part={param.name}
      showLabel
      label={label}
      value={String(param.value)}
      options={counts.map((count) => [count, count] as const)}
      onChange={(count) => (param.value = Number(count))}
    />
  );
}

function NetworkPanel({ picture }: Props): JSX.Element {
  const models = useSmallModels();
  const { network, machineRecipe } = models;
  const text = modelsText.network;
  const { units, factors, restricted, visible } = picture;
  const hasHidden = units.length > visible;
  const kind = hasHidden ? (restricted ? 'restricted' : 'general') : restricted ? 'independent' : 'field';
  const factor = chosenFactor(network, picture);
  const reach = Math.max(4, Math.ceil(Math.abs(factor?.weight ?? 0)));
  const sample = async (unit: number | undefined): Promise<void> => {
    const question = [machineRecipe, network.updates.value, stateBits(network), unit, freshSeed()] as const;
    const state = await models.service.sampleNetwork(...question);
    batch(() => {
      setStateBits(network, state);
      // Pressing again goes on to the next unit, which is how a sweep is made.
      if (unit !== undefined) network.unit.value = units[(unit + 1) % units.length]?.name ?? 'v1';
    });
  };
  return (
    <Panel
      part="network"
      class="tall"
      title={text.kinds[kind]}
      caption={text.captions[network.look.value]}
      tools={<Choice {...bound(network.look)} label={text.look} options={text.looks} />}
      math={tex`e^{-E(s)} = \prod_i e^{b_i s_i} \prod_{i<j} e^{w_{ij} s_i s_j}`}
      explanation={text.explanation}
    >
      <Graph picture={picture} />
      {factor && (
        <div class="network-tools" data-part="network-tools">
          <Select
            {...bound(network.factor)}
            value={factor.name}
            label={text.factor}
            options={factors.map(({ name }) => [name, subscripted(name)] as const)}
          />
          <Slider
            part={network.weights.name}
            label={factor.units.length > 1 ? text.weight : text.bias}
            min={-reach}
            max={reach}
            step={0.1}
            value={factor.weight}
            valueText={formatWeight(factor.weight)}
            onChange={(weight) => editWeight(models, picture, factor.name, weight)}
          />
          <Button part="sample-unit" onClick={() => void sample(chosenUnit(network, picture)).catch(models.fail)}>
            {text.sampleUnit(subscripted(units[chosenUnit(network, picture)]?.name ?? ''))}
          </Button>
          <Button part="block-gibbs" disabled={!restricted} onClick={() => void sample(undefined).catch(models.fail)}>
            {text.blockStep}
          </Button>
        </div>
      )}
      <p class={restricted ? 'verdict' : 'verdict refused'} role="status" data-part="verdict">
        {restricted ? text.blockWorks : text.blockFails}
      </p>
    </Panel>
  );
}

function Marginals({ picture }: Props): JSX.Element {
  const text = modelsText.network;
  const { model, data, visible, state, logLikelihood, ceiling } = picture;
  const hasData = !useFocus().isHidden('training-sample');
  const top = useCeiling(largest(model, hasData ? data : []));
  const listed = model.map((p, row) => `${bitString(row, visible)} ${formatPercent(p)}`);
  const ofData: Key = { label: smallModelsText.sample, colour: 'data', symbol: 'bars' };
  const ofModel: Key = { label: smallModelsText.model, colour: 'accent', symbol: 'bars' };
  const isCrowded = ({ width, unit }: Room): boolean => width / model.length < 2.4 * unit;
  return (
    <Panel
      part="marginals"
      title={text.marginalsTitle}
      caption={hasData ? text.marginalsCaption(formatNumber(logLikelihood), formatNumber(ceiling)) : text.presentState}
    >
      {hasData && <Legend keys={[ofData, ofModel]} />}
      <Plot
        label={`${text.marginalsTitle}: ${listed.join(', ')}`}
        eases
        {...binAxes(model.length, top)}
        margins={(room) => ({ bottom: (isCrowded(room) ? 2.6 : 1.3) * room.unit })}
      >
        {({ x, bottom, ...room }) => (
          <>
            <rect class="here" x={x((state % model.length) - 0.5)} width={x(1) - x(0)} height={room.height} rx={4} />
            {hasData && <Bars {...ofData} values={data} opacity={0.32} share={0.8} />}
            <Bars {...ofModel} values={model} share={0.45} />
            {model.map((_, row) => (
              <text
                class="tick middle"
                transform={`translate(${x(row)} ${(bottom + room.height) / 2}) rotate(${isCrowded(room) ? 90 : 0})`}
              >
                {bitString(row, visible)}
              </text>
            ))}
          </>
        )}
      </Plot>
    </Panel>
  );
}
