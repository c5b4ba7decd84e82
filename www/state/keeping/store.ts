// Everything that this browser keeps: small records of each kind, and the attachments that they name.
import { signal } from '@preact/signals';
import * as v from 'valibot';
import { ignore } from '../../engine/lifetime.ts';
import type { Notices } from '../notices.ts';
import { piecesIn, isOwnSet, type Attachments, type Listing } from '../../engine/attachments.ts';
import { migrate } from './migrations.ts';
import {
  attached,
  fromStored,
  newId,
  stamp,
  toStored,
  type Changing,
  type Kind,
  type RecordOf,
  type Stamp,
  type Stored,
} from './records.ts';
import { RECORD, type Contents, type Storage, type Writes } from './storage.ts';

const ATTACHMENT = 'attachment:';

/** A record, with those of its attachments that are to be had. */
export interface Parcel {
  stored: Stored;
  attachments: Attachments;
}

/** Where an owner keeps its record, and the version that it last read or wrote there. `keep` updates both. */
export interface Place {
  id: string;
  savedAt?: number;
}

const keyOf = (kind: string, id: string): string => `${RECORD}${kind}:${id}`;
const versionOf = (value: unknown): number | undefined => (v.is(stamp, value) ? value.savedAt : undefined);

export class Store {
  /** Rises with every write. */
  readonly changes = signal(0);
  /** Whether the browser has agreed never to clear the store by itself. */
  readonly isPersistent = signal(false);
  /** What storage has refused, so that there is a way back until the tab closes. `over` is the version in storage. */
  private readonly refused = new Map<string, Parcel & { over?: number }>();
  /** Own data that a shared storage must not hold, for as long as it is in memory anyway. */
  private readonly withheld = new Map<string, WeakRef<Uint8Array>>();
  /** Keeps in memory the withheld data that has come from a backup, until the tab closes. */
  private readonly restored: Attachments = new Map();
  /** For each storage that has been used, how many of its older records could not be migrated. */
  private readonly unmigrated = new Map<Storage, number>();
  private hasAskedToPersist = false;
  private lastTurn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly currentStorage: () => Storage,
    private readonly notices: Notices,
  ) {}

  get storage(): Storage {
    return this.currentStorage();
  }

  /** Those that can be read, newest first. */
  async list<K extends Kind>(kind: K): Promise<RecordOf<K>[]> {
    const values = await this.inTurn(() => this.values(keyOf(kind, '')));
    const records = values.flatMap((value) => fromStored(value) ?? []) as RecordOf<K>[];
    return records.sort((a, b) => b.savedAt - a.savedAt);
  }

  /** How many records there are, and how many of them this release cannot read. Those are left as they are. */
  async survey(): Promise<{ records: number; unreadable: number }> {
    const values = await this.inTurn(() => this.values(RECORD));
    const older = this.unmigrated.get(this.storage) ?? 0;
    return { records: values.length + older, unreadable: values.filter((value) => !fromStored(value)).length + older };
  }

  open(kind: Kind, id: string): Promise<Parcel | undefined> {
    return this.inTurn(() => this.parcelAt(keyOf(kind, id)));
  }

  /** Those attachments of any record that are wanted, with as many of their pieces as are to be had. */
  attached(isWanted: (listing: Listing) => boolean): Promise<{ attached: Listing[]; pieces: Attachments }> {
    return this.inTurn(async () => {
      const records = (await this.values(RECORD)).filter((value) => v.is(v.object({ attached }), value));
      const found = records.flatMap((record) => record.attached ?? []).filter(isWanted);
      return { attached: found, pieces: await this.piecesOf(found) };
    });
  }

  /** One at a time, since together they may not fit in memory. Records of unknown kinds are among them. */
  async *parcels(): AsyncGenerator<Parcel> {
    for (const key of await this.inTurn(() => this.keys(RECORD))) {
      const parcel = await this.inTurn(() => this.parcelAt(key));
      if (parcel) yield parcel;
    }
  }

  /**
   * Writes a record in its place. The rule for two tabs: if another has written there since, its version stays, and this
   * one moves to a new place. If storage refuses, this rejects, and the record is still listed until the tab closes.
   */
  keep<K extends Changing>(
    kind: K,
    place: Place,
    record: Omit<RecordOf<K>, 'id'> & Pick<Stamp, 'savedAt'>,
    attachments: Attachments = new Map(),
  ): Promise<RecordOf<K>> {
    return this.writeInTurn(async () => {
      const key = keyOf(kind, place.id);
      const over = this.refused.has(key) ? this.refused.get(key)?.over : place.savedAt;
      let kept = { ...record, id: place.id, savedAt: Math.max(record.savedAt, (over ?? 0) + 1) } as RecordOf<K>;
      const parcel = { stored: toStored(kind, kept), attachments };
      this.refused.set(key, { ...parcel, over });
      await this.storage.change((contents) => {
        const theirs = contents.records.get(key);
        if (theirs !== undefined && versionOf(theirs) !== over) kept = { ...kept, id: newId(kind) };
        return writesFor(contents, keyOf(kind, kept.id), toStored(kind, kept), this.allowed(attachments));
      });
      this.refused.delete(key);
      if (kept.id !== place.id) this.notices.show({ code: 'two-tabs', kind });
      Object.assign(place, { id: kept.id, savedAt: kept.savedAt });
      return kept;
    });
  }

  /** Changes what is known about a record. That makes no new version, so a tab that has it open goes on in it. */
  amend<K extends Kind>(kind: K, id: string, change: (record: RecordOf<K>) => Partial<RecordOf<K>>): Promise<void> {
    return this.writeInTurn(() =>
      this.storage.change((contents) => {
        const value = contents.records.get(keyOf(kind, id));
        const record = fromStored(value) as RecordOf<K> | undefined;
        return record ? writesFor(contents, keyOf(kind, id), { ...(value as Stored), ...change(record) }) : [];
      }),
    );
  }

  /** Gives what undoes it. */
  remove(kind: Kind, id: string): Promise<() => Promise<unknown>> {
    return this.writeInTurn(async () => {
      const key = keyOf(kind, id);
      const parcel = await this.parcelAt(key);
      const keys = await this.keysInStorage();
      if (keys.includes(key)) await this.storage.change((contents) => writesFor(contents, key, undefined));
      this.refused.delete(key);
      // Data that an earlier release put in a shared storage goes back there, as that may be its only copy.
      const wasStored = [...(parcel?.attachments ?? [])].filter(([name]) => keys.includes(ATTACHMENT + name));
      return async () => parcel && this.add(parcel, new Map(wasStored));
    });
  }

  /** Adds a record from elsewhere, and replaces nothing. False if the store has it already. */
  add({ stored, attachments }: Parcel, alsoAllowed: Attachments = new Map()): Promise<boolean> {
    const allowed = new Map([...this.allowed(attachments), ...alsoAllowed]);
    for (const [name, bytes] of attachments) if (!allowed.has(name)) this.restored.set(name, bytes);
    return this.writeInTurn(() => this.merge({ stored, attachments: allowed }));
  }

  /** Call when the user has made something. Firefox asks them, which would puzzle someone who has only looked. */
  askToPersist(): void {
    if (this.hasAskedToPersist) return;
    this.hasAskedToPersist = true;
    this.storage.persist().then((isGranted) => (this.isPersistent.value = isGranted), ignore);
  }

  /** Those that may be written. The rest are noted as withheld. */
  private allowed(attachments: Attachments): Attachments {
    const allowed: Attachments = new Map();
    for (const [name, bytes] of attachments) {
      if (this.storage.isShared && isOwnSet(name)) this.withheld.set(name, new WeakRef(bytes));
      else allowed.set(name, bytes);
    }
    return allowed;
  }

  /** Another version under the same id stays, and this one gets an id that merging it again will find. */
  private async merge({ stored, attachments }: Parcel, alsoDelete: string[] = []): Promise<boolean> {
    let [added, isNew] = [stored, true];
    const key = (): string => keyOf(added.kind, added.id);
    const findPlace = (records: Contents['records']): void => {
      const isSame = (other: unknown): boolean =>
        versionOf(other) === stored.savedAt && Boolean(fromStored(other) ?? !fromStored(stored));
      while (records.has(key()) && !isSame(records.get(key())))
        added = { ...added, id: `${added.id}-${stored.savedAt}` };
      isNew = !records.has(key());
    };
    const refused = [...this.refused].map(([name, parcel]) => [name, parcel.stored] as const);
    try {
      await this.storage.change((contents) => {
        findPlace(new Map([...refused, ...contents.records]));
        const writes = writesFor(contents, key(), contents.records.get(key()) ?? added, attachments);
        return [...writes, ...alsoDelete.map((old): Writes[number] => [old, undefined])];
      });
    } catch (error) {
      findPlace(new Map(refused));
      if (isNew) this.refused.set(key(), { stored: added, attachments });
      throw error;
    }
    this.refused.delete(key());
    return isNew;
  }

  /** A storage that is blocked counts as empty. Writing to it says that it is blocked. */
  private keysInStorage(): Promise<string[]> {
    return this.storage.keys().catch(() => []);
  }

  private async keys(prefix: string): Promise<string[]> {
    const keys = [...(await this.keysInStorage()), ...this.refused.keys()];
    return [...new Set(keys)].filter((key) => key.startsWith(prefix));
  }

  private async values(prefix: string): Promise<unknown[]> {
    const keys = await this.keys(prefix);
    const values = await this.storage.read(keys).catch(() => []);
    return keys
      .map((key, index) => this.refused.get(key)?.stored ?? values[index])
      .filter((value) => value !== undefined);
  }

  private async parcelAt(key: string): Promise<Parcel | undefined> {
    const refused = this.refused.get(key);
    const [stored] = refused ? [refused.stored] : await this.storage.read([key]);
    if (!v.is(v.object({ ...stamp.entries, kind: v.string() }), stored)) return undefined;
    const attachments = await this.piecesOf(stored);
    // Another tab may have replaced the record and its attachments between the two readings.
    const isStale = !refused && versionOf((await this.storage.read([key]))[0]) !== stored.savedAt;
    return isStale ? this.parcelAt(key) : { stored, attachments };
  }

  private async piecesOf(record: unknown): Promise<Attachments> {
    const unwritten = new Map([...this.refused.values()].flatMap(({ attachments }) => [...attachments]));
    const pieces: Attachments = new Map();
    for (const name of piecesIn(record)) {
      const inMemory = unwritten.get(name) ?? this.restored.get(name) ?? this.withheld.get(name)?.deref();
      const [bytes] = inMemory ? [inMemory] : await this.storage.read([ATTACHMENT + name]).catch(() => []);
      if (bytes instanceof Uint8Array) pieces.set(name, bytes);
    }
    return pieces;
  }

  /** Work is done in the order in which it was asked for, so that a list has every write before it. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.lastTurn.then(() => this.prepare()).then(work);
    this.lastTurn = turn.catch(ignore);
    return turn;
  }

  private writeInTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.inTurn(work).finally(() => this.changes.value++);
  }

  private async prepare(): Promise<void> {
    const { storage } = this;
    if (this.unmigrated.has(storage)) return;
    storage.isPersistent().then((isGranted) => (this.isPersistent.value ||= isGranted), ignore);
    const move = (parcel: Parcel, oldKeys: string[]): Promise<unknown> => this.merge(parcel, oldKeys);
    this.unmigrated.set(storage, await migrate(storage, move).catch(() => 0));
  }
}

/** Puts `value` under `key`. An attachment is written only once, and is deleted with the last record that names it. */
function writesFor({ keys, records }: Contents, key: string, value: unknown, attachments?: Attachments): Writes {
  const named = piecesIn(value);
  const added = [...(attachments ?? [])].filter(([name]) => named.includes(name) && !keys.has(ATTACHMENT + name));
  const stillNamed = new Set(piecesIn([...new Map(records).set(key, value).values()]));
  const dropped = piecesIn(records.get(key)).filter((name) => !stillNamed.has(name));
  return [
    [key, value],
    ...added.map(([name, bytes]): Writes[number] => [ATTACHMENT + name, bytes]),
    ...dropped.map((name): Writes[number] => [ATTACHMENT + name, undefined]),
  ];
}
