import { effect } from '@preact/signals';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sleep } from '../../www/engine/pace.ts';
import { curvesFile, runFile } from '../../www/state/keeping/exports.ts';
import { smallLink, Tab } from './browser.js';
import { workers, workersNamed } from './platform.js';

/** Too large for exact likelihoods, and still quick. */
const ESTIMATED = { data: 'bars-and-stripes-5', hidden: 21 };
const COPIES_UP_TO_100 = [0, 1, 2, 3, 4, 6, 8, 11, 14, 18, 23, 29, 37, 47, 59, 74, 93];
const updatesOf = (points) => points.value.map(({ update }) => update);

/** A run at update 100, of which only update 0 has been measured. `release` lets measuring go on. */
async function lagging() {
  const tab = await new Tab({ cores: 1 }).load(smallLink());
  let release;
  const blocked = new Promise((resolve) => (release = resolve));
  onTestFinished(() => release());
  void tab.page.scheduler.run(
    () => 'present',
    () => blocked,
  );
  await tab.run.play('max', { updates: 100 });
  expect(updatesOf(tab.run.measurements.points)).toEqual([0]);
  return { tab, release };
}

test('on a pause the present is measured first, and then all of the past', async () => {
  const { tab, release } = await lagging();
  const { points } = tab.run.measurements;
  release();
  await tab.until(() => points.value.length > 1);
  expect(updatesOf(points)).toEqual([0, 100]);
  await tab.settled();
  expect(updatesOf(points)).toEqual([...COPIES_UP_TO_100, 100]);
});

test('saving and exporting wait for the points that lag', async () => {
  const { tab, release } = await lagging();
  const saving = Promise.all([runFile, curvesFile].map((save) => save(tab.run, tab.page.notices)));
  expect(tab.notice('measuring-first')).toBeDefined();
  release();
  const [[, file], [, curves]] = await saving;
  expect(curves.trim().split('\n').slice(1).map(parseFloat)).toEqual([...COPIES_UP_TO_100, 100]);
  await tab.page.opener.openModel(new File([file], 'run'));
  expect(updatesOf(tab.run.measurements.points)).toEqual([...COPIES_UP_TO_100, 100]);
  expect(tab.notice('measuring-first')).toBeUndefined();
});

test('points that a reload has cost are known as gaps', async () => {
  const { tab } = await lagging();
  await expect.poll(() => tab.keptUpdates()).toEqual([100]);
  await tab.load();
  await tab.resume(tab.notice('last-run').record);
  expect(tab.run.measurements.gaps.value).toEqual(COPIES_UP_TO_100.slice(1));
});

test('rewinding and replaying add no seconds', async () => {
  const tab = await new Tab().load(smallLink());
  await tab.trainTo(2000);
  const { seconds } = tab.run.progress.value;
  await tab.run.seek(1000);
  expect(tab.run.progress.value.seconds).toBeLessThan(seconds);
  await tab.run.seek(2000);
  expect(tab.run.progress.value.seconds).toBeCloseTo(seconds, 9);
});

test('a resumed run previews its next update, and stays where it is', async () => {
  const tab = await new Tab().load(smallLink());
  await tab.trainTo(10);
  await tab.load();
  await tab.resume(tab.notice('last-run').record);
  const preview = await tab.run.updateToShow(await tab.run.ask('snapshot', 0), 0);
  expect((await tab.run.ask('progress')).updates).toBe(10);
  await tab.run.step();
  expect(preview).toEqual({ ...(await tab.run.ask('snapshot', 0)), isNext: true });
});

test('a paused run asks its workers nothing, and a replaced one has none left', async () => {
  const tab = await new Tab().load(smallLink(ESTIMATED));
  tab.run.measurements.scoring.watch();
  await tab.trainTo(10);
  expect(tab.run.measurements.presentLikelihood.value).toMatchObject({ update: 10, logZ: { kind: 'estimate' } });
  const calls = () => [...workers].flatMap((worker) => worker.calls).length;
  const before = calls();
  await sleep(500);
  expect(calls()).toBe(before);
  const old = ['training', 'measuring'].map((name) => workersNamed(name).at(-1));
  tab.session.reset();
  await tab.settled();
  expect(old.filter((worker) => workers.has(worker))).toEqual([]);
});

test('a race of four is scored at the same updates, on no more cores than there are', async () => {
  const tab = await new Tab({ cores: 2 }).load(
    `#/compare?${new URLSearchParams(ESTIMATED)}&until=12&runs=k=1;k=2;k=3;k=4`,
  );
  const { scheduler } = tab.page;
  const run = scheduler.run.bind(scheduler);
  let [atOnce, most] = [0, 0];
  const counted = (work) => () => {
    most = Math.max(most, ++atOnce);
    return work().finally(() => atOnce--);
  };
  vi.spyOn(scheduler, 'run').mockImplementation((priority, work) => run(priority, counted(work)));
  const runs = tab.race.slot.runs.value;
  for (const { measurements } of runs) measurements.scoring.watch();
  await tab.settled();
  tab.race.togglePlay();
  await tab.settled();
  const [first, ...others] = runs.map(({ measurements }) => updatesOf(measurements.likelihoods));
  expect(first.at(-1)).toBe(12);
  expect(others).toEqual([first, first, first]);
  expect([most, workersNamed('slow-measuring')]).toEqual([2, []]);
});

test('a paused race shows a first estimate of every run, and then settles each', async () => {
  const tab = await new Tab({ cores: 2 }).load(`#/compare?${new URLSearchParams(ESTIMATED)}&until=12&runs=k=1;k=2`);
  const scorings = tab.race.slot.runs.value.map(({ measurements }) => measurements.scoring);
  tab.race.togglePlay();
  await tab.settled();
  const seen = [];
  effect(() => void seen.push(scorings.map((scoring) => scoring.at(12)?.annealing.status)));
  for (const scoring of scorings) scoring.watch();
  await tab.settled();
  for (const run of [0, 1])
    expect([...new Set(seen.map((statuses) => statuses[run]))]).toEqual([undefined, 'unfinished', 'settled']);
});

test('an estimate that was left unfinished is refined when the run comes back to it', async () => {
  const tab = await new Tab().load(smallLink(ESTIMATED));
  const { scoring } = tab.run.measurements;
  await tab.trainTo(10);
  const stop = scoring.watch();
  const stopLooking = effect(() => void (scoring.at(10) && stop()));
  await tab.settled();
  stopLooking();
  const rough = scoring.at(10);
  scoring.watch();
  await tab.settled();
  expect([rough, scoring.at(10)].map(({ annealing }) => annealing.status)).toEqual(['unfinished', 'settled']);
});
