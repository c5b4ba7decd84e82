// Opened models and checkpoints on the Compare screen, and the results of sweeps.
import { beforeAll, expect, test } from 'vitest';
import { evaluate } from '../../www/api/evaluate.ts';
import { createTrainer } from '../../www/api/trainer.ts';
import { Sweep } from '../../www/state/compare/sweep.ts';
import { comparedCurvesFile } from '../../www/state/keeping/exports.ts';
import { Tab } from './browser.js';
import { workersNamed } from './platform.js';

const DATA = 'bars-and-stripes-3';
const EPOCHS = [1, 2, 10];
const [models, runs, exact] = [[], [], []];

beforeAll(async () => {
  const trainer = await createTrainer({ data: DATA, hidden: 4, rate: 1 });
  for (const epoch of EPOCHS) {
    await trainer.train({ updates: 100 * epoch });
    models.push(await trainer.save());
    runs.push(await trainer.saveRun());
    exact.push((await evaluate(models.at(-1), { data: DATA })).logLikelihood.value);
  }
  trainer.close();
});

const file = (name, bytes) => ({ name, size: bytes.length, contents: new Blob([bytes]) });
const folder = () => EPOCHS.map((epoch, index) => file(`mine/rbm4_epoch${epoch}.safetensors`, models[index])).reverse();
const curveOf = (run) => run.measurements.likelihoods.value.map(({ update, training }) => [update, training.value]);
const closeTo = (places) => places.map((place, index) => [place, expect.closeTo(exact[index], 4)]);

async function comparing(files, link = '#/compare?data=xor&hidden=2') {
  const tab = await new Tab().load(link);
  await tab.page.opener.compare(files);
  await tab.settled();
  return tab;
}

test('a folder of checkpoints gives the curve of their likelihoods, also after a reload and as CSV', async () => {
  const others = [
    file('mine/log.txt', [1]),
    file('mine/._rbm1.safetensors', [1]),
    file('mine/best.safetensors', models[1]),
  ];
  const tab = await comparing([...folder(), ...others]);
  expect(tab.notice('checkpoints-left-out').names).toEqual(['mine/best.safetensors']);
  expect(tab.race.slot.runs.value.map(curveOf)).toEqual([closeTo(EPOCHS)]);
  await tab.load();
  expect(tab.race.slot.runs.value.map(curveOf)).toEqual([closeTo(EPOCHS)]);
  const [, csv] = await comparedCurvesFile(tab.race.slot.runs.value, tab.page.notices);
  expect(
    csv
      .trim()
      .split('\r\n')
      .map((line) => line.split(',')[2]),
  ).toEqual(['checkpoint', '1', '2', '10']);

  const reader = await new Tab().load(tab.hash);
  expect([reader.race.slot.runs.value, reader.page.opener.lacking.length]).toEqual([[], 3]);
  await reader.page.opener.compare(folder());
  await reader.settled();
  expect(reader.race.slot.runs.value.map(curveOf)).toEqual([closeTo(EPOCHS)]);
});

test('run files stand at their updates, whatever they are called', async () => {
  const tab = await comparing(runs.map((bytes, index) => file(`mine/${9 - index}.safetensors`, bytes)));
  expect(tab.race.slot.runs.value.map(curveOf)).toEqual([closeTo([100, 300, 1300])]);
});

test('opened models stand still beside runs that race', async () => {
  const link = `#/compare?data=${DATA}&hidden=2&runs=k=1;k=2&until=5`;
  const tab = await comparing([file('a.safetensors', models[0]), file('b.safetensors', runs[1])], link);
  tab.race.togglePlay();
  await tab.until(() => !tab.race.isPlaying.value);
  await tab.settled();
  const shown = tab.race.slot.runs.value;
  expect(shown.map((run) => run.progress.value.updates)).toEqual([5, 5, 0, 0]);
  expect(shown.slice(2).flatMap(curveOf)).toEqual(closeTo([0, 0]));
  await expect(tab.page.opener.compare([file('c.safetensors', models[2])])).rejects.toThrow('room for 4');
  expect(tab.race.slot.runs.value).toBe(shown);
});

test.each([
  ['a damaged file', () => [...folder(), file('mine/rbm4_epoch3.safetensors', models[0].slice(0, 60))], 'epoch3'],
  ['no order', () => ['a1', 'b1'].map((name, index) => file(`mine/${name}.safetensors`, models[index])), 'order'],
  ['too many', () => Array.from({ length: 101 }, (_, index) => file(`${index}.npz`, [0])), 'up to 100'],
])('checkpoints with %s are refused, and the race stays', async (_, files, cause) => {
  const tab = await new Tab().load('#/compare?data=xor&hidden=2');
  const before = tab.hash;
  await expect(tab.page.opener.compare(files())).rejects.toThrow(cause);
  expect(tab.hash).toBe(before);
});

test("a sweep's results outlive the tab, in one record that opens again", async () => {
  const tab = new Tab();
  const show = async (link) => {
    await tab.load('#/train?data=xor');
    const sweep = tab.page.workspace.get(Sweep);
    if (link) tab.page.workspace.link.open('sweep', { data: 'xor', vary: 'hidden=1,2', until: '20', ...link });
    else await tab.page.resume((await tab.page.store.list('sweep'))[0]);
    const trainers = workersNamed('training').length;
    sweep.runDuring(tab.life.signal);
    await tab.until(() => sweep.trials.value.flat().some(sweep.scoresOf));
    const isTraining = workersNamed('training').length > trainers;
    await tab.settled();
    return { isTraining, scores: sweep.trials.value.flat().map(sweep.scoresOf) };
  };
  expect((await show({ seeds: '1' })).isTraining).toBe(true);
  const { scores } = await show({ seeds: '2' });
  expect(await tab.page.store.list('sweep')).toMatchObject([{ trials: { length: 4 } }]);
  expect(await show()).toEqual({ isTraining: false, scores });
});
