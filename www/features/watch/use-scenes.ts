import { signal } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import type { Scene } from '#engine';
import { ignore } from '../../engine/lifetime.ts';
import { sleep } from '../../engine/pace.ts';
import type { Run } from '../../state/run/run.ts';
import { useRunView } from '../../ui/run/use-run-view.ts';
import { calmed } from '../../ui/use-query.ts';
import type { Story } from './story.ts';

/** A scene is a preview of the run's next update, with the terrain that it changes. */
export interface Scenes {
  /** The latest, for what changes smoothly: the terrain and the filters. */
  live: Scene | undefined;
  /** One that stays long enough to be read, for the particles, which are different at every update. */
  held: Scene | undefined;
  /** The preview failed, as it does once the weights have exploded. */
  hasFailed: boolean;
}

const LIVE_MILLISECONDS = 90;
const HOLD_MILLISECONDS = 1600;
const MAX_SCENES_ALONE = 60;

export function useScenes(run: Run | undefined, { alone, beat }: Story): Scenes {
  const holding = useMemo(() => ({ held: signal<Scene>(), since: -Infinity }), [run]);
  const holdAfter = (milliseconds: number, scene: Scene): Scene => {
    if (performance.now() - holding.since < calmed(milliseconds)) return scene;
    holding.since = performance.now();
    return (holding.held.value = scene);
  };
  const read = async (run: Run, overtaken: AbortSignal, show: (scene: Scene) => void): Promise<Scene> => {
    const push = alone.value;
    // With one phase alone, each scene takes a copy of the run one step further.
    for (let count = 1; push; count++) {
      const scene = await run.ask('scene', push);
      if (count === MAX_SCENES_ALONE || overtaken.aborted) return holdAfter(0, scene);
      show(holdAfter(HOLD_MILLISECONDS / 3, scene));
      await sleep(calmed(LIVE_MILLISECONDS));
    }
    const scene = await run.ask('scene', undefined);
    // The first update's particles stay while its push is told.
    if (beat.value === 'push' && holding.held.value) return scene;
    return holdAfter(run.isMoving.value ? HOLD_MILLISECONDS : 0, scene);
  };
  const options = { hold: LIVE_MILLISECONDS, inputs: [alone.value, beat.value], onError: ignore };
  const { value, error } = useRunView(run, read, options);
  return { live: value, held: holding.held.value, hasFailed: error !== undefined };
}
