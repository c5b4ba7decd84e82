import { batch } from '@preact/signals';
import type { JSX } from 'preact';
import type { NetworkPicture } from '#engine';
import { useFocus } from '../../../ui/context.ts';
import { subscripted } from '../../../ui/format.ts';
import { Figure } from '../figure.tsx';
import { useLandscape } from '../landscape.ts';
import { landscapeModelsText } from '../models-text.ts';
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

export function Graph({ picture }: { picture: NetworkPicture }): JSX.Element {
  const [{ network }, { isHidden }] = [useLandscape(), useFocus()];
  const text = landscapeModelsText.network;
  const { units, factors, state } = picture;
  const [edited, watched] = [chosenFactor(network, picture), chosenUnit(network, picture)];
  const asFactors = network.look.value === 'factors';
  const flip = (name: string, unit: number): void =>
    batch(() => {
      setStateBits(network, state ^ (1 << unit));
      network.unit.value = name;
    });
  return (
    <Figure interactive label={text.looks[network.look.value]}>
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
                  {unit === watched && !isHidden('conditional') && <circle class="ring" r={radius + 0.35 * rem} />}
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
                {...pressable(
                  `${formatWeight(factor.weight)}, ${factor.name}`,
                  factor === edited && !isHidden('network-tools'),
                  () => (network.factor.value = factor.name),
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
    </Figure>
  );
}
