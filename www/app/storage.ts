// The runs that this browser keeps, in IndexedDB. Each visit writes under an id of its own, so tabs never collide.
import { createStore, delMany, getMany, keys, promisifyRequest, update, type UseStore } from 'idb-keyval';
import type { Settings } from '#engine';
import type { Sources } from '../engine/data-source.ts';

export interface Label extends Pick<Settings, 'data' | 'method' | 'hidden'> {
  id: string;
  updates: number;
  savedAt: number;
  /** It has been resumed or turned down, so it is not offered again. */
  answered?: boolean;
}

export interface Contents {
  /** A run file without its data. */
  file: Uint8Array;
  ownData: Sources | undefined;
}

const MOST_KEPT = 5;
const PARTS = ['label', 'file', 'data'] as const;
const keyOf = (part: (typeof PARTS)[number], id: string): string => `${part}:${id}`;

let opened: UseStore | undefined;
const store = (): UseStore => (opened ??= createStore('rbm-lab-runs', 'runs'));

/** Newest first. */
export async function listKept(): Promise<Label[]> {
  const labelKeys = (await keys<string>(store())).filter((key) => key.startsWith(keyOf('label', '')));
  const labels = await getMany<Label | undefined>(labelKeys, store());
  return labels.filter((label) => label !== undefined).sort((a, b) => b.savedAt - a.savedAt);
}

/** All or nothing. Data can be large and never changes, so `withData` is needed only the first time. */
export async function keep(label: Label, { file, ownData }: Contents, withData: boolean): Promise<void> {
  const entries: [string, unknown][] = [
    [keyOf('label', label.id), label],
    [keyOf('file', label.id), file],
  ];
  if (withData) entries.push([keyOf('data', label.id), ownData]);
  await store()('readwrite', (runs) => {
    try {
      for (const [key, value] of entries) runs.put(value, key);
    } catch (error) {
      // A value that cannot be copied, for want of memory, would otherwise leave those before it written.
      runs.transaction.abort();
      throw error;
    }
    return promisifyRequest(runs.transaction);
  });
}

export async function fetchKept(id: string): Promise<Partial<Contents>> {
  const [file, ownData] = await getMany<unknown>([keyOf('file', id), keyOf('data', id)], store());
  return { file, ownData } as Partial<Contents>;
}

export async function markAnswered(id: string): Promise<void> {
  await update<Label | undefined>(keyOf('label', id), (label) => label && { ...label, answered: true }, store());
}

export async function forget(id: string): Promise<void> {
  await delMany(
    PARTS.map((part) => keyOf(part, id)),
    store(),
  );
}

export async function forgetOldest(): Promise<void> {
  const inUse = await idsInUse();
  const oldest = (await listKept()).slice(MOST_KEPT).filter(({ id }) => !inUse.includes(id));
  await Promise.all(oldest.map(({ id }) => forget(id)));
}

/** Holds a lock that the browser lets go when the tab closes or crashes. Plain HTTP from another machine has no locks. */
export function holdWhileOpen(id: string): void {
  if ('locks' in navigator) navigator.locks.request(id, () => new Promise(() => undefined)).catch(() => undefined);
}

/** The ids of the tabs that are open now. */
export async function idsInUse(): Promise<(string | undefined)[]> {
  const locks = 'locks' in navigator ? await navigator.locks.query().catch(() => undefined) : undefined;
  return locks?.held?.map(({ name }) => name) ?? [];
}
