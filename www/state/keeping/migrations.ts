// Browser storage of formats 1 and 2, which nothing else knows about. Both have a run under label:ID, its files under
// file:ID and own data under data:ID. Format 2 added plans, races, and lessons under lesson:NAME.
import * as v from 'valibot';
import { attach, attachSet, linkHashOf, type Attachments, type Listing } from '../../engine/attachments.ts';
import { isOwnData } from '../../engine/link/attachment-names.ts';
import { ignore } from '../../engine/lifetime.ts';
import { readSavedFile } from '../../engine/saved-file.ts';
import { fromStored, type Stored } from './records.ts';
import type { Storage } from './storage.ts';

const OLD_RECORD = /^(label|lesson):/;

const bytes = v.instance(Uint8Array);
const oldFiles = v.array(v.optional(bytes));
const oldSet = v.optional(
  v.object({ training: v.object({ packed: bytes }), heldOut: v.optional(v.object({ packed: bytes })) }),
);
const oldPlan = v.looseObject({ settings: v.looseObject({ data: v.string() }) });
const oldLesson = v.object({ name: v.string(), savedAt: v.number(), written: v.unknown() });
const oldLabel = v.object({
  id: v.string(),
  savedAt: v.number(),
  updates: v.number(),
  answered: v.optional(v.boolean()),
  // The rest came with format 2.
  screen: v.optional(v.string(), 'train'),
  origin: v.optional(v.string()),
  plans: v.optional(v.array(oldPlan)),
  dataIds: v.optional(v.array(v.nullish(v.string()))),
  isReplayable: v.optional(v.boolean(), false),
});

interface Migrated {
  stored: Stored;
  attachments: Attachments;
}

/**
 * Hands each old record to `move`, which writes it and deletes its old keys in one step. If that fails, the old keys stay
 * for the next visit. Gives the number of records that could not be read, which stay too.
 */
export async function migrate(
  storage: Storage,
  move: (migrated: Migrated, oldKeys: string[]) => Promise<unknown>,
): Promise<number> {
  const keys = (await storage.keys()).filter((key) => OLD_RECORD.test(key));
  const values = await storage.read(keys);
  const waiting = new Map(keys.map((key, index) => [key, values[index]]));
  let unreadable = 0;
  for (const [key, value] of waiting) {
    const old = await (key.startsWith('label:') ? readRun(value, storage) : readLesson(value)).catch(ignore);
    if (!old || !fromStored(old.stored)) {
      unreadable++;
      continue;
    }
    // Runs on the same set shared one copy of it, which goes with the last of them.
    const others = JSON.stringify([...waiting].filter(([other]) => other !== key));
    const unshared = old.dataIds.filter((id) => !others.includes(`"${id}"`)).map((id) => `data:${id}`);
    await move(old, [key, `file:${old.stored.id}`, ...unshared]).then(() => waiting.delete(key), ignore);
  }
  return unreadable;
}

async function readLesson(value: unknown): Promise<Migrated & { dataIds: string[] }> {
  const { name, ...lesson } = await v.parseAsync(oldLesson, value);
  const stored = { format: 3, kind: 'lesson', id: name, ...lesson };
  return { stored, attachments: new Map(), dataIds: [] };
}

async function readRun(value: unknown, storage: Storage): Promise<Migrated & { dataIds: string[] }> {
  const { updates, plans, dataIds: given, ...label } = v.parse(oldLabel, value);
  const dataIds = given ?? [label.id];
  const files = v.parse(oldFiles, (await storage.read([`file:${label.id}`])).flat());
  const attachments: Attachments = new Map();
  const [runs, attached]: [object[], Listing[]] = [[], []];
  for (const [index, plan] of (plans ?? [await planInFile(files[0], updates)]).entries()) {
    const [file, dataId] = [files[index], dataIds[index]];
    const set = dataId ? v.parse(oldSet, (await storage.read([`data:${dataId}`]))[0]) : undefined;
    // A drawing is spelled out in its name. Any other set was named by its title alone.
    const listed = set && isOwnData(plan.settings.data) ? await attachSet(attachments, set) : undefined;
    const data = plan.settings.data + (listed ? `~${linkHashOf(listed)}` : '');
    if (listed) attached.push(listed);
    runs.push({
      ...plan,
      settings: { ...plan.settings, data },
      file: file && (await attach(attachments, 'run', file)),
    });
  }
  const size = files.reduce((sum, file) => sum + (file?.length ?? 0), 0);
  const stored = { format: 3, kind: 'run', ...label, runs, attached, bytes: size };
  return { stored, attachments, dataIds: dataIds.flatMap((id) => id ?? []) };
}

/** Format 1 had a run's settings only in its file. */
async function planInFile(file: Uint8Array | undefined, updates: number): Promise<v.InferOutput<typeof oldPlan>> {
  const { run } = await readSavedFile(new Blob([file as BlobPart]));
  return v.parse(oldPlan, { settings: run?.settings, at: updates, furthest: updates });
}
