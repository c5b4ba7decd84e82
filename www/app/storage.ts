import { createStore, getMany, keys, promisifyRequest, type UseStore } from 'idb-keyval';
import { ignore, onAbort } from '../engine/lifetime.ts';
import type { Storage } from '../state/keeping/run-store.ts';

/** Nothing is touched before it is needed, because a browser that blocks storage throws at the first touch. */
export function browserStorage(): Storage {
  let opened: UseStore | undefined;
  const store = (): UseStore => (opened ??= createStore('rbm-lab-runs', 'runs'));
  // Plain HTTP from another machine has no locks.
  const locks = 'locks' in navigator ? navigator.locks : undefined;
  return {
    keys: () => keys<string>(store()),
    read: (wanted) => getMany(wanted, store()),
    write: (entries) =>
      store()('readwrite', (runs) => {
        try {
          for (const [key, value] of entries) void (value === undefined ? runs.delete(key) : runs.put(value, key));
        } catch (error) {
          // A value that cannot be copied, for want of memory, would otherwise leave those before it written.
          runs.transaction.abort();
          throw error;
        }
        return promisifyRequest(runs.transaction);
      }),
    get tab() {
      return sessionStorage;
    },
    hold(id, lifetime) {
      // The browser lets the lock go when the tab closes or crashes.
      locks
        ?.request(id, { mode: 'shared' }, () => new Promise<void>((release) => onAbort(lifetime, release)))
        .catch(ignore);
    },
    held: async () => (await locks?.query().catch(ignore))?.held?.map(({ name }) => name) ?? [],
  };
}
