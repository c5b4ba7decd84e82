import { signal } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import type { Push, Scene } from '#engine';
import { ignore } from '../../engine/lifetime.ts';
import { sleep } from '../../engine/pace.ts';
import type { Inquiry } from '../../state/query.ts';
import type { Run } from '../../state/run/run.ts';
import { reducedMotion } from '../../ui/appearance.ts';
import { calmed, restWhileMoving, useQuery } from '../../ui/use-query.ts';
import type { Story } from './story.ts';

export interface Scenes {
  /** For what changes smoothly: the terrain and the filters. */
  live: Scene | undefined;
  /** For what is different at every update: each stays long enough to be read. */
  held: Scene | undefined;
  /** The weights have exploded, so there is no next update to draw. */
  hasFailed: boolean;
}

const LIVE_MILLISECONDS = 90;
const HOLD_MILLISECONDS = 1600;
/** A scene makes an update of its own. Resting this many times as long leaves most of the time to the run. */
const REST_PER_WORK = 4;
const MAX_SCENES_ALONE = 60;

export function useScenes(run: Run | undefined, story: Story): Scenes {
  const holding = useMemo(() => ({ held: signal<Scene>(), since: -Infinity }), [run]);
  const hold = (scene: Scene): Scene => {
    holding.held.value = scene;
    holding.since = performance.now();
    return scene;
  };
  const look = async (run: Run): Promise<Scene> => {
    const scene = await run.ask('scene', undefined);
    // The first update's particles stay while its push is told.
    if (story.beat.value === 'push' && holding.held.value) return scene;
    const isDue = !run.isMoving.value || performance.now() - holding.since > calmed(HOLD_MILLISECONDS);
    return isDue ? hold(scene) : scene;
  };
  const pushAlone =
    (run: Run, push: Push): Inquiry<Scene> =>
    async (overtaken, show) => {
      for (let count = 1; ; count++) {
        const scene = await run.ask('scene', push);
        if (count === MAX_SCENES_ALONE || overtaken.aborted) return hold(scene);
        show(performance.now() - holding.since > calmed(HOLD_MILLISECONDS) / 3 ? hold(scene) : scene);
        await sleep(calmed(LIVE_MILLISECONDS));
      }
    };
  const plan = (): Inquiry<Scene> | undefined => {
    if (!run) return undefined;
    if (story.alone.value) return pushAlone(run, story.alone.value);
    void [run.progress.value, run.isMoving.value, run.schedule.value, story.beat.value];
    return () => look(run);
  };
  const rest = (took: number): Promise<void> => {
    const usual = reducedMotion.value ? calmed(HOLD_MILLISECONDS) / 2 : LIVE_MILLISECONDS;
    return restWhileMoving(run as Run, Math.max(usual, Math.min(REST_PER_WORK * took, HOLD_MILLISECONDS)));
  };
  // The run itself reports a worker that has failed.
  const { answer, error } = useQuery(plan, [], { subject: run, rest, onError: ignore });
  return { live: answer.value, held: holding.held.value, hasFailed: error.value !== undefined };
}
