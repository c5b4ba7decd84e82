import { batch } from '@preact/signals';
import type { JSX } from 'preact';
import type { FactorPicture, NetworkPicture } from '#engine';
import { useFocus } from '../../../ui/context.ts';
import { subscripted } from '../../../ui/format.ts';
import { Diagram } from '../../../ui/plot/index.ts';
import { modelsText } from '../models-text.ts';
import { useSmallModels } from '../small-models.ts';
import { layOut } from './layout.ts';
import { chosenFactor, chosenUnit, formatWeight, setStateBits } from './state.ts';

function pressable(label: string, pressed: boolean, act: () => void): JSX.IntrinsicElements['g'] {
  return {
    role: 'button',
    tabindex: 0,
    'aria-label': label,
    'aria-pressed': pressed,
    onClick: act,
    onKeyDown(event) {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      act();
    },
  };
}

interface GraphProps {
  picture: NetworkPicture;
  /** The factor and the unit to ring, if they are not the link's. */
  marked?: { factor: FactorPicture | undefined; unit: number | undefined };
}

export function Graph({ picture, marked }: GraphProps): JSX.Element {
  const [{ network }, { isHidden, isOffered }] = [useSmallModels(), useFocus()];
  const text = modelsText.network;
  const { units, factors, state } = picture;
  const isOnEdge = network.about.value === 'edge';
  const { factor: edited, unit: watched } = marked ?? {
    factor: isOnEdge || !isHidden('network-tools') ? chosenFactor(network, picture) : undefined,
    unit: isOnEdge || isHidden('conditional') ? undefined : chosenUnit(network, picture),
  };
  const asFactors = network.look.value === 'factors';
  const flip = (name: string, unit: number): void =>
    batch(() => {
      setStateBits(network, state ^ (1 << unit));
      network.unit.value = name;
      network.about.value = 'state';
    });
  const choose = (name: string): void =>
    batch(() => {
      // A second click on the same weight goes back to the state's arithmetic.
      const isAgain = isOnEdge && network.factor.value === name;
      network.factor.value = name;
      if (isOffered('edge')) network.about.value = isAgain ? 'state' : 'edge';
    });
  return (
    <Diagram interactive label={text.looks[network.look.value]}>
      {(room) => {
        const { unit: rem } = room;
        const radius = Math.min(2 * rem, room.width / (picture.visible > 3 ? 19 : 14));
        const layout = layOut(picture, room, radius);
        const [boxWidth, boxHeight] = asFactors ? [2.5 * rem, 1.9 * rem] : [2.7 * rem, 1.5 * rem];
        return (
          <g class={`graph ${network.look.value}`}>
            {factors.map((factor, index) => (
              <path
                key={factor.name}
                class={`edge ${factor.active ? 'active' : ''} ${factor.units.length > 1 ? '' : 'stalk'}`}
                d={layout.routes[index]?.path}
                onClick={() => choose(factor.name)}
                stroke-width={asFactors ? 0.14 * rem : Math.min(0.6, 0.1 + 0.2 * Math.abs(factor.weight)) * rem}
                stroke-dasharray={!asFactors && factor.weight < 0 ? `${0.6 * rem} ${0.35 * rem}` : undefined}
              />
            ))}
            {units.map(({ name }, unit) => {
              const isOn = ((state >> unit) & 1) === 1;
              const label = `${subscripted(name)}=${Number(isOn)}`;
              return (
                <g
                  key={name}
                  class="unit"
                  data-part={`unit-${name}`}
                  transform={`translate(${layout.place(unit).join(' ')})`}
                  {...pressable(label, isOn, () => flip(name, unit))}
                >
                  {unit === watched && <circle class="ring" r={radius + 0.35 * rem} />}
                  <circle r={radius} />
                  <text font-size={Math.max(0.62 * radius, 0.8 * rem)}>{label}</text>
                </g>
              );
            })}
            {factors.map((factor, index) => (
              <g
                key={factor.name}
                class={`factor ${factor.active ? 'active' : ''}`}
                data-part={`factor-${factor.name}`}
                transform={`translate(${layout.routes[index]?.spot.join(' ')})`}
                {...pressable(`${formatWeight(factor.weight)}, ${factor.name}`, factor === edited, () =>
                  choose(factor.name),
                )}
              >
                <rect
                  x={-boxWidth / 2}
                  y={-boxHeight / 2}
                  width={boxWidth}
                  height={boxHeight}
                  rx={asFactors ? 0 : 0.7 * rem}
                />
                <text>{formatWeight(factor.weight)}</text>
              </g>
            ))}
          </g>
        );
      }}
    </Diagram>
  );
}
