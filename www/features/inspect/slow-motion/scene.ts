// What the panels of slow motion share.
import type { TraceFrame } from '#engine';
import type { Layout } from '../../../engine/layout.ts';
import type { Route, Stage } from './stages.ts';

export interface Scene {
  frame: TraceFrame;
  route: Route;
  stage: Stage;
  /** How each layer is drawn. */
  layers: Record<Layer, Layout>;
}

export type Layer = 'pixel' | 'unit';

/** One value in one stage's picture. */
export interface Spot {
  stage: Stage;
  layer: Layer;
  index: number;
}
