import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { buildLesson } from '../../scripts/lessons.ts';
import { runStep, setUpStep } from '../../www/state/lesson-step.ts';
import { Session } from '../../www/state/session.ts';
import { smallLink, Tab } from './browser.js';

const lesson = JSON.parse(readFileSync('lessons/1-energy.json', 'utf8'));
const withStep = (changes) => buildLesson({ ...lesson, steps: [{ ...lesson.steps[0], ...changes }] });

test.each([
  [{ answer: 9 }, 'step 1: "answer" must be'],
  [{ screen: 'attic' }, 'there is no screen "attic"'],
  [{ text: { en: 'Only English' } }, 'step 1, "text", needs words'],
  ...['show', 'point', 'hide', 'withhold'].map((field) => [
    { [field]: ['verdcit'] },
    `"${field}": the screen landscape has no "verdcit"`,
  ]),
  [{ run: { press: 'verdict' } }, '"press": the screen landscape has no "verdict"'],
])("a slip in a teacher's lesson is named: %j", (slip, message) => {
  expect(() => withStep(slip)).toThrow(message);
});

test("a lesson's words stay text", () => {
  expect(withStep({ text: { en: '<i> **b**', 'zh-CN': '中' } }).steps[0].text.en).toBe('&lt;i> <b>b</b>');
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
