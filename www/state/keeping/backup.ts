// One file with all that the store keeps.
import * as v from 'valibot';
import { isOwnSet, isWhole, piecesIn } from '../../engine/attachments.ts';
import { problemError } from '../../engine/problems.ts';
import type { Services } from '../services.ts';
import { bytesOf, isBundle, readBundle, writeBundle, type BundleFormat } from './bundle.ts';
import type { Download } from './exports.ts';
import { stamp, type Stored } from './records.ts';
import type { Store } from './store.ts';

const EXTENSION = '.rbm-backup';
const BACKUP: BundleFormat<Stored[]> = {
  key: 'rbm_lab_backup',
  version: 1,
  contents: v.array(v.looseObject({ ...stamp.entries, kind: v.string() })),
  /** The limit of the safetensors format. */
  maxHeaderBytes: 100_000_000,
};

export function backUp(services: Services): Promise<Download> {
  return services.notices.showDuring({ code: 'backing-up' }, services.unsettled.track(writeBackup(services)));
}

async function writeBackup({ store, notices }: Services): Promise<Download> {
  const [records, pieces] = [[] as Stored[], new Map<string, Blob>()];
  let lacking = 0;
  for await (const { stored, attachments } of store.parcels()) {
    records.push(stored);
    // One damaged attachment would have the whole backup refused. The browser may move a Blob out of memory.
    for (const [name, bytes] of attachments)
      if (!pieces.has(name) && (await isWhole(name, bytes))) pieces.set(name, new Blob([bytes as BlobPart]));
    if (piecesIn(stored).some((name) => isOwnSet(name) && !pieces.has(name))) lacking++;
  }
  if (lacking > 0) notices.show({ code: 'backup-lacks-data', records: lacking });
  // Swedish writes dates as ISO does, and unlike toISOString it gives the user's own day.
  const name = `rbm-lab-${new Date().toLocaleDateString('sv')}${EXTENSION}`;
  return [name, await writeBundle(BACKUP, { contents: records, pieces })];
}

/** The name counts too, so that a damaged backup is not taken for data. */
export async function isBackup(file: File): Promise<boolean> {
  return file.name.endsWith(EXTENSION) || isBundle(BACKUP, file);
}

export interface Restored {
  added: number;
  /** How many the store had already. */
  known: number;
  /** How many storage refused, which last only until the tab closes. */
  refused: number;
}

/** Adds what the store lacks, and replaces nothing. If any of the file is damaged, this rejects and nothing is added. */
export async function restore(file: File, store: Store): Promise<Restored> {
  const { contents: records, pieces } = await readBundle(BACKUP, file, (fault) =>
    problemError({ code: 'bad-backup', name: file.name, fault }),
  );
  const counts = { added: 0, known: 0, refused: 0 };
  for (const stored of records) {
    const attachments = await bytesOf(piecesIn(stored), pieces);
    const outcome = await store.add({ stored, attachments }).then(
      (isNew) => (isNew ? 'added' : 'known'),
      () => 'refused' as const,
    );
    counts[outcome]++;
  }
  store.askToPersist();
  return counts;
}
