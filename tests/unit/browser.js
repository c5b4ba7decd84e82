// A browser without a DOM: storage that outlives its tabs, and a tab that can be reloaded.
import { readFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { resolveSettings } from '#engine';
import { readFiles } from '../../www/engine/import/reader.ts';
import { withLifetime } from '../../www/engine/lifetime.ts';
import { startTraining } from '../../www/engine/training.ts';
import { Race } from '../../www/state/compare/race.ts';
import { readAddress } from '../../www/engine/link/address.ts';
import { memoryStorage } from '../../www/state/keeping/storage.ts';
import { Page } from '../../www/state/page.ts';
import { Session } from '../../www/state/session.ts';
import { until } from '../../www/state/waiting.ts';

export const SMALL = { data: 'bars-and-stripes-3', hidden: 4, method: 'pcd', batch: 8, momentum: 0.5 };
export const smallLink = (extra) => `#/train?${new URLSearchParams({ ...SMALL, pace: 'max', ...extra })}`;

export const updatesOf = (record) => record.runs[0].at;

export class Tab {
  /** Set this to have storage refuse every write. */
  refusal;
  /** How often the page has asked the browser never to clear its storage. */
  persistRequests = 0;

  /** `traits` are the storage's `isShared` and `isFramed`. */
  constructor({ entries = new Map(), notes = new Map(), cores = 4, ...traits } = {}) {
    Object.assign(this, { entries, notes, cores, traits });
    onTestFinished(() => this.close());
  }

  /** Loads the page anew, as a reload does. The old page gets no chance to save. */
  async load(hash = this.hash) {
    this.close();
    const { signal } = (this.life = new AbortController());
    const memory = memoryStorage(this.entries, this.notes);
    const storage = {
      ...memory,
      ...this.traits,
      change: async (decide) => {
        if (signal.aborted) throw new Error('the tab has gone');
        if (this.refusal) throw new DOMException('refused', this.refusal);
        return memory.change(decide);
      },
      persist: async () => ++this.persistRequests > 0,
    };
    this.page = new Page(storage, this.cores, signal);
    this.open(hash);
    await this.settled();
    return this;
  }

  /** Edits the address. */
  open(hash) {
    this.page.open(readAddress(hash));
    this.page.workspace.get(hash.startsWith('#/compare') ? Race : Session);
  }

  close() {
    this.life?.abort();
  }

  until(condition) {
    return until(condition, this.life.signal);
  }

  settled() {
    return this.until(() => this.page.unsettled.isIdle.value);
  }

  async trainTo(updates) {
    this.session.params.until.value = updates;
    this.session.togglePlay();
    await this.settled();
  }

  get hash() {
    return this.page.hashFor(this.page.route.value);
  }

  get session() {
    return this.page.workspace.get(Session);
  }

  get race() {
    return this.page.workspace.get(Race);
  }

  get run() {
    return this.session.run.value;
  }

  get updates() {
    return this.run.progress.value.updates;
  }

  /** Reads a file as the dialog for own data does, and gives the set's name. */
  async read(file, options = {}) {
    return this.page.shelf.addSet(file.name, await readFiles([file], options));
  }

  /** Drops a file of data, and presses the dialog's button. */
  async giveData(file) {
    const { opener, shelf } = this.page;
    opener.offerData(Promise.resolve([file]));
    const { use, conversion, title = file.name } = opener.dataRequest.value.target;
    const set = await readFiles([file], { conversion });
    await shelf.tentatively(async () => use(await shelf.addSet(title, set)));
    opener.dataRequest.value = undefined;
    await this.settled();
  }

  notice(wanted) {
    return this.page.notices.shown.value.find(({ code }) => code === wanted);
  }

  get errors() {
    return this.page.notices.shown.value.filter(({ code }) => code === 'error').map(({ error }) => error.message);
  }

  kept() {
    return this.page.keptRuns.list();
  }

  async keptUpdates() {
    return (await this.kept()).map(updatesOf);
  }

  /** How many of the storage's keys start so. */
  count(start) {
    return [...this.entries.keys()].filter((key) => key.startsWith(start)).length;
  }

  async lessonTitles() {
    await this.page.library.load();
    return this.page.library.lessons.value.map(({ written }) => written.title).sort();
  }

  async resume(record) {
    await this.page.resume(record);
    await this.settled();
  }
}

export async function trained(updates, extra, options) {
  const tab = await new Tab(options).load(smallLink(extra));
  await tab.trainTo(updates);
  return tab;
}

/** The same on a file of the user's own. */
export async function trainedOn(file, updates, options) {
  const tab = await new Tab(options).load(smallLink());
  await tab.giveData(file);
  await tab.trainTo(updates);
  return tab;
}

/** What a new tab needs to have the storage of a fixture. */
export function storageOf(fixture) {
  const revive = (_, value) => (value?.base64 ? new Uint8Array(Buffer.from(value.base64, 'base64')) : value);
  const { indexedDB, sessionStorage } = JSON.parse(readFileSync(`tests/fixtures/saved/${fixture}`), revive);
  return { entries: new Map(indexedDB.entries), notes: new Map(Object.entries(sessionStorage)) };
}

/** The model that a run gives with nothing in its way. Each leg is [changes, the update to train to]. */
export function uninterrupted(settings, ...legs) {
  return withLifetime(async (lifetime) => {
    const { service, ask } = await startTraining(resolveSettings(settings), lifetime, {});
    for (const [changes, updates] of legs) {
      await service.change(changes);
      await service.train('max', { updates });
    }
    return ask('model');
  });
}
