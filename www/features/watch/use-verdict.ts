import { useMemo } from 'preact/hooks';
import type { Verdict } from '#engine';
import { ignore } from '../../engine/lifetime.ts';
import type JudgingService from '../../engine/services/judging.ts';
import { openWorker } from '../../engine/worker.ts';
import type { Run } from '../../state/run/run.ts';
import { usePage } from '../../ui/context.ts';
import { useRunView } from '../../ui/run/use-run-view.ts';
import { useWorker } from '../../ui/use-query.ts';
import type { Story } from './story.ts';

/** The verdict on the run itself, and never on a copy that learns from one phase alone. */
export function useVerdict(run: Run | undefined, story: Story): Verdict | undefined {
  const { scheduler } = usePage();
  const judge = useWorker(
    (life) => openWorker<typeof JudgingService>('judging', life, () => [(run as Run).data.training]),
    run,
  );
  const earlier = useMemo((): { verdict?: Verdict } => ({}), [run]);
  const read = async (run: Run): Promise<Verdict & { update: number }> => {
    const [{ updates, balance }, model, fantasies] = await Promise.all([
      run.ask('scene', undefined),
      run.ask('model'),
      run.ask('upcomingFantasies'),
    ]);
    const verdict = await scheduler.run(
      () => 'asked',
      () => judge.verdict(model, run.settings.value, balance, fantasies),
    );
    // One unlucky batch would make the sentence go to and fro, so a moving run needs two to lose its match.
    const isUnlucky = run.isMoving.value && earlier.verdict?.standing === 'matched' && verdict.standing === 'alike';
    earlier.verdict = verdict;
    return { ...verdict, ...(isUnlucky && { standing: 'matched' }), update: updates };
  };
  // Asking for the run's scene would discard the copy. An untrained model is not judged, since starting the worker
  // would hold up the first picture.
  const when = (): boolean => !story.alone.value && Boolean(run?.progress.value.updates || run?.beganFromModel);
  return useRunView(run, read, { hold: 1600, when, skipsReplay: true, expires: 'when-far', onError: ignore }).value;
}
