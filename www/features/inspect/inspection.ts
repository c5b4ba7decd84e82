// What the screen is looking at. All but the pointer is in the link.
import { batch, signal } from '@preact/signals';
import type { Bound, Param } from '../../state/link/params.ts';
import { UNIT_PARAM } from '../../state/session.ts';
import type { Workspace } from '../../state/workspace.ts';
import { useWorkspace } from '../../ui/context.ts';
import { VIEW } from './params.ts';
import type { Spot } from './slow-motion/scene.ts';
import { IN_GIBBS_STEP, isAmong, type Stage } from './slow-motion/stages.ts';

export class Inspection {
  readonly view: Bound<typeof VIEW.params>;
  readonly unit: Param<number>;
  /** What is under the pointer. It stands in for the link's choices until the pointer leaves. */
  readonly pointed = signal<Spot>();

  constructor(workspace: Workspace) {
    this.view = workspace.params(VIEW);
    this.unit = workspace.params(UNIT_PARAM).unit;
  }

  get stage(): Stage {
    return { name: this.view.stage.value, gibbs: this.view.gibbs.value };
  }

  readonly goToStage = ({ name, gibbs }: Stage): void =>
    batch(() => {
      this.pointed.value = undefined;
      this.view.stage.value = name;
      this.view.gibbs.value = isAmong(IN_GIBBS_STEP, name) ? gibbs : 1;
    });

  readonly choose = ({ stage, layer, index }: Spot): void =>
    batch(() => {
      this.goToStage(stage);
      (layer === 'unit' ? this.unit : this.view.pixel).value = index;
    });
}

export const useInspection = (): Inspection => useWorkspace().get(Inspection);
