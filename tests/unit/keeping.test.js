// Every run has its own record, nothing replaces work without keeping it, and there is a way back.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fromNumbers } from '../../www/engine/import/own-file.ts';
import { MATCHES, readRuns, sharedBy } from '../../www/state/compare/lineup.ts';
import { runFile } from '../../www/state/keeping/exports.ts';
import { setUpStep } from '../../www/state/lessons/step.ts';
import { Session } from '../../www/state/session.ts';
import { SMALL, smallLink, Tab, trained, trainedOn, uninterrupted, updatesOf } from './browser.js';
import { workersNamed } from './platform.js';

test("a lesson's run leaves the user's run and its record alone", async () => {
  const tab = await trained(30);
  const step = new AbortController();
  const lesson = setUpStep({ screen: 'train', link: 'data=shifter-4&hidden=3&seed={seed}' }, 5, tab.page, step.signal);
  lesson.get(Session).step();
  await tab.settled();
  expect(lesson.get(Session).run.value.progress.value.updates).toBe(1);
  step.abort();
  await tab.settled();
  expect(tab.updates).toBe(30);
  expect(tab.hash).not.toContain('shifter');
  await tab.load();
  expect(updatesOf(tab.notice('last-run').record)).toBe(30);
  expect((await tab.kept()).map(({ origin }) => origin)).toEqual(['lesson', undefined]);
});

test('reloads replay the link, and never displace the run that was trained', async () => {
  const tab = await trained(24);
  await tab.session.apply({ rate: 0.5 });
  await tab.trainTo(83);
  for (let reloads = 0; reloads < 7; reloads++) {
    await tab.load();
    expect(tab.updates).toBe(24);
    expect(updatesOf(tab.notice('last-run').record)).toBe(83);
  }
  await tab.resume(tab.notice('last-run').record);
  expect(await tab.run.ask('model')).toEqual(await uninterrupted(SMALL, [{}, 24], [{ rate: 0.5 }, 83]));
  await tab.trainTo(90);
  expect(await tab.keptUpdates()).toEqual([90]);
});

test("someone else's link is kept too, but is not offered before the user's own run", async () => {
  const tab = await trained(20);
  await tab.load(smallLink({ seed: 9, at: 50 }));
  await tab.load();
  expect(updatesOf(tab.notice('last-run').record)).toBe(20);
  expect(await tab.keptUpdates()).toEqual([50, 20]);
});

test('an offer that was turned down is not made again, and the run stays', async () => {
  const tab = await trained(20);
  await tab.load();
  tab.page.notices.dismiss(tab.notice('last-run'));
  await expect.poll(async () => (await tab.kept())[0].answered).toBe(true);
  await tab.load();
  expect(tab.notice('last-run')).toBeUndefined();
  expect(await tab.keptUpdates()).toEqual([20]);
});

const REPLACEMENTS = {
  Reset: (tab) => tab.session.reset(),
  'a new seed': (tab) => tab.session.apply({ seed: 2 }),
  'a recipe': (tab) => tab.session.followRecipe('bars'),
  'a link': (tab) => tab.open(smallLink({ hidden: 2 })),
  'a file': (tab) =>
    tab.page.opener.openModel(new File([readFileSync('tests/fixtures/saved/run-1.safetensors')], 'run')),
};

test.each(Object.keys(REPLACEMENTS))('%s, while a run plays, keeps it and offers the way back', async (name) => {
  const tab = await new Tab().load(smallLink({ pace: 300 }));
  tab.session.togglePlay();
  await tab.until(() => tab.updates > 10);
  const [old, seen] = [tab.run, tab.updates];
  await REPLACEMENTS[name](tab);
  await tab.until(() => tab.run !== old);
  await tab.resume(tab.notice('replaced-run').record);
  expect(tab.updates).toBeGreaterThanOrEqual(seen);
  expect(await tab.run.ask('model')).toEqual(await uninterrupted(SMALL, [{}, tab.updates]));
  expect(tab.run.measurements.gaps.value).toEqual([]);
  expect(old.lifetime.aborted).toBe(true);
});

test('opening an earlier run keeps the present one, and going to and fro makes no copies', async () => {
  const tab = await trained(10);
  await tab.session.apply({ seed: 2 });
  await tab.trainTo(20);
  for (const wanted of [10, 20, 10]) {
    await tab.resume((await tab.kept()).find((record) => updatesOf(record) === wanted));
    expect(tab.updates).toBe(wanted);
  }
  expect((await tab.keptUpdates()).sort()).toEqual([10, 20]);
});

test('a branch keeps the future that it replaces', async () => {
  const tab = await trained(60);
  await tab.run.seek(10);
  await tab.session.apply({ rate: 1 });
  await tab.trainTo(15);
  await tab.resume(tab.notice('replaced-run').record);
  expect(await tab.run.ask('model')).toEqual(await uninterrupted(SMALL, [{}, 60]));
  await tab.resume(tab.notice('replaced-run').record);
  expect(await tab.run.ask('model')).toEqual(await uninterrupted(SMALL, [{}, 10], [{ rate: 1 }, 15]));
});

test('two tabs that resume one run each keep what they add', async () => {
  const first = await trained(10);
  const second = await new Tab({ entries: first.entries }).load(smallLink());
  await second.resume(second.notice('last-run').record);
  await second.trainTo(30);
  await first.trainTo(20);
  expect(await first.keptUpdates()).toEqual([20, 30]);
  expect(first.notice('two-tabs').kind).toBe('run');
  await second.trainTo(31);
  await first.trainTo(21);
  expect(await first.keptUpdates()).toEqual([21, 31]);
});

test('when files take too much room the oldest go, and their runs come back by replay', async () => {
  const tab = await trained(12);
  await tab.session.apply({ k: 2 });
  await tab.trainTo(20);
  tab.page.keptRuns.mostFileBytes = 1;
  await tab.session.apply({ seed: 2 });
  await tab.settled();
  await tab.trainTo(5);
  const [, oldest] = await tab.kept();
  expect([oldest.bytes, tab.count('attachment:')]).toEqual([0, 1]);
  await tab.resume(oldest);
  expect(await tab.run.ask('model')).toEqual(await uninterrupted(SMALL, [{}, 12], [{ k: 2 }, 20]));
});

test('runs on own data keep their files, and share one copy of the set until the last is forgotten', async () => {
  const rows = [
    [1, 0, 1, 0],
    [0, 1, 1, 0],
  ];
  const tab = await trainedOn(fromNumbers([2, 2, 2], rows), 5);
  const data = tab.run.dataName;
  tab.page.keptRuns.mostFileBytes = 1;
  await tab.session.apply({ seed: 2 });
  await tab.trainTo(6);
  await tab.resume(tab.notice('replaced-run').record);
  expect([tab.run.dataName, tab.page.shelf.setNames]).toEqual([data, [data]]);
  expect([tab.count('attachment:run-'), tab.count('attachment:data-')]).toEqual([2, 1]);
  await tab.load(smallLink());
  for (const left of [1, 0]) {
    await tab.page.keptRuns.remove((await tab.kept())[0]);
    expect([tab.count('attachment:run-'), tab.count('attachment:data-')]).toEqual([left, left]);
  }
});

test('when storage is full there is still a way back, and the notice goes once there is room', async () => {
  const tab = await new Tab().load(smallLink());
  tab.refusal = 'QuotaExceededError';
  await tab.trainTo(10);
  expect(tab.notice('storage').trouble).toBe('full');
  await tab.session.apply({ seed: 2 });
  await tab.resume(tab.notice('replaced-run').record);
  expect(tab.updates).toBe(10);
  tab.refusal = undefined;
  await tab.trainTo(11);
  expect(tab.notice('storage')).toBeUndefined();
  expect(await tab.keptUpdates()).toEqual([11]);
});

test('a run whose worker has died is kept as far as it got', async () => {
  const tab = await trained(10);
  tab.session.params.pace.value = '300';
  tab.session.togglePlay();
  await tab.until(() => tab.updates > 20);
  workersNamed('training').at(-1).kill();
  await tab.settled();
  const reached = tab.updates;
  tab.session.reset();
  await tab.settled();
  await tab.resume(tab.notice('replaced-run').record);
  expect(await tab.run.ask('model')).toEqual(await uninterrupted(SMALL, [{}, reached]));
});

test('a dead trainer comes back on its own branch, though its last file is of another', async () => {
  const tab = await new Tab().load(smallLink({ changes: '29:k=3', at: 30 }));
  const oldFile = await tab.run.file();
  await tab.run.seek(28);
  await tab.session.apply({ rate: 0.5 });
  await tab.trainTo(31);
  workersNamed('training').at(-1).kill();
  tab.run.latestFile = oldFile;
  await tab.page.recovery.recover();
  await tab.settled();
  expect(await tab.run.ask('model')).toEqual(await uninterrupted(SMALL, [{}, 28], [{ rate: 0.5 }, 31]));
});

test('the set-up that is chosen already leaves a race alone, and any other keeps it', async () => {
  const tab = await new Tab().load(`#/compare?data=bars-and-stripes-3&hidden=4&until=12&runs=${MATCHES.rates}`);
  const match = (name) => tab.race.setUp(readRuns(MATCHES[name], sharedBy(tab.race.lineup.value)));
  const models = () => Promise.all(tab.race.slot.runs.value.map((run) => run.ask('model')));
  tab.race.togglePlay();
  await tab.settled();
  const finished = await models();
  await match('rates');
  expect(await models()).toEqual(finished);
  await match('tempering');
  expect(await models()).not.toEqual(finished);
  await tab.load();
  await tab.resume(tab.notice('last-run').record);
  expect(await models()).toEqual(finished);
  expect(tab.hash).toContain('rate=0.01');
});

test('a saved run that is opened outlasts a reload, is shared as a replay, and is not offered in place of trained work', async () => {
  const tab = await trained(10);
  const [, bytes] = await runFile(tab.run, tab.page.notices);
  await tab.page.opener.openModel(new File([bytes], 'run'));
  await tab.settled();
  await tab.load();
  expect([tab.updates, (await tab.kept()).map(({ origin }) => origin).sort()]).toEqual([10, ['opened', undefined]]);
  expect([tab.notice('last-run').record.origin, tab.page.leftOutOfLink]).toEqual([undefined, []]);
  const reader = await new Tab().load(tab.page.hashToShare(true));
  expect(await reader.run.ask('model')).toEqual(await tab.run.ask('model'));
});

test('a setting that is typed while a dead trainer comes back is not lost', async () => {
  const tab = await trained(5);
  workersNamed('training').at(-1).kill();
  await Promise.all([tab.page.recovery.recover(), tab.session.apply({ k: 3 })]);
  await tab.settled();
  await tab.trainTo(7);
  expect(await tab.run.ask('model')).toEqual(await uninterrupted(SMALL, [{}, 5], [{ k: 3 }, 7]));
});
