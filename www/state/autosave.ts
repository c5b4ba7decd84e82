// Keeps the session's run in the browser, and offers it back after a reload or a crash.
import { effect, signal, untracked } from '@preact/signals';
import { freshSeed } from '#engine';
import { sleep } from '../engine/pace.ts';
import { readSavedFile } from '../engine/saved-file.ts';
import { keepText } from '../features/file/text.ts';
import { notices, notify, report, type Notice } from './notices.ts';
import type { Run } from './run.ts';
import { openSaved } from './open.ts';
import { saveRun } from '../features/file/save.ts';
import { sessionRun } from './session-run.ts';
import {
  fetchKept,
  forgetOldest,
  holdWhileOpen,
  idsInUse,
  keep,
  listKept,
  markAnswered,
  type Label,
} from '../app/storage.ts';

const PAUSED_MILLISECONDS = 300;
const PLAYING_MILLISECONDS = 3000;
/** Each try may copy a large data set. */
const RETRY_MILLISECONDS = 60_000;
/** A large run is written less often. */
const BYTES_PER_MILLISECOND = 1000;
/** In sessionStorage, which outlives a reload and belongs to one tab. */
const TAB_KEY = 'rbm-lab-run';

export const visitId = `rbm-lab-${Date.now()}-${freshSeed()}`;
/** What this visit last wrote. */
export const lastKept = signal<Label>();
type Trouble = keyof typeof keepText.storage;
export const storageTrouble = signal<Trouble>();
const TROUBLES: Record<string, Trouble | undefined> = {
  QuotaExceededError: 'full',
  SecurityError: 'blocked',
  InvalidStateError: 'blocked',
};

let keptRun: WeakRef<Run> | undefined;
let keptBytes = 0;

export function startAutosave(): void {
  // Saving reports storage that is blocked, once there is something to lose.
  offerLastRun().catch(() => undefined);
  let isWaiting = false;
  effect(() => {
    const run = sessionRun.value;
    if (!run) return;
    void [run.progress.value, run.schedule.value, run.history()];
    if (!isWaiting) void untracked(saveSoon);
  });

  async function saveSoon(): Promise<void> {
    isWaiting = true;
    const rest = storageTrouble.value ? RETRY_MILLISECONDS : PLAYING_MILLISECONDS + keptBytes / BYTES_PER_MILLISECOND;
    const due = performance.now() + rest;
    do await sleep(PAUSED_MILLISECONDS);
    while (sessionRun.value?.activity.value !== 'paused' && performance.now() < due);
    isWaiting = false;
    await save(sessionRun.value);
  }
}

async function save(run: Run | undefined): Promise<void> {
  // An untouched run must not replace one that took an hour.
  if (!run || run.furthest.value === 0) return;
  const { data, method, hidden } = run.settings.value;
  const label = { id: visitId, data, method, hidden, updates: run.progress.value.updates, savedAt: Date.now() };
  // The run itself reports a worker that has gone.
  const file = await run.file().catch(() => undefined);
  if (!file) return;
  try {
    if (!lastKept.value) holdWhileOpen(visitId);
    const isKept = keptRun?.deref() === run && (await listKept()).some(({ id }) => id === visitId);
    await keep(label, { file, ownData: run.ownData }, !isKept);
    [keptRun, keptBytes] = [new WeakRef(run), file.length];
    lastKept.value = label;
    storageTrouble.value = undefined;
    sessionStorage.setItem(TAB_KEY, visitId);
    if (!isKept) await forgetOldest();
  } catch (error) {
    const trouble = TROUBLES[(error as Error | undefined)?.name ?? ''] ?? 'failed';
    const download = (): void => void saveRun(sessionRun.value ?? run).catch(report);
    const action = { label: () => keepText.items.run[0] ?? '', run: download };
    if (!storageTrouble.value) notify({ tone: 'info', text: () => keepText.storage[trouble], action });
    storageTrouble.value = trouble;
  }
}

export async function resume({ id }: Label): Promise<void> {
  const { file, ownData } = await fetchKept(id);
  if (!file) return void notify({ tone: 'info', text: () => keepText.gone });
  await openSaved({ ...(await readSavedFile(new Blob([file as BlobPart]))), sources: ownData });
}

/** This tab's own last run, or else the newest if its tab is gone. */
async function offerLastRun(): Promise<void> {
  const ownId = sessionStorage.getItem(TAB_KEY);
  const [kept, inUse] = await Promise.all([listKept(), idsInUse()]);
  const label = kept.find(({ id }) => id === ownId) ?? kept.find(({ id }) => !inUse.includes(id));
  if (!label || label.answered) return;
  const offer: Notice = {
    tone: 'info',
    text: () => keepText.offer(keepText.describe(label)),
    action: { label: () => keepText.resume, run: () => void resume(label).catch(report) },
  };
  const withdraw = notify(offer);
  const stopWatching = effect(() => {
    if (sessionRun.value?.activity.value === 'playing') withdraw();
    if (notices.value.includes(offer)) return;
    queueMicrotask(() => stopWatching());
    markAnswered(label.id).catch(() => undefined);
  });
}
