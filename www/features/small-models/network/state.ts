// The network's state as the link holds it, by name, and as the engine takes it, in bits.
import { batch } from '@preact/signals';
import type { FactorPicture, NetworkPicture } from '#engine';
import type { SmallModels } from '../small-models.ts';

type Network = SmallModels['network'];

function unitNames({ visible, hidden }: Network): string[] {
  const layer = (letter: string, units: number): string[] =>
    Array.from({ length: units }, (_, unit) => letter + (unit + 1));
  return [...layer('v', visible.value), ...layer('h', hidden.value)];
}

export function stateBits(network: Network): number {
  const on = network.on.value.split(',');
  return unitNames(network).reduce((bits, name, unit) => bits | (Number(on.includes(name)) << unit), 0);
}

export function setStateBits(network: Network, bits: number): void {
  const on = unitNames(network).filter((_, unit) => (bits >> unit) & 1);
  network.on.value = on.join(',') || 'none';
}

export function chosenUnit(network: Network, { units }: NetworkPicture): number {
  return Math.max(
    0,
    units.findIndex(({ name }) => name === network.unit.value),
  );
}

export function chosenFactor(network: Network, { factors }: NetworkPicture): FactorPicture | undefined {
  return factors.find(({ name }) => name === network.factor.value) ?? factors[0];
}

/** What has been learnt so far goes into the link with the edit, and training counts from there. */
export function editWeight(
  { network, screen }: SmallModels,
  { factors }: NetworkPicture,
  edited: string,
  weight: number,
): void {
  const entry = (factor: FactorPicture): string =>
    `${factor.name}:${factor.name === edited ? weight : +factor.weight.toFixed(2)}`;
  batch(() => {
    network.weights.value = factors.map(entry).join(',');
    network.updates.value = screen.playTo.value = 0;
  });
}

export function formatWeight(weight: number): string {
  return String(+weight.toFixed(2)).replace('-', '−');
}

/** Unit 1 first. */
export function bitString(state: number, units: number): string {
  return Array.from({ length: units }, (_, unit) => (state >> unit) & 1).join('');
}
