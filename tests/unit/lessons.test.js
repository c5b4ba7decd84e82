import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { SCREENS } from '../../scripts/lessons.ts';
import { pack, unpack } from '../../www/state/lessons/packing.ts';
import { parseJson, readLesson } from '../../www/state/lessons/reading.ts';
import { runStep, setUpStep } from '../../www/state/lessons/step.ts';
import { Session } from '../../www/state/session.ts';
import { smallLink, Tab } from './browser.js';

const lesson = JSON.parse(readFileSync('lessons/1-energy.json', 'utf8'));
const withStep = (changes) =>
  readLesson({ ...lesson, steps: [lesson.steps[0], { ...lesson.steps[0], ...changes }] }, SCREENS);

test.each([
  [{ answer: 9 }, 'step 2, "answer": this must be the number'],
  [{ screen: 'constructor' }, 'there is no screen "constructor"'],
  [{ text: { fr: 'Bonjour' } }, 'step 2, "text": there is no field "fr"'],
  [{ txet: '' }, 'step 2: there is no field "txet"'],
  [{ options: 'yes' }, '"options": this must be a list'],
  [{ outcome: 'So $\\frac{1$.' }, '"outcome": the formula $\\frac{1$ cannot be read'],
  [{ text: '$\\href{https://example.com}{x}$' }, 'Unsupported function name'],
  ...['style{color:red}{x}', 'class{panel}{x}', 'includegraphics{x.png}'].map((tex) => [
    { text: `$\\${tex}$` },
    'is not trusted',
  ]),
  [{ text: '$\\def\\a{\\a\\a}\\a$' }, 'cannot be read'],
  [{ question: ' ' }, '"question": this is needed'],
  [{ screen: undefined }, '"screen": this must be text'],
  [{ run: ['step'] }, '"run": this must be a set of fields'],
  [{ run: { clicks: 51 } }, '"clicks": there must be from 1 to 50'],
  ...['show', 'point', 'hide', 'withhold'].map((field) => [
    { [field]: ['verdcit'] },
    `"${field}": the screen has no "verdcit"`,
  ]),
  [{ run: { press: 'verdict' } }, '"run": the screen has no "verdict"'],
])("a slip in a teacher's lesson is named: %j", (slip, message) => {
  expect(() => withStep(slip)).toThrow(message);
});

test('a file is read as people write it, and otherwise the place is named', () => {
  const read = (text) => readLesson(parseJson(text), SCREENS);
  const { title } = read('{ "rbm_lab_lesson": 1, // mine\r\n "title": "一", "steps": [{ "screen": "train" },] }');
  expect(title).toEqual({ en: '一', 'zh-CN': '一' });
  expect(() => read('{ "rbm_lab_lesson": 1,\n "title": "$\\sum$" }')).toThrow('line 2, column 11');
  expect(() => read('{ "rbm_lab_lesson": 2, "moves": [] }')).toThrow('newer rbm-lab');
  expect(() => read('[1, 2]')).toThrow('not a lesson');
});

test('the file of format 1 opens whole', () => {
  const { steps } = readLesson(parseJson(readFileSync('tests/fixtures/saved/lesson-1.json', 'utf8')), SCREENS);
  expect(steps.map(({ question, run }) => [question?.answer, run?.press ?? run?.clicks])).toEqual([
    [1, 'step'],
    [undefined, 2],
  ]);
});

test('a lesson comes back from its link, unless that is cut', () => {
  expect(unpack(pack(lesson))).toEqual(lesson);
  for (const bad of [pack(lesson).slice(0, -40), '%', '']) {
    expect(() => unpack(bad)).toThrow('cut short or changed');
  }
});

test('a step is run only once its screen has replayed to the start', async () => {
  const tab = await new Tab().load(smallLink());
  const step = { screen: 'train', link: 'data=shifter-4&hidden=3&at=5000', run: { press: 'step' } };
  const workspace = setUpStep(step, 1, tab.page, tab.life.signal);
  const { run } = workspace.get(Session);
  const press = vi.fn(() => run.value.progress.value.updates);
  workspace.actions.value = { step: press };
  await runStep(step, 1, workspace, tab.page.focus);
  expect(press).toHaveReturnedWith(5000);
});
