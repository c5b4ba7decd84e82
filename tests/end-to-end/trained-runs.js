// Whatever the user does, every run that was trained can be had back.
import { expect, settled } from './fixtures.js';

/** Runs in the page. The Train screen's run as the user sees it, if it is at rest there. */
function runOnScreen() {
  const counter = document.querySelector('main > .run-controls:has(.timeline) [data-part=updates][aria-busy=false] b');
  const isPaused = document.querySelector('main [data-part=play]')?.matches('[aria-label=Play], [aria-label=开始]');
  const isWritten = document.documentElement.hasAttribute('data-settled');
  return (
    counter &&
    isPaused &&
    isWritten && { hash: location.hash, updates: Number(counter.textContent.replaceAll(',', '')) }
  );
}

/** What fixes a run's bits up to that update, as its link says it. A set that comes back may get a new name. */
function courseOf(hash, updates) {
  const params = new URLSearchParams(hash.split('?')[1]);
  const changes = (params.get('changes') ?? '').split(';').filter((change) => parseInt(change) < updates);
  const isSetting = ([name]) => !/^(view\..*|pace|until|changes|engine|lang|theme|present|hide)$/.test(name);
  return String([...[...params].filter(isSetting).sort(), ...changes]).replace(/ \(\d+\)/g, '');
}

export class TrainedRuns {
  /** The furthest update seen, by course. */
  seen = new Map();

  constructor(page) {
    this.page = page;
  }

  get count() {
    return this.seen.size;
  }

  async note() {
    const run = await this.page.evaluate(runOnScreen);
    if (!run?.updates) return;
    const course = courseOf(run.hash, run.updates);
    this.seen.set(course, Math.max(run.updates, this.seen.get(course) ?? 0));
  }

  /** In a new tab, opens every run under File, and finds each that was seen among them. */
  async checkAllComeBack() {
    await settled(this.page);
    const tab = await this.page.context().newPage();
    const missing = new Map(this.seen);
    const listed = async () => {
      await tab.goto('about:blank');
      await tab.goto('#/lessons');
      await tab.getByRole('button', { name: 'File', exact: true }).click();
      await settled(tab);
      for (const more of await tab.getByRole('button', { name: /^Show all/ }).all()) await more.click();
      // Sweeps are listed too, and are at no one update.
      return tab.locator('.kept-run .menu-item').filter({ hasText: /update \d/, hasNotText: 'on Compare' });
    };
    // Opening a run makes it the newest of its kind, so the oldest of each kind is always one that is still to open.
    for (const isTrained of [true, false]) {
      const ofKind = async () =>
        (await listed()).filter({ [isTrained ? 'hasNotText' : 'hasText']: /replayed|in a lesson/ });
      for (let left = await (await ofKind()).count(); left > 0 && missing.size > 0; left--) {
        const item = (await ofKind()).last();
        const furthest = Number(/update (?:[\d,]+ of )?([\d,]+)/.exec(await item.innerText())[1].replaceAll(',', ''));
        await item.click();
        await expect(tab).toHaveURL(/#\/train/);
        await settled(tab);
        for (const [course, updates] of missing) {
          if (updates <= furthest && courseOf(tab.url(), updates) === course) missing.delete(course);
        }
      }
    }
    await tab.close();
    expect([...missing], 'lost').toEqual([]);
  }
}
