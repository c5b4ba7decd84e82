import { useMemo } from 'preact/hooks';
import type DreamingService from '../../engine/services/dreaming.ts';
import { openWorker } from '../../engine/worker.ts';
import type { Inquiry } from '../../state/query.ts';
import type { Run } from '../../state/run/run.ts';
import { usePage } from '../../ui/context.ts';
import { calmed, restWhileMoving, useLifetime, useQuery } from '../../ui/use-query.ts';

export const SHOWN = 12;
export const DREAM_STEPS = 500;
const HOLD_MILLISECONDS = 700;

export interface Pictures {
  update: number;
  /** P(v|h) of the fantasy particles. */
  particles: Float32Array | undefined;
  areOfNextUpdate: boolean;
  dreams: Float32Array;
}

/** Each run's particles and dreams, renewed all together while they are on screen. */
export function usePictures(runs: readonly Run[], isShown: boolean): Pictures[] {
  const [{ scheduler }, lifetime] = [usePage(), useLifetime()];
  const dreamer = useMemo(() => openWorker<typeof DreamingService>('dreaming', lifetime, () => []), []);
  const picturesOf = async (run: Run): Promise<Pictures> => {
    const [snapshot, model] = await Promise.all([run.ask('snapshot', 0), run.ask('model')]);
    const { last, isNext } = await run.updateToShow(snapshot, 0);
    const dreams = await scheduler.run(
      () => 'asked',
      () => dreamer.fromNoise(model, SHOWN, DREAM_STEPS, run.settings.value.seed),
    );
    return { update: snapshot.updates, particles: last?.fantasyProbabilities, areOfNextUpdate: isNext, dreams };
  };
  const plan = (): Inquiry<Pictures[]> | undefined => {
    void runs.map((run) => run.progress.value);
    return isShown ? () => Promise.all(runs.map(picturesOf)) : undefined;
  };
  // Resting leaves the processor to the trainers.
  const rest = (took: number): Promise<void> =>
    restWhileMoving(runs[0] as Run, Math.max(2 * took, calmed(HOLD_MILLISECONDS)));
  return useQuery(plan, [isShown], { subject: runs, rest }).answer.value ?? [];
}
