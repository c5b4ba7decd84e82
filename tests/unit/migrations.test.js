// Whatever a release has stored opens whole.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Data } from '#engine';
import { SCREENS } from '../../scripts/lessons.ts';
import { partsOf } from '../../www/engine/model-header.ts';
import { readLesson } from '../../www/state/lessons/reading.ts';
import { withoutConversion } from '../fingerprint/without-conversion.js';
import { smallLink, storageOf, Tab, updatesOf } from './browser.js';

const tabWith = (fixture, traits) => new Tab({ ...storageOf(fixture), ...traits }).load(smallLink());
const oldKeysOf = (tab) => [...tab.entries.keys()].filter((key) => !/^(record|attachment):/.test(key));

/** Of the file as those releases wrote it. A model of own data now has one more entry, which says that it is one. */
async function hashOfModel(run) {
  const model = await run.ask('model');
  expect(partsOf(model).metadata.conversion).toBe(run.ownData && '{}');
  return createHash('sha256').update(withoutConversion(model)).digest('hex');
}

test.each([false, true])(
  'browser storage 1 opens whole and trains on in its records (shared: %s)',
  async (isShared) => {
    const tab = await tabWith('browser-storage-1.json', { isShared });
    expect(updatesOf(tab.notice('last-run').record)).toBe(12);
    // The models as the release that wrote the fixture saved them.
    const hashes = {
      12: '21fa4c2d2c52ea1186eae452e72f81d42b37330518e0946275093e4594e007fc',
      3: '17291b455955bdd149cf9829e9822b9c22834e08bf74dc773683a9267968d862',
    };
    for (const record of await tab.kept()) {
      await tab.resume(record);
      expect(await hashOfModel(tab.run)).toBe(hashes[updatesOf(record)]);
      expect(tab.run.measurements.points.value[0].update).toBe(0);
      await tab.trainTo(updatesOf(record) + 1);
    }
    expect(await tab.keptUpdates()).toEqual([4, 13]);
    expect([tab.count('attachment:data-'), oldKeysOf(tab)]).toEqual([1, []]);
  },
);

/** The later fixtures were made from that of format 2, so all have the same work in them. */
async function expectAllOfFormat2(tab) {
  const [race, stack, named] = await tab.kept();

  await tab.resume(named);
  expect(await hashOfModel(tab.run)).toBe('b138b5827fd53b3e5932cde37e91b36a059c684f12600b551f93a45eb57b07dd');
  expect(Data.unpack(tab.run.data.training).forNewLayer(undefined, true).summary().classes).toEqual(['bar', 'stripe']);
  await tab.trainTo(4);

  await tab.resume(stack);
  expect(await hashOfModel(tab.run)).toBe('76609fee3d322f025bb6aa655fdba71cb44e4aa6c640df2b16f9487977e4ba2d');
  await tab.trainTo(7);

  await tab.resume(race);
  const reached = tab.race.slot.runs.value.map((run) => [run.settings.value.k, run.progress.value.updates]);
  expect(reached.join(' ')).toBe('1,20 3,20');

  await tab.page.library.load();
  expect(readLesson(tab.page.library.find('own-1798547071267-984421').written, SCREENS).steps[0].screen).toBe(
    'compare',
  );
  expect([tab.errors, (await tab.keptUpdates()).toSorted((a, b) => a - b)]).toEqual([[], [4, 7, 20]]);
}

test.each([2, 3])('browser storage %i opens whole: named classes, a stack, a race and a lesson', async (format) => {
  const tab = await tabWith(`browser-storage-${format}.json`);
  await expectAllOfFormat2(tab);
  expect(oldKeysOf(tab)).toEqual([]);
});

test('a backup of format 1 opens whole', async () => {
  const tab = await new Tab().load(smallLink());
  await tab.page.opener.restore(new File([readFileSync('tests/fixtures/saved/backup-1.rbm-backup')], 'backup'));
  await expectAllOfFormat2(tab);
});

test('a storage that is too full to be migrated still opens whole, and is left as it was', async () => {
  const tab = new Tab(storageOf('browser-storage-2.json'));
  tab.refusal = 'QuotaExceededError';
  await expectAllOfFormat2(await tab.load(smallLink()));
  expect(tab.entries).toEqual(storageOf('browser-storage-2.json').entries);
});

test('an old record that cannot be read stays, with the set that it shares, and hides no other', async () => {
  const { entries } = storageOf('browser-storage-2.json');
  const set = 'rbm-lab-1798547065103-351367';
  entries.set('label:bad', { id: 'bad', savedAt: 5, updates: 1, plans: [{ settings: { k: -1 } }], dataIds: [set] });
  entries.set('lesson:own-bad', { name: 'own-bad', savedAt: 5, written: {} });
  const tab = await new Tab({ entries }).load(smallLink());
  await expectAllOfFormat2(tab);
  expect(oldKeysOf(tab)).toEqual([`data:${set}`, 'label:bad', 'lesson:own-bad']);
  expect(await tab.page.store.survey()).toEqual({ records: 6, unreadable: 2 });
});

test('what a tab of the last release writes after the migration is taken in beside it', async () => {
  const tab = await tabWith('browser-storage-2.json');
  const name = 'own-1798547071267-984421';
  tab.entries.set(`lesson:${name}`, {
    name,
    savedAt: 1798547079999,
    written: { rbm_lab_lesson: 1, title: 'Later', steps: [{ screen: 'train', run: null }] },
  });
  await tab.load();
  expect(await tab.lessonTitles()).toEqual(['Later', 'My lesson']);
});
