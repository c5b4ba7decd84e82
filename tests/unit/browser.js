// A browser without a DOM: storage that outlives its tabs, and a tab that can be reloaded.
import { onTestFinished } from 'vitest';
import { resolveSettings } from '#engine';
import { withLifetime } from '../../www/engine/lifetime.ts';
import { startTraining } from '../../www/engine/training.ts';
import { Race } from '../../www/state/compare/race.ts';
import { readAddress } from '../../www/engine/link/address.ts';
import { Page } from '../../www/state/page.ts';
import { Session } from '../../www/state/session.ts';
import { until } from '../../www/state/waiting.ts';

export const SMALL = { data: 'bars-and-stripes-3', hidden: 4, method: 'pcd', batch: 8, momentum: 0.5 };
export const smallLink = (extra) => `#/train?${new URLSearchParams({ ...SMALL, pace: 'max', ...extra })}`;

export class Tab {
  /** Set this to have storage refuse every write. */
  refusal;

  constructor({ entries = new Map(), notes = new Map(), cores = 4 } = {}) {
    Object.assign(this, { entries, notes, cores });
    onTestFinished(() => this.close());
  }

  /** Loads the page anew, as a reload does. The old page gets no chance to save. */
  async load(hash = this.hash) {
    this.close();
    const { signal } = (this.life = new AbortController());
    const storage = {
      keys: async () => [...this.entries.keys()],
      read: async (keys) => keys.map((key) => structuredClone(this.entries.get(key))),
      write: async (entries) => {
        if (signal.aborted) throw new Error('the tab has gone');
        if (this.refusal) throw new DOMException('refused', this.refusal);
        for (const [key, value] of entries) {
          if (value === undefined) this.entries.delete(key);
          else this.entries.set(key, structuredClone(value));
        }
      },
      tab: { getItem: (key) => this.notes.get(key) ?? null, setItem: (key, value) => this.notes.set(key, value) },
      hold() {},
      held: async () => [],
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

  notice(wanted) {
    return this.page.notices.shown.value.find(({ code }) => code === wanted);
  }

  get errors() {
    return this.page.notices.shown.value.filter(({ code }) => code === 'error').map(({ error }) => error.message);
  }

  async keptUpdates() {
    return (await this.page.store.list()).map(({ updates }) => updates);
  }

  async resume(record) {
    await this.page.resume(record);
    await this.settled();
  }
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
