// What the store needs from a browser. app/storage.ts gives the real thing.
import { ignore } from '../../engine/lifetime.ts';

/** Keys that start so hold records, which are small. Every change is decided with all of them in view. */
export const RECORD = 'record:';

/** A key whose value is undefined is deleted. */
export type Writes = [key: string, value: unknown][];

export interface Contents {
  keys: Set<string>;
  records: Map<string, unknown>;
}

/** Any of this may throw. */
export interface Storage {
  /** Whether pages other than ours can read it, as any file can that is opened from the same disk. */
  readonly isShared: boolean;
  /** Whether the page is inside another. */
  readonly isFramed: boolean;
  keys(): Promise<string[]>;
  /** Gives undefined for a key that is absent, and null for a value that the browser has lost. */
  read(keys: string[]): Promise<unknown[]>;
  /** All or nothing, and no other tab can write between the reading and the writing. */
  change(decide: (contents: Contents) => Writes): Promise<void>;
  /** Whether the browser has agreed never to clear it by itself. `persist` asks it to. */
  isPersistent(): Promise<boolean>;
  persist(): Promise<boolean>;
  /** Belongs to one tab, and outlives a reload. */
  readonly tab: { getItem(key: string): string | null; setItem(key: string, value: string): void };
  /** Tells the other tabs that a record is open in this one. */
  hold(id: string, lifetime: AbortSignal): void;
  held(): Promise<(string | undefined)[]>;
}

/** A storage that lasts as long as its two maps. */
export function memoryStorage(entries = new Map<string, unknown>(), notes = new Map<string, string>()): Storage {
  return {
    isShared: false,
    isFramed: false,
    keys: () => Promise.resolve([...entries.keys()]),
    read: (keys) => Promise.resolve(keys.map((key) => structuredClone(entries.get(key)))),
    change(decide) {
      const records = new Map([...entries].filter(([key]) => key.startsWith(RECORD)));
      for (const [key, value] of decide({ keys: new Set(entries.keys()), records })) {
        if (value === undefined) entries.delete(key);
        else entries.set(key, structuredClone(value));
      }
      return Promise.resolve();
    },
    isPersistent: () => Promise.resolve(false),
    persist: () => Promise.resolve(false),
    tab: { getItem: (key) => notes.get(key) ?? null, setItem: (key, value) => notes.set(key, value) },
    hold: ignore,
    held: () => Promise.resolve([]),
  };
}
