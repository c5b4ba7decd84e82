// What the user brings stays with what they see: through a reload, a link, an embed and a lesson.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SCREENS } from '../../scripts/lessons.ts';
import { fromBytes } from '../../www/engine/import/own-file.ts';
import { namesIn, titleOf } from '../../www/engine/link/attachment-names.ts';
import { Playground } from '../../www/features/try-it/playground.ts';
import { modelFile, runFile } from '../../www/state/keeping/exports.ts';
import { writeLessonFile } from '../../www/state/lessons/lesson-file.ts';
import { setUpStep } from '../../www/state/lessons/step.ts';
import { Session } from '../../www/state/session.ts';
import { smallLink, Tab, trained, trainedOn } from './browser.js';

const table = (name, ...rows) => fromBytes(name, Buffer.from(['a,b,c,d,e,f', ...rows, ''].join('\n')));
const PETS = table('pets, 1=a.csv', '1,1,0,0,1,0', '0,1,1,0,0,1', '1,0,0,1,1,1');
const MORE_PETS = table('more.csv', '1,1,1,0,1,0', '0,0,1,0,0,1', '1,0,0,1,0,1');
const NARROW = fromBytes('narrow.csv', Buffer.from('a,b,c\n1,0,1\n0,1,1\n'));
const saved = (name) => new File([readFileSync(`tests/fixtures/saved/${name}`)], name);

const modelOf = (tab) => tab.run.ask('model');
const weightsOf = (run) => run.ask('parameters');
const lackedBy = (tab) => tab.page.opener.lacking.map(titleOf);

async function open(tab, file) {
  await tab.page.opener.openModel(file);
  await tab.settled();
  return tab;
}

/** A tab with an opened model of the user's own data, and that model's file. */
async function teacher(options) {
  const file = new File([(await modelFile((await trainedOn(PETS, 20)).run))[1]], 'pets.safetensors');
  return [await open(await trainedOn(PETS, 1, options), file), file];
}

test('an opened model and its data outlast reloads, in one record that is not offered as a run', async () => {
  const [, file] = await teacher();
  const tab = await new Tab().load(smallLink());
  await open(tab, file);
  await tab.giveData(PETS);
  const model = await modelOf(tab);
  expect(model).toEqual(new Uint8Array(await file.arrayBuffer()));
  for (let reloads = 0; reloads < 2; reloads++) {
    await tab.load();
    expect([await modelOf(tab), tab.page.notices.shown.value, await tab.keptUpdates()]).toEqual([model, [], [0]]);
  }
});

test.each([
  ['a model', async (tab) => tab],
  ['a model that has trained on', async (tab) => (await tab.trainTo(7), tab)],
  ['a run that began from a model', (tab) => open(tab, saved('run-1.safetensors'))],
  ['a run with frozen layers', (tab) => open(tab, saved('run-2.safetensors'))],
  ['a new layer on a model', async (tab) => (await tab.session.addLayer(), await tab.trainTo(3), tab)],
])('the link to %s gives the same bits here, and nothing elsewhere until its files are given', async (_, act) => {
  const tab = await act((await teacher())[0]);
  const [link, model, names] = [tab.page.hashToShare(true), await modelOf(tab), tab.page.leftOutOfLink];
  const withData = await runFile(tab.run, tab.page.notices);
  const file = tab.page.shelf.find(names.find((name) => !name.startsWith('own:'))).model.bytes;
  expect(await modelOf(await tab.load(link))).toEqual(model);

  const reader = await new Tab().load(link);
  expect([reader.run, reader.page.opener.lacking.sort(), reader.errors]).toEqual([undefined, names.sort(), []]);
  await expect(open(reader, saved('model-1.safetensors'))).rejects.toThrow('is another model');
  await open(reader, new File([file], 'renamed'));
  if (!reader.run) await open(reader, new File([withData[1]], 'run'));
  expect([await modelOf(reader), reader.page.hashToShare(true).length]).toEqual([model, link.length]);
});

test('a run file that a link names opens where it was saved after a reload', async () => {
  const tab = await open(await new Tab().load(smallLink()), saved('run-1.safetensors'));
  const model = await modelOf(tab);
  expect([await modelOf(await tab.load()), tab.updates]).toEqual([model, 5]);
});

test('a link that lacks its files puts the present run away, and a framed panel does not look in storage', async () => {
  const [author] = await teacher();
  const reader = await trained(9);
  reader.open(author.hash);
  await reader.settled();
  expect([reader.run, lackedBy(reader)]).toEqual([undefined, [PETS.name, 'pets.safetensors']]);
  await expect(reader.giveData(MORE_PETS)).rejects.toThrow('not the rows');
  expect(reader.page.shelf.setNames).toEqual([]);
  await reader.resume(reader.notice('replaced-run').record);
  expect([reader.updates, lackedBy(reader)]).toEqual([9, []]);

  const embed = author.page.hashToShare(true, ['weights']);
  const panel = await new Tab({ entries: author.entries, isFramed: true }).load(embed);
  expect([panel.run, lackedBy(panel).length]).toEqual([undefined, 2]);
});

test('a released link, which has only a title, takes the data that it is given', async () => {
  const tab = await new Tab().load('#/train?data=own:mine.csv&hidden=4&method=pcd&batch=8&momentum=0.5&at=5');
  expect([tab.run, lackedBy(tab)]).toEqual([undefined, ['mine.csv']]);
  await tab.giveData(PETS);
  expect(await modelOf(tab)).toEqual(await modelOf(await trainedOn(PETS, 5)));
  expect(tab.hash).toMatch(/data=own:mine.csv~[\da-f]{16}/);
});

test('dropped data goes to the opened model if it fits, and otherwise a notice leads back to the model', async () => {
  const [tab] = await teacher();
  const weights = await weightsOf(tab.run);
  await tab.giveData(MORE_PETS);
  expect([titleOf(tab.run.dataName), await weightsOf(tab.run)]).toEqual(['more.csv', weights]);
  for (const leave of [
    async () => tab.session.apply({ data: await tab.read(NARROW) }),
    () => tab.session.apply({ data: 'xor' }),
    tab.session.reset,
  ]) {
    await leave();
    await tab.settled();
    expect([tab.run.beganFromModel, tab.hash.includes('from=')]).toEqual([false, false]);
    await tab.notice('model-left').goBack();
    expect(await weightsOf(tab.run)).toEqual(weights);
  }
});

test('only the last few files that were opened and never trained on are kept', async () => {
  const tab = await trained(3);
  for (let set = 1; set <= 7; set++) await tab.giveData(table('set.csv', ...Array(set).fill('1,0,1,0,1,1')));
  expect([await tab.keptUpdates(), tab.count('attachment:data-')]).toEqual([[0, 0, 0, 0, 0, 3], 5]);
});

test('when memory is short, sets leave it unless a run uses them', async () => {
  const tab = await trainedOn(PETS, 1, { isShared: true });
  tab.page.shelf.maxBytes = 1;
  for (const file of [MORE_PETS, NARROW]) await tab.read(file);
  expect(tab.page.shelf.setNames.map(titleOf)).toEqual([PETS.name, NARROW.name]);
});

test('runs that are set up together can each name a model', async () => {
  const [tab] = await teacher();
  const { settings, named } = tab.run.plan.value;
  await tab.race.slot.replace([{ settings, named }, { settings }]);
  expect(tab.race.slot.runs.value.map((run) => run.beganFromModel)).toEqual([true, false]);
  expect(namesIn({ runs: 'data=own:a%2Cb~0123456789abcdef;k=2,from=m~fedcba9876543210' }).map(titleOf)).toEqual([
    'a,b',
    'm',
  ]);
});

test("Try it's link holds the Train screen's run, and all that was done by hand", async () => {
  const tab = await trained(12);
  const digits = { isDigits: true, summary: { columns: 784 }, hidden: 5 };
  const stroke = (width) =>
    Uint8Array.from({ length: 140 ** 2 }, (_, at) => (Math.abs((at % 140) - at / 200) < width ? 255 : 0));
  const made = [
    { levels: stroke(7), path: stroke(1) },
    stroke(3).slice(0, 784).map(Boolean),
    Uint8Array.of(1, 0, 0, 1, 1),
  ];
  const byHand = ({ page }) => {
    const { sketch, brushed, switches } = page.workspace.get(Playground);
    return [sketch, brushed, switches];
  };
  tab.open('#/play?model=train');
  byHand(tab).forEach((each, index) => each.keep(made[index]));
  const link = tab.page.hashToShare(true);
  const reader = await new Tab().load(link);
  expect([byHand(reader).map((each) => each.of(digits)), await modelOf(reader), reader.errors]).toEqual([
    made,
    await modelOf(tab),
    [],
  ]);
  expect(link.length).toBeLessThan(1000);
  reader.page.workspace.get(Playground).params.example.value = 6;
  expect(reader.hash).not.toMatch(/drawing|brushed|switches/);
  reader.open(link.replace(/drawing=(.{20})[^&]*/, 'drawing=$1').replace(/length=\d+&/, ''));
  expect(reader.errors).toEqual([expect.stringContaining('incomplete')]);
});

/** The model of each step of the lesson on show. */
async function modelsInLesson(tab) {
  const models = [];
  for (const step of tab.page.library.find(tab.page.route.value.detail).written.steps) {
    const life = new AbortController();
    const session = setUpStep(step, 1, tab.page, life.signal).get(Session);
    await tab.settled();
    models.push(await session.run.value?.ask('model'));
    life.abort();
  }
  return models;
}

async function withLesson(file, options) {
  const tab = await new Tab(options).load(smallLink());
  tab.page.offers = SCREENS;
  await tab.page.opener.openLesson(file);
  await tab.settled();
  return tab;
}

test('a lesson keeps its own data and models, through Undo and a reload, and its file opens in another browser', async () => {
  const [tab] = await teacher();
  const models = [await modelOf(tab)];
  await tab.page.addStep('Pets');
  tab.page.goTo('train');
  await tab.giveData(MORE_PETS);
  await tab.trainTo(6);
  models.push(await modelOf(tab));
  tab.open('#/play?model=train');
  await tab.page.addStep('Pets');
  await tab.settled();
  await tab.load(smallLink());
  for (const record of await tab.kept()) await tab.page.keptRuns.remove(record);
  await tab.page.library.load();
  const [{ name, written }] = tab.page.library.lessons.value;
  for (const steps of [[], written.steps]) tab.page.library.change(name, { ...written, steps });

  const [extension, file] = await writeLessonFile(written, tab.page.shelf);
  expect(extension).toBe('.rbm-lesson');
  for (const isShared of [false, true]) {
    const student = await withLesson(file, { isShared });
    expect([await modelsInLesson(student), student.count('attachment:data-')]).toEqual([models, isShared ? 0 : 2]);
    await (await student.load()).page.library.load();
    expect(await modelsInLesson(student)).toEqual(isShared ? [undefined, undefined] : models);
    if (isShared) await expect(writeLessonFile(written, student.page.shelf)).rejects.toThrow('more.csv');
  }
});

test('the first format of a lesson with attachments opens whole', async () => {
  const models = await modelsInLesson(await withLesson(saved('lesson-with-attachments-1.rbm-lesson')));
  expect(Buffer.from(models[0])).toEqual(readFileSync('tests/fixtures/saved/model-with-conversion.safetensors'));
});

test('a lesson file that is cut short, changed, newer or too large is refused, and leaves nothing behind', async () => {
  const whole = readFileSync('tests/fixtures/saved/lesson-with-attachments-1.rbm-lesson');
  const edited = (from, to) => Buffer.from(whole.toString('latin1').replace(from, to), 'latin1');
  const tab = await new Tab().load(smallLink());
  tab.page.offers = SCREENS;
  for (const [parts, cause] of [
    [[whole.subarray(0, -1)], 'cut short or changed'],
    [[whole.with(-1, whole.at(-1) ^ 1)], 'cut short or changed'],
    [[edited('Ratings', 'Ratingz')], 'cut short or changed'],
    [[edited('bundle":"1"', 'bundle":"2"')], 'newer'],
    [[whole, ...Array(100).fill(new Blob([new Uint8Array(1e6)]))], '100 MB'],
  ]) {
    await expect(tab.page.opener.openLesson(new Blob(parts))).rejects.toThrow(cause);
    expect([tab.entries.size, tab.page.shelf.setNames]).toEqual([0, []]);
  }
});
