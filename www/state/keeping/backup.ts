// One file with all that the store keeps. It is a safetensors file: the records are in its metadata, as JSON, and each
// attachment is a tensor of bytes. So it can be written and read a piece at a time, however large it is.
import * as v from 'valibot';
import { problemError, type BackupFault } from '../../engine/problems.ts';
import { attachmentsIn, hashOf, isOwnSet, isWhole, type Attachments } from './attachments.ts';
import type { Download } from './exports.ts';
import { stamp, type Stored } from './records.ts';
import type { Store } from './store.ts';

const VERSION = 1;
const EXTENSION = '.rbm-backup';
const START = '{"__metadata__":{"rbm_lab_backup":';
/** The header's length comes before it. */
const LENGTH_BYTES = 8;
/** The limit of the safetensors format. */
const MAX_HEADER_BYTES = 100_000_000;

const versionSchema = v.object({ __metadata__: v.object({ rbm_lab_backup: v.pipe(v.string(), v.digits()) }) });
const headerSchema = v.objectWithRest(
  { __metadata__: v.object({ records: v.string(), sha256: v.string() }) },
  v.object({ data_offsets: v.tuple([v.number(), v.number()]) }),
);
const recordsSchema = v.array(v.looseObject({ ...stamp.entries, kind: v.string() }));

const encode = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text);

/** `lacking` counts the records whose own data the store does not have. */
export async function backUp(store: Store): Promise<{ file: Download; lacking: number }> {
  const [records, pieces] = [[] as Stored[], new Map<string, Blob>()];
  let lacking = 0;
  for await (const { stored, attachments } of store.parcels()) {
    records.push(stored);
    // One damaged attachment would have the whole backup refused. The browser may move a Blob out of memory.
    for (const [name, bytes] of attachments)
      if (!pieces.has(name) && (await isWhole(name, bytes))) pieces.set(name, new Blob([bytes as BlobPart]));
    if (attachmentsIn(stored).some((name) => isOwnSet(name) && !pieces.has(name))) lacking++;
  }
  let end = 0;
  const tensors = [...pieces].map(
    ([name, { size }]) => [name, { dtype: 'U8', shape: [size], data_offsets: [end, (end += size)] }] as const,
  );
  const text = JSON.stringify(records);
  const metadata = { rbm_lab_backup: String(VERSION), records: text, sha256: await hashOf(encode(text)) };
  const header = encode(JSON.stringify({ __metadata__: metadata, ...Object.fromEntries(tensors) }));
  const contents = new Blob([BigUint64Array.of(BigInt(header.length)), header, ...pieces.values()]);
  // Swedish writes dates as ISO does, and unlike toISOString it gives the user's own day.
  return { file: [`rbm-lab-${new Date().toLocaleDateString('sv')}${EXTENSION}`, contents], lacking };
}

const startsAsBackup = async (file: Blob): Promise<boolean> =>
  (await file.slice(LENGTH_BYTES, LENGTH_BYTES + START.length).text()) === START;

/** The name counts too, so that a damaged backup is not taken for data. */
export async function isBackup(file: File): Promise<boolean> {
  return file.name.endsWith(EXTENSION) || startsAsBackup(file);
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
  const { records, pieces } = await readBackup(file);
  const counts = { added: 0, known: 0, refused: 0 };
  for (const stored of records) {
    const attachments: Attachments = new Map();
    for (const name of attachmentsIn(stored)) {
      const piece = pieces.get(name);
      if (piece) attachments.set(name, new Uint8Array(await piece.arrayBuffer()));
    }
    const outcome = await store.add({ stored, attachments }).then(
      (isNew) => (isNew ? 'added' : 'known'),
      () => 'refused' as const,
    );
    counts[outcome]++;
  }
  store.askToPersist();
  return counts;
}

async function readBackup(file: File): Promise<{ records: Stored[]; pieces: Map<string, Blob> }> {
  const refusal = (fault: BackupFault): Error => problemError({ code: 'bad-backup', name: file.name, fault });
  const parse = <T>(schema: v.GenericSchema<unknown, T>, text: string): T => {
    const result = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text);
    if (!result.success) throw refusal('changed');
    return result.output;
  };
  if (!(await startsAsBackup(file))) throw refusal('foreign');
  const length = Number(new DataView(await file.slice(0, LENGTH_BYTES).arrayBuffer()).getBigUint64(0, true));
  if (length > MAX_HEADER_BYTES) throw refusal('changed');
  if (LENGTH_BYTES + length > file.size) throw refusal('cut-short');
  const [header, body] = [
    await file.slice(LENGTH_BYTES, LENGTH_BYTES + length).text(),
    file.slice(LENGTH_BYTES + length),
  ];
  if (Number(parse(versionSchema, header).__metadata__.rbm_lab_backup) > VERSION) throw refusal('newer');
  const { __metadata__: metadata, ...tensors } = parse(headerSchema, header);
  if ((await hashOf(encode(metadata.records))) !== metadata.sha256) throw refusal('changed');
  const pieces = new Map<string, Blob>();
  for (const [name, { data_offsets: range }] of Object.entries(tensors)) {
    if (range[1] > body.size) throw refusal('cut-short');
    const piece = body.slice(...range);
    if (!metadata.records.includes(name)) throw refusal('changed');
    if (!(await isWhole(name, new Uint8Array(await piece.arrayBuffer())))) throw refusal('changed');
    pieces.set(name, piece);
  }
  return { records: parse(recordsSchema, metadata.records), pieces };
}
