// How the views keep up with the run.
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { openInspector } from '../../engine/health.ts';
import { workerDied } from '../../engine/problems.ts';
import type InspectingService from '../../engine/services/inspecting.ts';
import type { Service } from '../../engine/worker.ts';
import type { Query, Inquiry } from '../../state/query.ts';
import type { Run } from '../../state/run/run.ts';
import { useReport } from '../../ui/context.ts';
import { describeError } from '../../ui/text/errors.ts';
import { shellText } from '../../ui/text/shell.ts';
import { calmed, restWhileMoving, useLifetime, useQuery } from '../../ui/use-query.ts';

export interface Answer<T> {
  value?: T;
  error?: unknown;
}

/** Looking takes at most about a fifth of the time, however slow it is. */
const REST_PER_WORK = 4;

/** A view shows its own error in its place, but a dead worker needs the notice that recovers it. */
function useOptions(run: Run): { subject: Run; onError: (error: unknown) => void } {
  const report = useReport();
  return { subject: run, onError: (error) => workerDied(error) && report(error) };
}

function answerOf<T>({ answer, error }: Query<T>): Answer<T> {
  return error.value ? { error: error.value } : { value: answer.value };
}

/** Looks again whenever the run or `inputs` change. While the run plays, an answer stays for `hold` milliseconds. */
export function useFollowing<T>(run: Run, look: () => Promise<T>, hold: number, inputs: unknown[] = []): Answer<T> {
  const plan = (): Inquiry<T> | undefined => {
    void [run.progress.value, run.schedule.value];
    // A replay only passes through its updates.
    return run.activity.value === 'seeking' ? undefined : look;
  };
  const rest = (took: number): Promise<void> => restWhileMoving(run, Math.max(calmed(hold), REST_PER_WORK * took));
  return answerOf(useQuery(plan, inputs, { ...useOptions(run), rest }));
}

/** Asks about the run's next update, which is traced again whenever the run moves. */
export function useNextUpdate<T>(run: Run, question: string, ask: () => Promise<T>): Answer<T> {
  const traced = useFollowing(run, () => run.ask('trace').then(() => ({})), 700);
  const answer = answerOf(useQuery(() => traced.value && ask, [traced.value, question], useOptions(run)));
  return traced.error ? { error: traced.error } : answer;
}

/** A worker that lives as long as the view. */
export function useInspector(run: Run): Service<InspectingService> {
  const lifetime = useLifetime(run);
  return useMemo(() => openInspector(run.data, lifetime), [lifetime]);
}

/** Stands in for a view that has no answer to show. */
export function NoAnswer({ error }: Answer<unknown>): JSX.Element {
  return (
    <p class="start-up" role={error ? 'alert' : undefined}>
      {error ? describeError(error) : shellText.loading}
    </p>
  );
}
