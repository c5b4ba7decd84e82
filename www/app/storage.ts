import { createStore, keys, promisifyRequest, type UseStore } from 'idb-keyval';
import { ignore, onAbort } from '../engine/lifetime.ts';
import { RECORD, type Storage } from '../state/keeping/storage.ts';

/** Nothing is touched before it is needed, because a browser that blocks storage throws at the first touch. */
export function browserStorage(): Storage {
  let opened: UseStore | undefined;
  const database = (): Promise<UseStore> =>
    Promise.resolve().then(() => (opened ??= createStore('rbm-lab-runs', 'runs')));
  // Plain HTTP from another machine has neither of these.
  const { locks, storage: manager } = navigator as Partial<Navigator>;
  return {
    isShared: !/^https?:/.test(document.baseURI),
    isFramed: parent !== window,
    keys: async () => keys<string>(await database()),
    read: async (wanted) => (await database())('readonly', (table) => readEach(table, wanted)),
    change: async (decide) =>
      (await database())('readwrite', async (table) => {
        const all = (await promisifyRequest(table.getAllKeys())) as string[];
        const ofRecords = all.filter((key) => key.startsWith(RECORD));
        const values = await readEach(table, ofRecords);
        try {
          const records = new Map(ofRecords.map((key, index) => [key, values[index]]));
          for (const [key, value] of decide({ keys: new Set(all), records }))
            void (value === undefined ? table.delete(key) : table.put(value, key));
        } catch (error) {
          // A value that cannot be copied, for want of memory, would otherwise leave those before it written.
          table.transaction.abort();
          throw error;
        }
        return promisifyRequest(table.transaction);
      }),
    isPersistent: async () => (await manager?.persisted()) ?? false,
    persist: async () => (await manager?.persist()) ?? false,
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

/** Chromium keeps a large value in a file of its own, which can go missing. That must not fail the other readings. */
function readEach(table: IDBObjectStore, wanted: string[]): Promise<unknown[]> {
  const read = (key: string): Promise<unknown> => {
    const request = table.get(key);
    // Or the whole transaction would be aborted.
    request.addEventListener('error', (event) => event.preventDefault());
    return promisifyRequest<unknown>(request).catch(() => null);
  };
  return Promise.all(wanted.map(read));
}
