// A small lesson cannot become huge, deep or slow, and the limits leave real ones alone.
import { zlibSync } from 'fflate';
import { expect, test } from 'vitest';
import { SCREENS } from '../../scripts/lessons.ts';
import { pack, unpack } from '../../www/state/lessons/packing.ts';
import { readLessonFile, writeLessonFile } from '../../www/state/lessons/lesson-file.ts';
import { parseJson, readLesson } from '../../www/state/lessons/reading.ts';
import { checkDraft } from '../../www/state/lessons/schema.ts';

const lessonOf = (...steps) => ({
  rbm_lab_lesson: 1,
  title: 'T',
  steps: steps.map((step) => ({ screen: 'train', ...step })),
});
const read = (...steps) => readLesson(lessonOf(...steps), SCREENS);
const open = (text) => readLessonFile(new Blob([text]), SCREENS);
const nested = (before, after, depth) => `${before.repeat(depth)}x+y${after.repeat(depth)}`;
const tex = String.raw;

test.each([
  ['a long macro, used often', tex`\def\a{${'x'.repeat(400)}}${'\\a'.repeat(400)}`],
  ['the same by newcommand', tex`\newcommand{\a}{${'x'.repeat(400)}}${'\\a'.repeat(400)}`],
  ['an argument that doubles', tex`\def\a#1{\a{#1#1}}\a x`],
  ['an argument that is copied often', tex`\def\a#1{${'#1'.repeat(9000)}}\a{${'x'.repeat(9000)}}`],
  ['expansions that are thrown away', tex`\def\b#1{}\def\a{\b{${'x'.repeat(400)}}}${'\\a'.repeat(400)}`],
  ['undoing the count', tex`\gdef\@watch{}(x`],
  ['plain length', 'x'.repeat(200_000)],
  ['a count of columns', tex`\begin{alignedat}{99999}a\end{alignedat}`],
  ['a count of columns from a macro', tex`\def\n{99}\begin {alignat*} {\n\n}a\end{alignat*}`],
  ['a name in disguise', tex`\begin{alignedat\relax}{99999}a\end{alignedat}`],
  ['short rows under a long one', tex`\begin{matrix}${'&'.repeat(300)}${'\\\\a'.repeat(300)}\end{matrix}`],
  ['braces', nested('{', '}', 20_000)],
  ['roots', nested('\\sqrt{', '}', 100)],
  ['brackets', nested('(', ')', 300)],
  ['cancelto, which typesets its body three times', nested('\\cancelto{0}{', '}', 17)],
  ['mathllap, which does so twice', nested('\\mathllap{', '}', 17)],
  ['stacked arrows', nested('\\equilibriumLeft{', '}', 17)],
  ['bordered matrices', nested('\\bordermatrix{&a\\\\b&', '}', 12)],
])('a formula is refused for %s', (_, source) => {
  expect(() => read({ text: `$$${source}$$` })).toThrow(/step 1, "text": the formula .* expands to too many/s);
});

test('many small formulas are counted, in a step and in the lesson', () => {
  expect(() => read({}, { text: '$x$ '.repeat(5000) })).toThrow('step 2: its words and formulas come to more');
  expect(() => read({ outcome: '**a'.repeat(50_000) })).toThrow('more than 5,000 symbols');
  expect(() => read(...Array(99).fill({ text: '$x$ '.repeat(300) }))).toThrow('more than 100,000 symbols');
});

test('so are the characters that browsers are slow to lay out', () => {
  for (const text of [`a${'\u0301'.repeat(100_000)}`, `$\\text{a${'\u0301'.repeat(100_000)}}$`, 'ب'.repeat(45_000)]) {
    expect(() => read({ text })).toThrow('step 1');
  }
  expect(read({ text: 'Энергия и вероятность. '.repeat(200) }).steps).toHaveLength(1);
});

test('macros, long derivations and long lessons still open', () => {
  const line = tex`\nabla \log Z &= \frac{1}{Z} \sum_{v,h} \E{\left( e^{-E(v,h)} \right)} \, \dots`;
  const derivation = tex`$$\newcommand{\E}[1]{\mathbb{E}[#1]}\begin{aligned}${Array(25).fill(line).join('\\\\')}\end{aligned}$$`;
  const others = tex`$\begin{alignedat}{2} a&=1 & b&=2\end{alignedat}$ $\cancelto{0}{x+y}$ $${nested('\\frac{1}{1+', '}', 10)}$`;
  expect(read({ text: derivation, outcome: others }).steps).toHaveLength(1);
  const words = tex`So $P(h_i = 1 \mid v) = \sigma(\beta_i + \sum_j W_{ij} v_j)$ is **exact**. `.repeat(8);
  expect(read(...Array(99).fill({ text: { en: words, 'zh-CN': words } })).steps).toHaveLength(99);
  expect(read({ text: 'word '.repeat(59_000) }).steps).toHaveLength(1);
});

test('lists and links cannot be made long', () => {
  expect(() => read({ link: `changes=${'1:k=2;'.repeat(5000)}` })).toThrow('"link": it is longer than 10,000');
  expect(() => read({ run: { set: 'a&'.repeat(6000) } })).toThrow('"run": it is longer than 10,000');
  expect(() => read(...Array(100).fill({}))).toThrow('"steps": there must be from 1 to 99');
  const [step] = checkDraft(lessonOf({ point: Array(20_000).fill('k'), options: Array(20_000).fill(' ') })).steps;
  expect(step).toEqual({ screen: 'train', point: ['k'], options: [] });
});

test('deep brackets are refused, in a file and in a link', () => {
  for (const opening of ['[', '{"a":']) expect(() => parseJson(opening.repeat(100_000))).toThrow('nested too deeply');
  expect(() => parseJson('[}'.repeat(100_000))).toThrow('stops being JSON at line 1, column 2');
  const link = Buffer.from(zlibSync(Buffer.from(`{"rbm_lab_lesson":1,"title":${'['.repeat(1e5)}${']'.repeat(1e5)}}`)));
  expect(() => readLesson(unpack(link.toString('base64url')), SCREENS)).toThrow('"title": this must be text');
});

test('a link is unpacked no further than a file may go', () => {
  expect(() => unpack(pack({ title: 'a'.repeat(2e6) }))).toThrow('larger than 300 kB');
});

test('"__proto__" is a field like any other', async () => {
  const lesson = JSON.stringify(lessonOf({}));
  await expect(open(`{"__proto__": ${lesson}}`)).rejects.toThrow('this is not a lesson');
  await expect(open(lesson.replace('"screen"', '"__proto__":{"text":1},"screen"'))).rejects.toThrow(
    'step 1: there is no field "__proto__"',
  );
});

test('an empty "run" or "press" is left out of what is kept', async () => {
  const { steps } = await open(JSON.stringify(lessonOf({ run: null }, { run: { press: null, set: 'k=2' } })));
  expect(steps).toEqual([{ screen: 'train' }, { screen: 'train', run: { set: 'k=2' } }]);
});

test('whatever plays can be saved and opened again, and what is too large does not play', async () => {
  const withText = (length) => lessonOf({ text: '字'.repeat(length) }, ...Array(98).fill({ point: ['k', 'rate'] }));
  const room = Math.floor((300_000 - JSON.stringify(withText(0)).length) / 3);
  const saved = async (length) => (await writeLessonFile(withText(length)))[1].text();
  expect(await open(await saved(room))).toEqual(withText(room));
  expect(() => readLesson(withText(room + 1), SCREENS)).toThrow('larger than 300 kB');
  expect(await saved(1)).toContain('\n  "steps": [\n');
});
