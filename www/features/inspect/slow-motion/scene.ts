// What the panels of slow motion share.
import type { TraceFrame } from '#engine';
import type { Layout } from '../../../engine/layout.ts';
import type { Route, Stage } from './stages.ts';

export interface Scene {
  frame: TraceFrame;
  route: Route;
  stage: Stage;
  /** How each layer is drawn. */
  layers: Record<UnitKind, Layout>;
}

export type UnitKind = 'pixel' | 'unit';

/** One value in one stage's picture. */
export interface Spot {
  stage: Stage;
  layer: UnitKind;
  index: number;
}
