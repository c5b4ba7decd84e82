import { useMemo } from 'preact/hooks';
import type { Verdict } from '#engine';
import { ignore } from '../../engine/lifetime.ts';
import { workerDied } from '../../engine/problems.ts';
import type JudgingService from '../../engine/services/judging.ts';
import { openWorker } from '../../engine/worker.ts';
import type { Inquiry } from '../../state/query.ts';
import type { Run } from '../../state/run/run.ts';
import { usePage } from '../../ui/context.ts';
import { ifRecent } from '../../ui/run/recent.ts';
import { calmed, restWhileMoving, useLifetime, useQuery } from '../../ui/use-query.ts';
import type { Story } from './story.ts';

type Judged = Verdict & { update: number };

const HOLD_MILLISECONDS = 1600;
/** Judging takes at most about a fifth of the time, however slow it is. */
const REST_PER_WORK = 4;

/** The verdict on the run itself, and never on a copy that learns from one phase alone. */
export function useVerdict(run: Run | undefined, story: Story): Verdict | undefined {
  const [{ scheduler, notices }, lifetime] = [usePage(), useLifetime(run)];
  const judge = useMemo(
    () => run && openWorker<typeof JudgingService>('judging', lifetime, () => [run.data.training]),
    [lifetime],
  );
  const earlier = useMemo((): { verdict?: Verdict } => ({}), [run]);
  const plan = (): Inquiry<Judged | undefined> | undefined => {
    // Asking for the run's scene would end the copy's, and a replay only passes through its updates.
    if (!run || !judge || story.alone.value || run.activity.value === 'seeking') return undefined;
    // There is nothing to judge yet, and starting the worker would hold up the first picture.
    if (run.progress.value.updates === 0 && !run.beganFromModel) return undefined;
    void run.schedule.value;
    return async () => {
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
  };
  const rest = (took: number): Promise<void> =>
    restWhileMoving(run as Run, Math.max(calmed(HOLD_MILLISECONDS), REST_PER_WORK * took));
  // The scenes say so if the weights have exploded, but a dead worker needs the notice that recovers it.
  const onError = (error: unknown): void => (workerDied(error) ? notices.report(error) : ignore());
  const { answer } = useQuery(plan, [], { subject: run, rest, onError });
  return run && ifRecent(answer.value, run.progress.value.updates);
}
