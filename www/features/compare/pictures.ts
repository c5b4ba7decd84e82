import { signal, type ReadonlySignal } from '@preact/signals';
import { useEffect, useMemo } from 'preact/hooks';
import { startService, type Service } from '../../engine/bridge.ts';
import { sleep } from '../../engine/pace.ts';
import type DreamingService from '../../engine/services/dreaming.ts';
import { reducedMotion } from '../../state/appearance.ts';
import { report } from '../../state/notices.ts';
import type { Run } from '../../state/run.ts';
import { isPlaying } from '../../state/compare/comparison.ts';

export const SHOWN = 12;
export const DREAM_STEPS = 500;
const HOLD_MILLISECONDS = 700;
const IDLE_MILLISECONDS = 100;

export interface Pictures {
  update: number;
  /** P(v|h) of the last update's fantasy particles. */
  particles: Float32Array | undefined;
  dreams: Float32Array;
}

async function picturesOf(run: Run, dreamer: Service<DreamingService>): Promise<Pictures> {
  const [{ updates, last }, model] = await Promise.all([run.ask('snapshot', 0), run.ask('model')]);
  const dreams = await dreamer.fromNoise(model, SHOWN, DREAM_STEPS, run.settings.peek().seed);
  return { update: updates, particles: last?.fantasyProbabilities, dreams };
}

/** Each run's particles and dreams, renewed all together while they are on screen. */
export function usePictures(runs: readonly Run[], isShown: boolean): ReadonlySignal<Pictures[]> {
  const pictures = useMemo(() => signal<Pictures[]>([]), [runs]);
  useEffect(() => {
    if (!isShown) return undefined;
    let wanted = true;
    const starting = startService<typeof DreamingService>('dreaming');
    const isStale = (run: Run, index: number): boolean =>
      pictures.peek()[index]?.update !== run.progress.peek().updates;
    const renew = async (dreamer: Service<DreamingService>): Promise<void> => {
      while (wanted) {
        const start = performance.now();
        if (runs.some(isStale)) pictures.value = await Promise.all(runs.map((run) => picturesOf(run, dreamer)));
        // Resting leaves the processor to the trainers. In a hidden tab, no frame comes and nothing is asked for.
        const hold = Math.max(2 * (performance.now() - start), HOLD_MILLISECONDS * (reducedMotion.peek() ? 4 : 1));
        const restOver = performance.now() + hold;
        do await sleep(IDLE_MILLISECONDS);
        while (isPlaying.peek() && performance.now() < restOver);
        await new Promise(requestAnimationFrame);
      }
    };
    starting.then(renew).catch(report);
    return () => {
      wanted = false;
      starting.then((dreamer) => dreamer.stop(), report);
    };
  }, [runs, isShown]);
  return pictures;
}
