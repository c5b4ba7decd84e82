// How the views keep up with the run. Each pulls an answer only after drawing the last, and only while it is shown.
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { startService, type Service } from '../../engine/bridge.ts';
import { workerDied } from '../../engine/problems.ts';
import type InspectingService from '../../engine/services/inspecting.ts';
import { describeError } from '../../ui/text/errors.ts';
import { shellText } from '../../ui/text/shell.ts';
import { reducedMotion } from '../../state/appearance.ts';
import { report } from '../../state/notices.ts';
import type { Run } from '../../state/run.ts';

export interface Answer<T> {
  value?: T;
  error?: unknown;
}

interface Following<T> {
  /** `runMoved` is true the first time, and whenever the run or its settings have changed since the last. */
  look: (runMoved: boolean) => Promise<T | undefined>;
  /** Looks again at once when this changes. */
  question?: string;
  /** Looks again even if nothing has changed. */
  restless?: boolean;
  /** How long an answer stays while the run plays, in milliseconds. */
  hold: number;
}

/** Looking takes at most about a fifth of the time, however slow it is. */
const REST_PER_WORK = 4;

export function useFollowing<T>(run: Run, following: Following<T>): Answer<T> {
  const latest = useRef(following);
  latest.current = following;
  const answer = useMemo(() => signal<Answer<T>>({}), [run]);
  useEffect(() => {
    let wanted = true;
    const follow = async (): Promise<void> => {
      let seen: { progress?: unknown; schedule?: unknown; question?: string } = {};
      let restUntil = 0;
      while (wanted) {
        const { look, question, restless, hold } = latest.current;
        const [progress, schedule, activity] = [run.progress.peek(), run.schedule.peek(), run.activity.peek()];
        const start = performance.now();
        const isRested = start > restUntil;
        const mayLook = activity === 'paused' || (activity === 'playing' && isRested);
        const moved = mayLook && (progress !== seen.progress || schedule !== seen.schedule);
        if (moved || (seen.progress && (restless ? isRested : question !== seen.question))) {
          seen = moved ? { progress, schedule, question } : { ...seen, question };
          const next = await look(moved).then(
            (value) => ({ value }),
            (error: unknown) => ({ error }),
          );
          if (!wanted) return;
          answer.value = next;
          if ('error' in next && workerDied(next.error)) return report(next.error);
          const rest = Math.max(hold * (reducedMotion.peek() ? 4 : 1), REST_PER_WORK * (performance.now() - start));
          if (moved || restless) restUntil = start + rest;
        }
        await new Promise(requestAnimationFrame);
      }
    };
    void follow();
    return () => void (wanted = false);
  }, [run]);
  return answer.value;
}

/** Asks about the run's next update, which is traced again whenever the run moves. */
export function useNextUpdate<T>(run: Run, question: string, ask: () => Promise<T | undefined>): Answer<T> {
  const tracing = useRef<Promise<void>>(null);
  const look = async (runMoved: boolean): Promise<T | undefined> => {
    if (runMoved) tracing.current = run.ask('trace');
    await tracing.current;
    return ask();
  };
  return useFollowing(run, { look, question, hold: 700 });
}

/** A worker that lives as long as the view. */
export function useInspector(run: Run): Promise<Service<InspectingService>> {
  const { training, heldOut } = run.data;
  const starting = useMemo(() => startService<typeof InspectingService>('inspecting', training, heldOut), [run]);
  // If it failed to start, the view has said so already.
  useEffect(() => () => void starting.then((service) => service.stop()).catch(() => undefined), [starting]);
  return starting;
}

/** Stands in for a view that has no answer to show. */
export function NoAnswer({ error }: Answer<unknown>): JSX.Element {
  return (
    <p class="start-up" role={error ? 'alert' : undefined}>
      {error ? describeError(error) : shellText.loading}
    </p>
  );
}
