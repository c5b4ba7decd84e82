// What the panels of slow motion share.
import { batch, signal } from '@preact/signals';
import type { DataSummary, TraceFrame } from '#engine';
import { selectedUnit } from '../../train/selected-unit.ts';
import { gibbsStep, selectedPixel, stageName } from '../params.ts';
import { IN_GIBBS_STEP, isAmong, type Route, type Stage } from './stages.ts';

export interface Scene {
  frame: TraceFrame;
  route: Route;
  stage: Stage;
  /** How each layer is drawn. */
  layers: Record<Layer, Pick<DataSummary, 'shape' | 'columns'>>;
}

export type Layer = 'pixel' | 'unit';

/** One value in one stage's picture. */
export interface Spot {
  stage: Stage;
  layer: Layer;
  index: number;
}

/** What is under the pointer. It stands in for the link's choices until the pointer leaves. */
export const pointed = signal<Spot>();

export function goToStage({ name, gibbs }: Stage): void {
  batch(() => {
    pointed.value = undefined;
    stageName.value = name;
    gibbsStep.value = isAmong(IN_GIBBS_STEP, name) ? gibbs : 1;
  });
}

export function choose({ stage, layer, index }: Spot): void {
  batch(() => {
    goToStage(stage);
    (layer === 'unit' ? selectedUnit : selectedPixel).value = index;
  });
}
