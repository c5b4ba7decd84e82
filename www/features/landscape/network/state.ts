// The network's state as the link holds it, by name, and as the engine takes it, in bits.
import { batch } from '@preact/signals';
import type { FactorPicture, NetworkPicture } from '#engine';
import { network, playTo } from '../params.ts';

function unitNames(): string[] {
  const layer = (letter: string, units: number): string[] =>
    Array.from({ length: units }, (_, unit) => letter + (unit + 1));
  return [...layer('v', network.visible.value), ...layer('h', network.hidden.value)];
}

function isOn(name: string): boolean {
  return network.on.value.split(',').includes(name);
}

export function stateBits(): number {
  return unitNames().reduce((bits, name, unit) => bits | (Number(isOn(name)) << unit), 0);
}

export function setStateBits(bits: number): void {
  const on = unitNames().filter((_, unit) => (bits >> unit) & 1);
  network.on.value = on.join(',') || 'none';
}

export function chosenUnit({ units }: NetworkPicture): number {
  return Math.max(
    0,
    units.findIndex(({ name }) => name === network.unit.value),
  );
}

export function chosenFactor({ factors }: NetworkPicture): FactorPicture | undefined {
  return factors.find(({ name }) => name === network.factor.value) ?? factors[0];
}

/** What has been learnt so far goes into the link with the edit, and training counts from there. */
export function editWeight({ factors }: NetworkPicture, edited: string, weight: number): void {
  const entry = (factor: FactorPicture): string =>
    `${factor.name}:${factor.name === edited ? weight : +factor.weight.toFixed(2)}`;
  batch(() => {
    network.weights.value = factors.map(entry).join(',');
    network.updates.value = playTo.value = 0;
  });
}

export function formatWeight(weight: number): string {
  return String(+weight.toFixed(2)).replace('-', '−');
}

/** Unit 1 first. */
export function bitString(state: number, units: number): string {
  return Array.from({ length: units }, (_, unit) => (state >> unit) & 1).join('');
}
