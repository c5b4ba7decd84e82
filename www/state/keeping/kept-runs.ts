// The runs and races in the store: which to offer after a reload, how they come back, and whose files can go.
import { signal } from '@preact/signals';
import { ignore } from '../../engine/lifetime.ts';
import type { Plan } from '../../engine/plan.ts';
import { problemError } from '../../engine/problems.ts';
import { readSavedFile } from '../../engine/saved-file.ts';
import type { Notices, Removal } from '../notices.ts';
import { attach, piecesIn, type Attachments } from '../../engine/attachments.ts';
import { fromStored, type KeptRun, type Kind, type RunRecord, type Stamp } from './records.ts';
import type { Place, Store } from './store.ts';

export type StorageTrouble = 'full' | 'blocked' | 'failed';

/** How many records are kept only so that a reload finds what was opened. The user still has those files. */
const MAX_ONLY_OPENED = 5;
const TAB_KEYS = { train: 'rbm-lab-run', compare: 'rbm-lab-race' };
const TROUBLES: Record<string, StorageTrouble | undefined> = {
  QuotaExceededError: 'full',
  SecurityError: 'blocked',
  InvalidStateError: 'blocked',
};

export class KeptRuns {
  /** Beyond this, the oldest runs that a replay can bring back lose their files. */
  mostFileBytes = 100 << 20;
  readonly trouble = signal<StorageTrouble>();
  /** The last saves of runs that have just been replaced. */
  readonly closing = new Map<string, Promise<unknown>>();
  private troubleNotice = new AbortController();

  constructor(
    private readonly store: Store,
    private readonly notices: Notices,
  ) {}

  /** Newest first. */
  list(): Promise<RunRecord[]> {
    return this.store.list('run');
  }

  /** This tab's own last run on that screen, or else the newest whose tab is gone. Trained runs come before replays. */
  async lastOf(screen: RunRecord['screen']): Promise<RunRecord | undefined> {
    const { storage } = this.store;
    const [ownId, held, all] = [
      storage.tab.getItem(TAB_KEYS[screen]),
      await storage.held(),
      (await this.list()).filter((kept) => !isOnlyOpened(kept)),
    ];
    const orphans = all.filter((kept) => kept.screen === screen && kept.origin !== 'lesson' && !held.includes(kept.id));
    const last = all.find(({ id }) => id === ownId) ?? orphans.find(({ origin }) => !origin) ?? orphans[0];
    return last?.answered ? undefined : last;
  }

  /** The plans that bring a record's runs back, with the record as it is now. */
  async open({ id }: RunRecord): Promise<{ record: RunRecord; plans: Plan[] }> {
    await this.closing.get(id);
    const parcel = await this.store.open('run', id);
    const record = fromStored(parcel?.stored) as RunRecord | undefined;
    if (!parcel || !record) throw problemError({ code: 'run-gone' });
    const plans: Plan[] = [];
    for (const { file, ...plan } of record.runs) {
      const bytes = file && parcel.attachments.get(file);
      if (file && !bytes && !record.isReplayable) throw problemError({ code: 'run-gone' });
      plans.push({ ...plan, from: bytes ? await readSavedFile(new Blob([bytes as BlobPart])) : undefined });
    }
    return { record, plans };
  }

  /**
   * `files` are the runs' files without their data, and `pieces` those of what the record has attached. Gives the record as
   * it was written, or nothing if another already contains it or storage has refused it.
   */
  async keep(
    place: Place,
    wanted: RunRecord,
    files: (Uint8Array | undefined)[],
    pieces: Attachments,
  ): Promise<RunRecord | undefined> {
    try {
      const isFirst = place.savedAt === undefined;
      const isWithin = (other: RunRecord): boolean => other.id !== place.id && contains(other, wanted);
      if (isFirst && wanted.origin && (await this.list()).some(isWithin)) return undefined;
      const attachments: Attachments = new Map(pieces);
      const runs: KeptRun[] = [];
      for (const [index, run] of wanted.runs.entries()) {
        const file = files[index];
        runs.push({ ...run, file: file && (await attach(attachments, 'run', file)) });
      }
      const bytes = files.reduce((sum, file) => sum + (file?.length ?? 0), 0);
      const record = await this.store.keep(
        'run',
        place,
        { ...wanted, runs: runs as RunRecord['runs'], bytes },
        attachments,
      );
      this.trouble.value = undefined;
      this.troubleNotice.abort();
      if (!record.origin) this.store.askToPersist();
      // The run is safe by now, whatever becomes of these.
      await Promise.all([this.rememberInTab(record), isFirst && this.dropOldFiles()]).catch(ignore);
      return record;
    } catch (error) {
      this.reportTrouble(TROUBLES[(error as Error | undefined)?.name ?? ''] ?? 'failed');
      return undefined;
    }
  }

  markAnswered(id: string): Promise<void> {
    return this.store.amend('run', id, () => ({ answered: true }));
  }

  async remove({ id }: Stamp, kind: Kind = 'run'): Promise<Removal> {
    await this.closing.get(id);
    const putBack = await this.store.remove(kind, id);
    const removal: Removal = {
      code: 'removed',
      undo: () => putBack().catch(() => this.notices.show({ code: 'not-kept' })),
    };
    this.notices.show(removal);
    return removal;
  }

  /** A replay never takes the place of a run that the user trained and may still want back. */
  private async rememberInTab(record: RunRecord): Promise<void> {
    const { id, origin, screen } = record;
    const { tab } = this.store.storage;
    const lastId = tab.getItem(TAB_KEYS[screen]);
    if (origin === 'lesson' || isOnlyOpened(record) || lastId === id) return;
    const last = origin && (await this.list()).find((kept) => kept.id === lastId);
    if (!last || last.origin || last.answered) tab.setItem(TAB_KEYS[screen], id);
  }

  private async dropOldFiles(): Promise<void> {
    const records = await this.list();
    for (const { id } of records.filter(isOnlyOpened).slice(MAX_ONLY_OPENED)) await this.store.remove('run', id);
    const droppable = records.filter(({ isReplayable, bytes }) => isReplayable && bytes > 0).sort(byWorth);
    let total = 0;
    for (const [index, { id, bytes }] of droppable.entries()) {
      total += bytes;
      if (total <= this.mostFileBytes || index === 0) continue;
      await this.store.amend('run', id, ({ runs }) => ({
        runs: runs.map((run) => ({ ...run, file: undefined })) as RunRecord['runs'],
        bytes: 0,
      }));
    }
  }

  private reportTrouble(trouble: StorageTrouble): void {
    if (!this.trouble.value)
      this.notices.show({ code: 'storage', trouble }, (this.troubleNotice = new AbortController()).signal);
    this.trouble.value = trouble;
  }
}

const isOnlyOpened = ({ origin }: RunRecord): boolean => origin === 'opened';

/** What the user trained comes before what a link or a lesson can give again. Then the newest comes first. */
export function byWorth(a: Stamp & { origin?: string }, b: Stamp & { origin?: string }): number {
  return Number(!b.origin) - Number(!a.origin) || b.savedAt - a.savedAt;
}

/** Whether replaying `whole` passes through `part`, which then needs no record of its own. */
function contains(whole: RunRecord, part: RunRecord): boolean {
  if (isOnlyOpened(part)) return piecesIn(part.attached).every((piece) => piecesIn(whole.attached).includes(piece));
  const [{ furthest }] = part.runs;
  const course = ({ runs }: RunRecord): string =>
    JSON.stringify(
      runs.map(({ settings, changes, below, named }) => [
        settings,
        named,
        below?.map((layer) => [layer.settings, layer.changes, layer.at]),
        changes?.filter(({ update }) => update <= furthest),
      ]),
    );
  return (
    whole.isReplayable === part.isReplayable && whole.runs[0].furthest >= furthest && course(whole) === course(part)
  );
}
