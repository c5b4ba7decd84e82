// How a view asks a worker: one question at a time, the latest first, and only while the view is shown.
import { effect } from '@preact/signals';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { lifetimeWithin } from '../engine/lifetime.ts';
import { Query, type QueryOptions, type Inquiry } from '../state/query.ts';
import { reducedMotion } from './appearance.ts';
import { useWorkspace } from './context.ts';

/** Ends when the component goes, or `subject` changes. */
export function useLifetime(subject?: unknown): AbortSignal {
  const workspace = useWorkspace();
  const life = useMemo(() => lifetimeWithin(workspace.lifetime), [subject]);
  useLayoutEffect(() => () => life.abort(), [life]);
  return life.signal;
}

/** A worker that lives as long as the component, or until `subject` changes. */
export function useWorker<T>(open: (lifetime: AbortSignal) => T, subject?: unknown): T {
  const lifetime = useLifetime(subject);
  return useMemo(() => open(lifetime), [lifetime]);
}

/**
 * Asks what `plan` gives, and again whenever `inputs` or the signals that `plan` reads change. The last answer stays
 * meanwhile, unless it was about another `subject`. Errors become notices unless `onError` is given.
 */
export function useQuery<T>(
  plan: () => Inquiry<T> | undefined,
  inputs: unknown[],
  { subject, ...options }: Partial<QueryOptions> & { subject?: unknown } = {},
): Query<T> {
  const { pending, services } = useWorkspace();
  const lifetime = useLifetime(subject);
  const query = useMemo(
    () => new Query<T>(pending, lifetime, { onError: services.notices.report, ...options }),
    [lifetime],
  );
  useLayoutEffect(() => effect(() => query.ask(plan())), [query, ...inputs]);
  return query;
}

/** The answer to the last question that was asked. An older answer stays until it comes. */
export function useLatest<T>(ask: () => Promise<T>, inputs: unknown[]): T | undefined {
  return useQuery(() => ask, inputs).answer.value;
}

/** How long a changing picture stays. With reduced motion it is longer. */
export function calmed(time: number): number {
  return reducedMotion.peek() ? 4 * time : time;
}
