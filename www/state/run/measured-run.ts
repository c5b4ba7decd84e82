import type { ReadonlySignal } from '@preact/signals';
import type { Progress, Settings } from '#engine';
import type { ModelCopy } from '../../engine/model-copies.ts';
import type { PreparedData } from '../../engine/services/training.ts';

/** What measuring needs of a run. */
export interface MeasuredRun {
  data: PreparedData;
  lifetime: AbortSignal;
  progress: ReadonlySignal<Progress>;
  settings: ReadonlySignal<Settings>;
  target: ReadonlySignal<number | undefined>;
  isMoving: ReadonlySignal<boolean>;
  isRacing: ReadonlySignal<boolean>;
  waiting: ReadonlySignal<number[]>;
  presentCopy(): Promise<ModelCopy>;
  takeCopy(update: number): Promise<ModelCopy | undefined>;
}
