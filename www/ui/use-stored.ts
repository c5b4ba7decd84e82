import { usePage } from './context.ts';
import { useQuery } from './use-query.ts';

/** Asks again whenever the store changes. */
export function useStored<T>(ask: () => Promise<T>): T | undefined {
  const { store } = usePage();
  const question = (): (() => Promise<T>) => {
    void store.changes.value;
    return () => ask();
  };
  return useQuery(question, []).answer.value;
}
