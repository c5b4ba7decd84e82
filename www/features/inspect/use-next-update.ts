import { ignore } from '../../engine/lifetime.ts';
import type { Run } from '../../state/run/run.ts';
import { useRunView, type RunView } from '../../ui/run/use-run-view.ts';

/**
 * Asks about the run's next update. The worker traces that update whenever the run has moved, and keeps the trace, so
 * that a new `question` is answered at once and about the same update.
 */
export function useNextUpdate<T>(run: Run, question: string, ask: () => Promise<T>): RunView<T> {
  const trace = (): Promise<object> => run.ask('trace').then(() => ({}));
  const traced = useRunView(run, trace, { hold: 700, skipsReplay: true, onError: ignore });
  const answer = useRunView(run, ask, {
    inputs: [traced.value, question],
    when: () => traced.value !== undefined,
    onError: ignore,
  });
  return { value: answer.value, error: traced.error ?? answer.error };
}
