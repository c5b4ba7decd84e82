// The store: undo, two tabs, what cannot be read, a storage that other files can read, and backups.
import { expect, test } from 'vitest';
import { fromNumbers } from '../../www/engine/import/own-file.ts';
import { backUp } from '../../www/state/keeping/backup.ts';
import { runFile } from '../../www/state/keeping/exports.ts';
import { SMALL, smallLink, Tab, trained, trainedOn, uninterrupted, updatesOf } from './browser.js';

const lessonCalled = (title) => ({ rbm_lab_lesson: 1, title, steps: [{ screen: 'train' }] });

const ownFile = (first = [1, 0, 1, 0]) => fromNumbers([2, 2, 2], [first, [0, 1, 1, 0]]);
const reload = (tab) => tab.load(smallLink());

/** A lesson, a run on own data at update 5, and a run on built-in data at update 8. Gives the first run's model too. */
async function withWork(options) {
  const tab = await trainedOn(ownFile(), 5, options);
  const model = await tab.run.ask('model');
  await tab.session.apply({ data: SMALL.data });
  await tab.trainTo(8);
  tab.page.library.add(lessonCalled('Mine'));
  await tab.settled();
  return [await reload(tab), model];
}

async function backupOf(tab) {
  const [name, contents] = await backUp(tab.page);
  return new File([contents], name);
}

test('removals are undone one by one, last first, with their files and data', async () => {
  const [tab, model] = await withWork();
  const before = new Map(tab.entries);
  await tab.page.library.load();
  for (const record of await tab.kept()) await tab.page.keptRuns.remove(record);
  tab.page.library.remove(tab.page.library.lessons.value[0]);
  await tab.settled();
  expect(tab.entries.size).toBe(0);
  for (const back of [[], [5], [8, 5]]) {
    await tab.page.notices.undo();
    expect([await tab.lessonTitles(), await tab.keptUpdates()]).toEqual([['Mine'], back]);
  }
  expect([tab.entries, tab.notice('removed')]).toEqual([before, undefined]);
  await tab.resume((await tab.kept())[1]);
  expect(await tab.run.ask('model')).toEqual(model);
});

test('the same rows are stored once, however often they are read, and a run leaves no old files behind', async () => {
  const tab = await trainedOn(ownFile(), 5);
  await tab.trainTo(9);
  await tab.giveData(ownFile());
  await tab.session.apply({ seed: 2 });
  await tab.trainTo(3);
  expect(['record:', 'attachment:run-', 'attachment:data-'].map((start) => tab.count(start))).toEqual([2, 2, 1]);
});

test('what came with a set comes back with it', async () => {
  const tab = await trainedOn(ownFile(), 2);
  const { ownData } = tab.run;
  await reload(tab);
  await tab.resume(tab.notice('last-run').record);
  expect([tab.run.ownData, ownData.conversion]).toEqual([ownData, expect.stringContaining('threshold')]);
});

test('two tabs that take turns at one lesson end with two lessons and a notice', async () => {
  const first = await new Tab().load(smallLink());
  first.page.openLesson(first.page.library.add(lessonCalled('')));
  await first.settled();
  const second = await new Tab({ entries: first.entries }).load(smallLink());
  await second.page.library.load();
  second.page.openLesson(first.page.route.value.detail);
  for (const round of [1, 2, 3]) {
    for (const [letter, { page }] of Object.entries({ a: first, b: second })) {
      // Two keystrokes, the second before the first has been kept.
      for (const title of [letter, letter + round]) page.library.change(page.route.value.detail, lessonCalled(title));
      await Promise.all([first.settled(), second.settled()]);
    }
  }
  expect([await first.lessonTitles(), await second.lessonTitles()]).toEqual(Array(2).fill(['a3', 'b3']));
  expect([first.notice('two-tabs'), second.notice('two-tabs')?.kind]).toEqual([undefined, 'lesson']);
});

test('records that cannot be read hide no others, and keep their attachments', async () => {
  const [tab] = await withWork();
  const [key, own] = [...tab.entries].find(([, value]) => value.runs && value.attached.length > 0);
  const unreadable = [
    ['record:run:newer', { ...own, id: 'newer', format: 99 }],
    ['record:run:no-runs', { ...own, id: 'no-runs', runs: [] }],
    ['record:run:lost', null],
    ['record:lesson:own-1', { format: 3, kind: 'lesson', id: 'own-1', savedAt: 1, written: {} }],
    ['record:sweep:1', { format: 3, kind: 'sweep', id: '1', savedAt: 1 }],
  ];
  for (const entry of unreadable) tab.entries.set(...entry);
  await reload(tab);
  expect([await tab.keptUpdates(), await tab.lessonTitles()]).toEqual([[8, 5], ['Mine']]);
  expect(await tab.page.store.survey()).toEqual({ records: 8, unreadable: 5 });
  await tab.page.keptRuns.remove(own);
  expect([tab.entries.has(key), tab.count('attachment:'), tab.count('record:')]).toEqual([false, 3, 7]);
});

test('the browser is asked to keep storage only once the user has made something, and only once', async () => {
  const tab = await new Tab().load(smallLink({ at: 5 }));
  expect([await tab.keptUpdates(), tab.persistRequests, tab.page.store.isPersistent.value]).toEqual([[5], 0, false]);
  await tab.trainTo(6);
  await tab.trainTo(7);
  expect([tab.persistRequests, tab.page.store.isPersistent.value]).toEqual([1, true]);
  const author = await new Tab().load(smallLink());
  author.page.library.begin('New');
  expect(author.persistRequests).toBe(1);
});

test.each([
  [{ show: 'weights' }, false, 2],
  [{}, true, 2],
  [{ show: 'weights' }, true, 1],
])('with %j and framed: %s, storage ends with %i runs', async (link, isFramed, runs) => {
  const { entries } = await trained(3);
  const tab = await trained(5, { seed: 2, ...link }, { entries, isFramed });
  expect([tab.count('record:'), (await tab.kept()).length]).toEqual([runs, runs]);
});

test('a shared storage gets the run but not its data, which is asked for again and must be the same', async () => {
  const [tab, model] = await withWork({ isShared: true });
  expect(tab.count('attachment:data-')).toBe(0);
  await tab.resume((await tab.kept())[1]);
  expect([tab.run, tab.page.opener.lacking]).toEqual([undefined, [expect.stringMatching(/^own:rows~/)]]);
  await expect(tab.giveData(ownFile([1, 1, 1, 0]))).rejects.toThrow('not the rows of "rows"');
  await tab.giveData(ownFile());
  expect(await tab.run.ask('model')).toEqual(model);
  await tab.trainTo(6);
  expect([tab.page.opener.lacking, await tab.keptUpdates()]).toEqual([[], [6, 8]]);
  expect(tab.count('attachment:data-')).toBe(0);
});

test('a shared storage needs no file for data that is still in memory, in a run file, or drawn', async () => {
  const tab = await trainedOn(ownFile(), 2, { isShared: true });
  const [name, bytes] = await runFile(tab.run, tab.page.notices);
  await tab.trainTo(5);
  await tab.session.apply({ data: 'drawn-2x2-9-6' });
  await tab.trainTo(3);
  await tab.resume(tab.notice('replaced-run').record);
  expect(tab.updates).toBe(5);
  await backupOf(tab);
  expect(tab.notice('backup-lacks-data')).toBeUndefined();
  await reload(tab);
  const [drawn, own] = (await tab.kept()).sort((a, b) => updatesOf(a) - updatesOf(b));
  await tab.resume(drawn);
  expect(tab.updates).toBe(3);
  await tab.resume(own);
  await tab.page.opener.openModel(new File([bytes], name));
  await tab.settled();
  expect(tab.updates).toBe(5);
});

test('a backup brings everything to another browser, and restoring it again adds nothing', async () => {
  const [tab, model] = await withWork();
  tab.entries.set('record:sweep:1', { format: 4, kind: 'sweep', id: '1', savedAt: 1 });
  const other = await new Tab().load(smallLink());
  for (const [added, known] of [
    [4, 0],
    [0, 4],
  ]) {
    await other.page.opener.restore(await backupOf(tab));
    expect(other.notice('restored')).toMatchObject({ added, known, refused: 0 });
    expect(other.entries).toEqual(tab.entries);
  }
  expect(other.page.library.lessons.value).toHaveLength(1);
  await other.resume((await other.kept())[1]);
  expect(await other.run.ask('model')).toEqual(model);
});

test('restoring keeps what has changed since, beside what the backup has', async () => {
  const [tab] = await withWork();
  const backup = await backupOf(tab);
  await tab.resume((await tab.kept())[0]);
  await tab.trainTo(20);
  await tab.page.library.load();
  tab.page.library.change(tab.page.library.lessons.value[0].name, lessonCalled('Changed'));
  await tab.page.opener.restore(backup);
  await tab.page.opener.restore(backup);
  await tab.trainTo(21);
  expect([await tab.keptUpdates(), await tab.lessonTitles()]).toEqual([
    [21, 8, 5],
    ['Changed', 'Mine'],
  ]);
  await tab.resume((await tab.kept())[1]);
  expect(await tab.run.ask('model')).toEqual(await uninterrupted(SMALL, [{}, 8]));
});

test('a backup that is restored into a shared storage leaves no data there, and gives it when it is asked for', async () => {
  const [tab, model] = await withWork();
  const backup = await backupOf(tab);
  const disk = await new Tab({ isShared: true }).load(smallLink());
  await disk.page.opener.restore(backup);
  await disk.page.keptRuns.remove((await disk.kept())[1]);
  await disk.page.notices.undo();
  await reload(disk);
  await backupOf(disk);
  expect(disk.notice('backup-lacks-data').records).toBe(1);
  await disk.resume((await disk.kept())[1]);
  await disk.page.opener.restore(backup);
  await disk.settled();
  expect([await disk.run.ask('model'), disk.count('attachment:data-')]).toEqual([model, 0]);
});

test('what a full storage has refused is in the backup, and a restore that it refuses says so', async () => {
  const [tab, other] = [await new Tab().load(smallLink()), await new Tab().load(smallLink())];
  tab.refusal = other.refusal = 'QuotaExceededError';
  await tab.trainTo(4);
  await other.page.opener.restore(await backupOf(tab));
  expect(other.notice('restored').refused).toBe(1);
  await other.resume((await other.kept())[0]);
  expect(await other.run.ask('model')).toEqual(await uninterrupted(SMALL, [{}, 4]));
});

test('a backup that is foreign, newer, cut short or changed is refused with its cause, and adds nothing', async () => {
  const [tab] = await withWork();
  const whole = Buffer.from(await (await backupOf(tab)).arrayBuffer());
  const edited = (from, to) => Buffer.from(whole.toString('latin1').replace(from, to), 'latin1');
  const other = await new Tab().load(smallLink());
  for (const [bytes, cause] of [
    [Buffer.of(), 'is not a backup'],
    [(await runFile(tab.run, tab.page.notices))[1], 'is not a backup'],
    [edited('backup":"1"', 'backup":"2"'), 'newer rbm-lab'],
    [whole.subarray(0, 100), 'cut short'],
    [whole.subarray(0, -1), 'cut short'],
    [edited('Mine', 'Mime'), 'damaged'],
    [edited('"sha256"', '"sha256:'), 'damaged'],
    [edited('"data-', '"dato-'), 'damaged'],
    [edited(/"data-(?=\w+":)/, '"dato-'), 'damaged'],
    [whole.with(-1, whole.at(-1) ^ 1), 'damaged'],
  ]) {
    await expect(other.page.opener.restore(new File([bytes], 'b'))).rejects.toThrow(cause);
    expect(other.entries.size).toBe(0);
  }
});
