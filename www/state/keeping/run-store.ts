// The runs that this browser keeps. A record is removed only by the user.
import { signal } from '@preact/signals';
import { freshSeed, resolveSettings } from '#engine';
import type { Sources } from '../../engine/data-source.ts';
import { ignore } from '../../engine/lifetime.ts';
import { problemError } from '../../engine/problems.ts';
import { readSavedFile } from '../../engine/saved-file.ts';
import type { Notices } from '../notices.ts';
import type { Plan } from '../../engine/link/plan.ts';
import { contains, type RunRecord, type StorageTrouble } from './record.ts';

/** What the browser provides. Any of it may throw. */
export interface Storage {
  keys(): Promise<string[]>;
  read(keys: string[]): Promise<unknown[]>;
  /** All or nothing. A key whose value is undefined is deleted. */
  write(entries: [key: string, value: unknown][]): Promise<void>;
  /** Belongs to one tab, and outlives a reload. */
  readonly tab: { getItem(key: string): string | null; setItem(key: string, value: string): void };
  /** Tells the other tabs that a record is open in this one. */
  hold(id: string, lifetime: AbortSignal): void;
  held(): Promise<(string | undefined)[]>;
}

/** A panel in someone else's page neither reads nor writes what its reader has kept. */
export function unlessEmbedded(storage: Storage, isEmbedded: () => boolean): Storage {
  return {
    keys: async () => (isEmbedded() ? [] : storage.keys()),
    read: async (keys) => (isEmbedded() ? [] : storage.read(keys)),
    write: async (entries) => (isEmbedded() ? undefined : storage.write(entries)),
    get tab() {
      return isEmbedded() ? { getItem: () => null, setItem: ignore } : storage.tab;
    },
    hold: (id, lifetime) => (isEmbedded() ? undefined : storage.hold(id, lifetime)),
    held: async () => (isEmbedded() ? [] : storage.held()),
  };
}

export interface Contents {
  /** Run files without their data. */
  files: (Uint8Array | undefined)[];
  ownData: (Sources | undefined)[];
}

const TAB_KEYS = { train: 'rbm-lab-run', compare: 'rbm-lab-race' };
const TROUBLES: Record<string, StorageTrouble | undefined> = {
  QuotaExceededError: 'full',
  SecurityError: 'blocked',
  InvalidStateError: 'blocked',
};

export const newId = (): string => `rbm-lab-${Date.now()}-${freshSeed()}`;
const dataIdsOf = ({ id, dataIds = [id] }: RunRecord): (string | undefined)[] => dataIds;

export class RunStore {
  /** Beyond this, the oldest runs that a replay can bring back lose their files. */
  mostFileBytes = 100 << 20;
  readonly trouble = signal<StorageTrouble>();
  /** Rises with every write. */
  readonly changes = signal(0);
  /** What storage has refused is kept here, so that there is a way back at least until the tab closes. */
  private readonly unwritten = new Map<string, Contents & { record: RunRecord }>();
  /** The sets that are in memory, by their ids in storage. */
  private readonly sets = new Map<string, WeakRef<Sources>>();
  /** The last saves of runs that have just been replaced. */
  readonly closing = new Map<string, Promise<unknown>>();
  private troubleNotice = new AbortController();
  private lastWrite: Promise<unknown> = Promise.resolve();

  constructor(
    readonly storage: Storage,
    private readonly notices: Notices,
  ) {}

  /** Newest first. */
  async list(): Promise<RunRecord[]> {
    await this.lastWrite;
    const stored = (await this.stored().catch(() => [])).filter(({ id }) => !this.unwritten.has(id));
    return [...stored, ...[...this.unwritten.values()].map(({ record }) => record)].sort(
      (a, b) => b.savedAt - a.savedAt,
    );
  }

  /** This tab's own last run on that screen, or else the newest whose tab is gone. Trained runs come before replays. */
  async lastOf(screen: keyof typeof TAB_KEYS): Promise<RunRecord | undefined> {
    const [ownId, held, all] = [
      this.storage.tab.getItem(TAB_KEYS[screen]),
      await this.storage.held(),
      await this.list(),
    ];
    const orphans = all.filter(
      (kept) => (kept.screen ?? 'train') === screen && kept.origin !== 'lesson' && !held.includes(kept.id),
    );
    const last = all.find(({ id }) => id === ownId) ?? orphans.find(({ origin }) => !origin) ?? orphans[0];
    return last?.answered ? undefined : last;
  }

  /** The plans that bring a record's runs back, with the record as it is now. */
  async open({ id }: RunRecord): Promise<{ record: RunRecord; plans: Plan[] }> {
    await this.closing.get(id);
    const record = (await this.list()).find((kept) => kept.id === id);
    if (!record) throw problemError({ code: 'run-gone' });
    const { files, ownData } = this.unwritten.get(id) ?? (await this.contentsOf(record));
    const planOf = async (index: number): Promise<Plan> => {
      const [file, plan] = [files[index], record.plans?.[index]];
      const from = file && { ...(await readSavedFile(new Blob([file as BlobPart]))), sources: ownData[index] };
      const settings = plan?.settings ?? from?.run?.settings;
      if (!settings) throw problemError({ code: 'run-gone' });
      // A record from an earlier release lacks the settings that are newer.
      return { ...plan, settings: resolveSettings(settings), from, sources: ownData[index] };
    };
    return { record, plans: await Promise.all((record.plans ?? files).map((_, index) => planOf(index))) };
  }

  /**
   * Gives the record as it was written, or nothing if another already contains it or storage has refused it.
   * `lastSavedAt` tells whether another tab has written under this id since: the run then gets a new one.
   */
  keep(wanted: RunRecord, contents: Contents, lastSavedAt: number | undefined): Promise<RunRecord | undefined> {
    return this.inTurn(async () => {
      try {
        const [before] = (await this.storage.read([`label:${wanted.id}`])) as (RunRecord | undefined)[];
        if (!before && wanted.origin && (await this.stored()).some((other) => contains(other, wanted)))
          return undefined;
        const record = await this.write(
          before && before.savedAt !== lastSavedAt ? { ...wanted, id: newId() } : wanted,
          contents,
        );
        this.unwritten.delete(wanted.id);
        this.trouble.value = undefined;
        this.troubleNotice.abort();
        // The run is safe by now, whatever becomes of these.
        await Promise.all([this.rememberInTab(record), record.id === before?.id || this.dropOldFiles()]).catch(ignore);
        return record;
      } catch (error) {
        this.unwritten.set(wanted.id, { record: wanted, ...contents });
        this.reportTrouble(TROUBLES[(error as Error | undefined)?.name ?? ''] ?? 'failed');
        return undefined;
      }
    });
  }

  markAnswered(id: string): Promise<void> {
    return this.inTurn(async () => {
      const [record] = await this.storage.read([`label:${id}`]);
      if (record) await this.storage.write([[`label:${id}`, { ...record, answered: true }]]);
    });
  }

  async forget(record: RunRecord): Promise<void> {
    await this.closing.get(record.id);
    this.unwritten.delete(record.id);
    await this.inTurn(async () => {
      const stored = await this.stored().catch(() => []);
      const stillUsed = stored.filter(({ id }) => id !== record.id).flatMap(dataIdsOf);
      const unused = dataIdsOf(record).filter((id) => id && !stillUsed.includes(id));
      const keys = [`label:${record.id}`, `file:${record.id}`, ...unused.map((id) => `data:${id}`)];
      if (stored.length > 0) await this.storage.write(keys.map((key) => [key, undefined]));
    });
  }

  /** Each of these reads and then writes, so they must not overlap. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.lastWrite.then(work).finally(() => this.changes.value++);
    this.lastWrite = turn.catch(ignore);
    return turn;
  }

  private async stored(): Promise<RunRecord[]> {
    const keys = (await this.storage.keys()).filter((key) => key.startsWith('label:'));
    return ((await this.storage.read(keys)) as (RunRecord | undefined)[]).filter((record) => record !== undefined);
  }

  private async contentsOf(record: RunRecord): Promise<Contents> {
    const [files] = await this.storage.read([`file:${record.id}`]);
    const ownData = [];
    for (const id of dataIdsOf(record)) {
      const set = id
        ? (this.sets.get(id)?.deref() ?? ((await this.storage.read([`data:${id}`]))[0] as Sources | undefined))
        : undefined;
      if (id && set) this.sets.set(id, new WeakRef(set));
      ownData.push(set);
    }
    return { files: [files as Contents['files']].flat(), ownData };
  }

  private async write(wanted: RunRecord, { files, ownData }: Contents): Promise<RunRecord> {
    const dataIds = ownData.map((set) => set && this.idOf(set));
    const record = { ...wanted, dataIds, bytes: files.reduce((sum, file) => sum + (file?.length ?? 0), 0) };
    // A set can be large and never changes, so it is written only once.
    const present = dataIds.some(Boolean) ? await this.storage.keys() : [];
    const sets = new Map(ownData.map((set, index) => [`data:${dataIds[index]}`, set]));
    await this.storage.write([
      [`label:${record.id}`, record],
      [`file:${record.id}`, files.length === 1 ? files[0] : files],
      ...[...sets].filter(([key, set]) => set && !present.includes(key)),
    ]);
    return record;
  }

  private idOf(set: Sources): string {
    const [id = newId()] = [...this.sets].find(([, known]) => known.deref() === set) ?? [];
    this.sets.set(id, new WeakRef(set));
    return id;
  }

  /** A replay never takes the place of a run that the user trained and may still want back. */
  private async rememberInTab({ id, origin, screen }: RunRecord): Promise<void> {
    const key = TAB_KEYS[screen ?? 'train'];
    const [last] = (await this.storage.read([`label:${this.storage.tab.getItem(key)}`])) as (RunRecord | undefined)[];
    const isTaken = last && !last.origin && !last.answered;
    if (!origin || (origin === 'replay' && !isTaken)) this.storage.tab.setItem(key, id);
  }

  private async dropOldFiles(): Promise<void> {
    const byWorth = (a: RunRecord, b: RunRecord): number =>
      Number(!b.origin) - Number(!a.origin) || b.savedAt - a.savedAt;
    let total = 0;
    for (const record of (await this.stored())
      .filter(({ isReplayable, bytes }) => isReplayable && bytes)
      .sort(byWorth)) {
      const isFirst = total === 0;
      total += record.bytes ?? 0;
      if (total <= this.mostFileBytes || isFirst) continue;
      await this.storage.write([
        [`label:${record.id}`, { ...record, bytes: 0 }],
        [`file:${record.id}`, undefined],
      ]);
    }
  }

  private reportTrouble(trouble: StorageTrouble): void {
    if (!this.trouble.value)
      this.notices.show({ code: 'storage', trouble }, (this.troubleNotice = new AbortController()).signal);
    this.trouble.value = trouble;
  }
}
