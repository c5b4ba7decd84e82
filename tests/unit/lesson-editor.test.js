// What a teacher types into a step means what it seems to.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SCREENS } from '../../scripts/lessons.ts';
import { schemasOf } from '../../www/app/link-schemas.ts';
import { retyped } from '../../www/features/lessons/editor/options.ts';
import { Race } from '../../www/state/compare/race.ts';
import { mistypeIn } from '../../www/state/lessons/mistypes.ts';
import { readLesson } from '../../www/state/lessons/reading.ts';
import { runStep, setUpStep } from '../../www/state/lessons/step.ts';
import { Session } from '../../www/state/session.ts';
import { smallLink, Tab } from './browser.js';

/** Each state of the box has / between its lines, and | at the caret, or ^ if a character has just been typed there. */
function afterTyping(atFocus, ...states) {
  const type = (before, state) =>
    retyped(before, atFocus, {
      typed: state.replace(/[|^]/, '').replaceAll('/', '\n'),
      caret: state.search(/[|^]/),
      isTyping: state.includes('^'),
    });
  return states.reduce(type, atFocus);
}

test.each([
  ['one is added above', ['|/a/b/c', 'n^/a/b/c'], 'b'],
  ['one above is deleted', ['|/b/c', '|b/c'], 'b'],
  ['it is reworded', ['a/b!^/c', 'a/b!?^/c'], 'b!?'],
  ['a new one above is like it for a moment', ['a/|/b/c', 'a/b^/b/c', 'a/by^/b/c'], 'b'],
  ['a new one below is like it for a moment', ['a/b/b^/c', 'a/b/by^/c'], 'b'],
  ['a new one is typed in front of it, and split off', ['a/n^b/c', 'a/n/|b/c'], 'b'],
  ['it is joined to the one above, which is then deleted', ['a|b/c', '|b/c'], 'b'],
  ['it is cut and pasted', ['a/|c', 'a/c/b|'], 'b'],
  ['all are pasted in another order', ['c/a/b|'], 'b'],
  ['it is deleted', ['a/|c'], undefined],
  ['it is deleted, and a new one begins like it', ['a/|c', 'a/c/b^', 'a/c/by^'], undefined],
  ['all are replaced', ['x/y/z|'], undefined],
])('the right option stays right when %s', (_, states, right) => {
  const { options, answer } = afterTyping({ options: ['a', 'b', 'c'], answer: 1 }, ...states);
  expect(options[answer]).toBe(right);
});

test('an option keeps its words in the other language', () => {
  const [yes, no] = [
    { en: 'yes', 'zh-CN': '是' },
    { en: 'no', 'zh-CN': '否' },
  ];
  expect(afterTyping({ options: [yes, no] }, 'maybe|/yes/no').options).toEqual(['maybe', yes, no]);
});

const OFFERS = Object.fromEntries(
  Object.entries(SCREENS).map(([screen, offer]) => [screen, { ...offer, schemas: schemasOf(screen) }]),
);
const mistypeOf = (written) => mistypeIn(readLesson(written, OFFERS).steps, OFFERS);
const withStep = (step) => mistypeOf({ rbm_lab_lesson: 1, title: 'T', steps: [step] });

test.each(Object.keys(SCREENS))('a mistyped name gets a slip on %s', (screen) => {
  expect(withStep({ screen, run: { set: 'kk=10' } }).message).toContain(
    'step 1, "run": the screen has no setting "kk"',
  );
  expect(withStep({ screen, link: 'view.axs=log' }).message).toContain('"link": the screen has no setting "view.axs"');
  expect(withStep({ screen, link: 'seed={seed}', run: { set: 'seed=2' } })).toBeUndefined();
});

test.each([
  ['train', 'k=ten'],
  ['train', 'k=10, rate=0.05'],
  ['landscape', 'k=101'],
  ['compare', 'runs=k=0;k=2'],
  ['sweep', 'vary=k=1,1'],
])('a bad value gets a slip with its cause: %s, %s', (screen, set) => {
  const { problem, cause } = withStep({ screen, run: { set } });
  expect([problem.slip.kind, problem.field, typeof cause.problem.code]).toEqual(['bad-value', 'run', 'string']);
});

test.each([...readdirSync('lessons').map((name) => `lessons/${name}`), 'tests/fixtures/saved/lesson-1.json'])(
  'nothing is mistyped in %s',
  (path) => expect(mistypeOf(JSON.parse(readFileSync(path, 'utf8')))).toBeUndefined(),
);

async function afterRunning(screen, link, set, State) {
  const tab = await new Tab().load(smallLink());
  const step = { screen, link: `data=shifter-4&hidden=3&${link}`, run: { set } };
  const workspace = setUpStep(step, 1, tab.page, tab.life.signal);
  const state = workspace.get(State);
  await runStep(step, 1, workspace, tab.page.focus);
  return state;
}

test("a step's change of settings reaches the run", async () => {
  const { run, params } = await afterRunning('train', 'at=20', 'k=10&rate=0.05&until=50', Session);
  expect(run.value.settings.value).toMatchObject({ k: 10, rate: 0.05 });
  expect([run.value.progress.value.updates, params.until.value]).toEqual([20, 50]);
  expect((await afterRunning('train', 'at=20', 'at=40', Session)).run.value.progress.value.updates).toBe(40);
  const race = await afterRunning('compare', '', 'k=10', Race);
  expect(race.slot.runs.value.map(({ settings }) => settings.value.k)).toEqual([10, 10]);
});
