import { batch } from '@preact/signals';
import type { JSX } from 'preact';
import type { FactorPicture, NetworkPicture } from '#engine';
import { useFocus } from '../../../ui/context.ts';
import { subscripted } from '../../../ui/format.ts';
import { Figure, type Point, type Room } from '../figure.tsx';
import { useLandscape } from '../landscape.ts';
import { landscapeModelsText } from '../models-text.ts';
import { chosenFactor, chosenUnit, formatWeight, setStateBits } from './state.ts';

/** A factor's line, and the spot on it where its weight is written. */
interface Route {
  path: string;
  spot: Point;
}

function between([x0, y0]: Point, [x1, y1]: Point, share: number): Point {
  return [x0 + share * (x1 - x0), y0 + share * (y1 - y0)];
}

/** A point of the Bézier curve with these control points. */
function alongCurve([first = [0, 0], ...rest]: Point[], share: number): Point {
  if (rest.length === 0) return first;
  return alongCurve(
    rest.map((to, index) => between(rest[index - 1] ?? first, to, share)),
    share,
  );
}

/** Two rows, with edges inside a layer arching outwards; or a ring, when there is only one layer. */
function layOut({ units, visible, restricted }: NetworkPicture, room: Room, radius: number): Layout {
  const { width, height, unit: rem } = room;
  const hidden = units.length - visible;
  const middle: Point = [width / 2, height / 2];
  const margin = radius + (restricted ? 3.2 : 5.6) * rem;
  const place = (unit: number): Point => {
    if (hidden === 0) {
      const [turn, reach] = [
        (2 * Math.PI * (unit - 0.5)) / visible,
        Math.min(width, height) / 2 - radius - (visible === 4 ? 1 : 2.4) * rem,
      ];
      return [middle[0] + reach * Math.sin(turn), middle[1] - reach * Math.cos(turn)];
    }
    return unit < visible
      ? [(width * (unit + 0.5)) / visible, height - margin]
      : [(width * (unit - visible + 0.5)) / hidden, margin];
  };
  const route = ({ units: [first = 0, second] }: FactorPicture): Route => {
    const from = place(first);
    const outwards = first < visible ? 1 : -1;
    const straight = (to: Point, share: number): Route => ({
      path: `M${from.join(' ')}L${to.join(' ')}`,
      spot: between(from, to, share),
    });
    if (second === undefined) {
      const stalk = radius + (hidden === 0 ? 2.8 : 1.9) * rem;
      if (hidden === 0)
        return straight(between(from, middle, -stalk / Math.hypot(from[0] - middle[0], from[1] - middle[1])), 1);
      return straight([from[0], from[1] + outwards * stalk], 1);
    }
    const to = place(second);
    if (hidden === 0) return straight(to, visible === 4 && second - first === 2 ? 0.32 : 0.5);
    // Each hidden unit's weights are written at a height of their own, so that none covers another.
    if (first < visible !== second < visible)
      return straight(to, 0.5 + (hidden > 1 ? 0.42 * ((second - visible) / (hidden - 1) - 0.5) : 0));
    if (second - first === 1) return straight(to, 0.5);
    const isWidest = second - first > 2;
    const handle = from[1] + outwards * (radius + (isWidest ? 7.4 : 5.6) * rem);
    const [start, end] = [between(from, to, 0.15)[0], between(from, to, 0.85)[0]];
    // Above the middle of a shorter arch stands a bias, so its weight is written to one side.
    const share = isWidest ? 0.5 : first === 1 ? 0.68 : 0.32;
    const controls: Point[] = [from, [start, handle], [end, handle], to];
    return { path: `M${from.join(' ')}C${controls.slice(1).flat().join(' ')}`, spot: alongCurve(controls, share) };
  };
  return { place, route };
}

interface Layout {
  place(unit: number): Point;
  route(factor: FactorPicture): Route;
}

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
        const [boxWidth, boxHeight] = asFactors ? [2.5 * rem, 1.9 * rem] : [3 * rem, 1.6 * rem];
        return (
          <g class={`graph ${network.look.value}`}>
            {factors.map((factor) => (
              <path
                key={factor.name}
                class={`edge ${factor.active ? 'active' : ''} ${factor.units.length > 1 ? '' : 'stalk'}`}
                d={layout.route(factor).path}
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
                  <text font-size={0.62 * radius}>{label}</text>
                </g>
              );
            })}
            {factors.map((factor) => (
              <g
                key={factor.name}
                class={`factor ${factor.active ? 'active' : ''}`}
                data-part={`factor-${factor.name}`}
                transform={`translate(${layout.route(factor).spot.join(' ')})`}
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
