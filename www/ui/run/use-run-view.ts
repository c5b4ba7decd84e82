// The one way in which a view reads a run that may be training, replaying, branching or dying meanwhile.
import { computed, signal } from '@preact/signals';
import { useMemo, useRef } from 'preact/hooks';
import { workerDied } from '../../engine/problems.ts';
import type { Inquiry } from '../../state/query.ts';
import type { Run } from '../../state/run/run.ts';
import { until } from '../../state/waiting.ts';
import { reducedMotion } from '../appearance.ts';
import { useReport } from '../context.ts';
import { calmed, useQuery } from '../use-query.ts';
import { ifRecent } from './recent.ts';

/** However slow reading is, it takes at most a quarter of the time, and leaves the rest to the trainer. */
const REST_PER_WORK = 3;
/** With reduced motion, even a picture that is meant to flow is held like one that is meant to be read. */
const MIN_CALMED_MILLISECONDS = 600;

interface Options<T> {
  /** While the run moves, each answer stays for at least this many milliseconds. Without it, the run is read once. */
  hold?: number;
  /** What else `read` depends on. */
  inputs?: unknown[];
  /** Nothing is read while this is false. It may read signals. */
  when?: () => boolean;
  /** For slow work, which would be wasted on the updates that a replay only passes through. */
  skipsReplay?: boolean;
  /**
   * When an answer goes even though there is no newer one: once the run is far from the answer's `update`, or once it
   * has been rewound and sent another way.
   */
  expires?: (T extends { update: number } ? 'when-far' : never) | 'on-branch';
  /** In place of a notice. A dead worker gets one regardless, since that is where Recover is. */
  onError?: (error: unknown) => void;
}

/** Both are backed by signals, so only the components that read them are drawn again. */
export interface RunView<T> {
  /** The last answer about this run. It stays until there is another. */
  readonly value: T | undefined;
  /** Why the last reading failed. */
  readonly error: unknown;
}

/** Calls `read` for as long as the component is shown. The screen is not ready until it has the latest answer. */
export function useRunView<Subject extends Run | readonly Run[], T>(
  subject: Subject | undefined,
  read: (subject: Subject, overtaken: AbortSignal, show: (provisional: T) => void) => Promise<T>,
  options: Options<T> = {},
): RunView<T> {
  const [report, latest] = [useReport(), useRef(options)];
  latest.current = options;
  const { hold, inputs = [], when, skipsReplay, expires } = options;
  const runs = [subject ?? []].flat() as Run[];
  const isReplaying = useMemo(() => computed(() => runs.some((run) => run.activity.value === 'seeking')), [subject]);
  const branches = (): string => runs.map((run) => run.measurements.branch.value).join();

  const readOnBranch: Inquiry<{ value: T; branch: string }> = async (overtaken, show) => {
    const branch = branches();
    return { value: await read(subject as Subject, overtaken, (value) => show({ value, branch })), branch };
  };
  const plan = (): typeof readOnBranch | undefined => {
    // Reading these signals is what makes the query ask again when they change.
    if (hold !== undefined) void runs.map((run) => [run.progress.value, run.isMoving.value, run.schedule.value]);
    return runs.length === 0 || when?.() === false || (skipsReplay && isReplaying.value) ? undefined : readOnBranch;
  };
  const onError = (error: unknown): void => {
    if (workerDied(error) || !latest.current.onError) report(error);
    latest.current.onError?.(error);
  };
  const rest = (took: number): Promise<void> => restWhileMoving(runs[0], latest.current.hold, took);
  const { answer, error } = useQuery(plan, inputs, { subject, onError, rest });

  return useMemo(() => {
    const shown = computed(() => {
      const { value, branch } = answer.value ?? {};
      if (expires === 'on-branch' && branch !== branches()) return undefined;
      if (expires !== 'when-far') return value;
      return ifRecent(value as T & { update: number }, runs[0]?.progress.value.updates ?? 0);
    });
    return {
      get value() {
        return shown.value;
      },
      get error() {
        return error.value;
      },
    };
  }, [answer]);
}

/** A pause ends the rest at once. A hidden tab gets no frames, so there a run is not read until it pauses. */
async function restWhileMoving(run: Run | undefined, hold: number | undefined, took: number): Promise<void> {
  if (!run || hold === undefined) return;
  const least = reducedMotion.peek() ? calmed(Math.max(hold, MIN_CALMED_MILLISECONDS)) : hold;
  const isDue = signal(false);
  setTimeout(() => requestAnimationFrame(() => (isDue.value = true)), Math.max(least, REST_PER_WORK * took));
  await until(() => isDue.value || !run.isMoving.value, run.lifetime);
}
