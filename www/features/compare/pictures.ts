import type { Run } from '../../state/run/run.ts';
import { useDreamer } from '../../ui/run/use-dreamer.ts';
import { useRunView } from '../../ui/run/use-run-view.ts';
import { fantasyPictures, type FantasyPictures } from '../../ui/weighted-particles.ts';

export interface Pictures {
  update: number;
  /** P(v|h) of the fantasy particles, or their weights if they have any. */
  particles: FantasyPictures<ArrayLike<number>> | undefined;
  areOfNextUpdate: boolean;
  dreams: Float32Array;
}

/** Each run's particles and dreams, renewed all together while they are on screen. */
export function usePictures(runs: readonly Run[], isShown: boolean): Pictures[] {
  const dream = useDreamer();
  const picturesOf = async (run: Run): Promise<Pictures> => {
    const shown = run.ask('snapshot', 0).then((snapshot) => run.updateToShow(snapshot, 0));
    const [{ updates, last, isNext }, dreams] = await Promise.all([shown, dream(run)]);
    const plain = last?.particleWeights ? last.fantasy.visible : last?.fantasyProbabilities;
    const particles = plain && fantasyPictures(plain, last?.particleWeights, run.data.summary);
    return { update: updates - Number(isNext), particles, areOfNextUpdate: isNext, dreams };
  };
  const options = { hold: 700, inputs: [isShown], when: () => isShown };
  return useRunView(runs, () => Promise.all(runs.map(picturesOf)), options).value ?? [];
}
