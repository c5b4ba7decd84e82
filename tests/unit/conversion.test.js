// A model remembers how its data was read, in the API and in the page.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createTrainer, evaluate, features, readData, score } from '../../www/api/index.ts';
import { partsOf } from '../../www/engine/model-header.ts';
import { fromBytes } from '../../www/engine/import/own-file.ts';
import { chooseData } from '../../www/state/choose-data.ts';
import { smallLink, Tab } from './browser.js';

const saved = (name) => readFileSync(`tests/fixtures/saved/${name}`);
const [MODEL, RUN] = ['model', 'run'].map((kind) => saved(`${kind}-with-conversion.safetensors`));
/** The columns are in another order than in training, and the values reach only 3 of 5. */
const LATER = Buffer.from('f,e,d,c,b,a\n0,0,3,0,2,0\n1,1,1,1,1,2\n');
const ITS_BITS = [
  [1, 0, 0, 1, 1, 1],
  [0, 1, 1, 1, 1, 1],
];
const AS_THEY_ARE = { scale: '0..1', threshold: 0.5, invert: false, transpose: false };

test('every saved format reads a later file as its own data was read', async () => {
  const bits = await readData({ rows: ITS_BITS }, AS_THEY_ARE);
  const expected = await features(MODEL, { data: bits.name });
  for (const model of [MODEL, RUN, saved('model-with-conversion.npz')]) {
    for (const data of [await readData(LATER), await readData(LATER, { model })]) {
      expect(await features(model, { data: data.name })).toEqual(expected);
    }
  }
  const corrected = await readData(LATER, { invert: false });
  expect(await features(MODEL, { data: corrected.name })).not.toEqual(expected);
});

test('a model of own data is put to a built-in set only if one is named', async () => {
  const needsData = { problem: { code: 'needs-own-data' } };
  for (const call of [evaluate, features, score]) await expect(call(MODEL)).rejects.toMatchObject(needsData);
  for (const option of ['from', 'on'])
    await expect(createTrainer({ [option]: MODEL })).rejects.toMatchObject(needsData);

  const trainer = await createTrainer({ from: MODEL, data: 'parity-6' });
  await expect(evaluate(await trainer.save())).rejects.toThrow("the data's rows have 784");
  trainer.close();
});

test('a run file is measured on the data that it holds, also one from before conversions were kept', async () => {
  expect((await evaluate(RUN)).rows).toBe(8);
  expect((await score(saved('run-1.safetensors'))).freeEnergy).toHaveLength(36);
  const resumed = await createTrainer({ from: saved('run-1.safetensors') });
  await expect(evaluate(await resumed.save())).rejects.toMatchObject({ problem: { code: 'needs-own-data' } });
  resumed.close();
});

test('a resumed run hands its conversion on', async () => {
  const resumed = await createTrainer({ from: RUN });
  expect(Buffer.from(await resumed.save())).toEqual(MODEL);
  resumed.close();
});

test('too many classes are not called no labels', async () => {
  const rows = Array.from({ length: 257 }, (_, row) => `class ${row},${row % 2},1\n`);
  const { name: data } = await readData(Buffer.from(`label,a,b\n${rows.join('')}`));
  await expect(createTrainer({ data, labelUnits: true })).rejects.toThrow('over 256 different labels');
});

test('the page asks for the data of a model, and takes no stand-in', async () => {
  const tab = await new Tab().load(smallLink({ data: 'parity-6' }));
  await tab.page.opener.openModel(new File([MODEL], 'pets'));
  const { target } = tab.page.opener.dataRequest.value;
  expect([tab.run.beganFromModel, target.model.name]).toEqual([false, 'pets']);

  const name = await tab.read(fromBytes('later', LATER), { conversion: target.conversion });
  await target.use(name);
  expect([tab.run.beganFromModel, tab.run.dataName]).toEqual([true, name]);

  tab.page.opener.dataRequest.value = undefined;
  await tab.page.opener.openModel(new File([RUN], 'run'));
  await tab.page.opener.openModel(new File([MODEL], 'pets'));
  expect([tab.page.opener.dataRequest.value, tab.run.data.summary.rows, tab.updates]).toEqual([undefined, 8, 0]);
});

test('choosing data without labels turns label units off, and says so', async () => {
  const tab = await new Tab().load(smallLink());
  const { apply } = tab.session;
  await apply({
    data: await tab.read(fromBytes('table', Buffer.from('y,a,b\n0,1,0\n1,0,1\n'))),
    labelUnits: true,
    recognition: 0.5,
  });
  await chooseData(await tab.read(fromBytes('table', Buffer.from('y,a,b\n3,1,0\n4,0,1\n'))), apply, tab.page.notices);
  expect([tab.run.settings.value.labelUnits, tab.notice('label-units-off')]).toEqual([true, undefined]);
  await chooseData('xor', apply, tab.page.notices);
  expect(tab.run.settings.value).toMatchObject({ data: 'xor', labelUnits: false });
  expect([tab.notice('label-units-off'), tab.errors]).toEqual([{ code: 'label-units-off' }, []]);
});

test.each([false, true])('a kept run resumes with its conversion (shared storage: %s)', async (isShared) => {
  const tab = await new Tab({ isShared }).load(smallLink());
  const corrections = { shape: '3x2', transpose: true, threshold: 2 };
  await tab.session.apply({ data: await tab.read(fromBytes('later', LATER), { corrections }) });
  await tab.trainTo(3);
  const model = await tab.run.ask('model');
  expect(JSON.parse(partsOf(model).metadata.conversion)).toMatchObject({ transpose: true, threshold: 2 });

  await tab.load(smallLink());
  await tab.resume((await tab.kept())[0]);
  // The dialog reads the file again with no corrections, only the run's conversion.
  if (isShared) await tab.giveData(fromBytes('again', LATER));
  expect(await tab.run.ask('model')).toEqual(model);
});
