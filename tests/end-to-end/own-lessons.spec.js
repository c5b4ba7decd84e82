// A teacher writes a lesson in the page, and hands it out.
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { decode } from 'fast-png';
import { pack } from '../../www/state/lessons/packing.ts';
import { atUpdate, expect, expectAccessible, settled, test } from './fixtures.js';
import { downloaded, drop, smallLink } from './keeping.js';

const FIXTURE = 'tests/fixtures/saved/lesson-1.json';
const button = (page, name) => page.getByRole('button', { name, exact: true });
const lessonOf = (...steps) => ({ rbm_lab_lesson: 1, title: 'T', steps });
const linkTo = (...steps) => `#/lessons/shared?lesson=${pack(lessonOf(...steps))}`;

async function playThrough(page) {
  await expect(page.locator('.lesson-card math')).toHaveText('ηG');
  await atUpdate(page, 20);
  await page.getByRole('radio', { name: '21' }).check();
  await button(page, 'Run it').click();
  await atUpdate(page, 21);
  await button(page, 'Show the answer').click();
  await expect(page.locator('.lesson-card')).toContainText('As you predicted.');
}

test('a view becomes a step, which survives a reload and travels as a link, a file and a handout', async ({
  page,
  browser,
}) => {
  const path = (name) => test.info().outputPath(name);
  await page.goto(smallLink({ at: 20 }));
  await atUpdate(page, 20);
  await page.locator('[data-part=share]').click();
  await button(page, 'Add this view as a step').click();
  await page.getByLabel('What to say', { exact: true }).fill('Add $\\eta G}$ </script>');
  await expect(page.getByRole('status').filter({ hasText: 'step 1, "text"' })).toBeVisible();
  await page.getByLabel('What to say', { exact: true }).fill('Add $\\eta G$ </script>');
  await page.getByLabel('Question, if any').fill('How many?');
  await page.getByLabel('Its options').fill('20\n21');
  await page.getByLabel('The right option').selectOption('21');
  await page.getByLabel('What “Run it” presses').selectOption('step');
  await button(page, 'Remove this step').click();
  await button(page, 'Undo').click();
  await settled(page);
  await expectAccessible(page);
  await page.reload();

  const file = await downloaded(page, button(page, 'Save as a file'));
  writeFileSync(path(file.name), file.buffer);
  writeFileSync(path('handout.html'), (await downloaded(page, button(page, 'Save with the offline file'))).buffer);
  await button(page, 'Try it').click();
  await page.locator('[data-part=share]').click();
  const link = await page.locator('.share-link input').inputValue();

  const student = await (await browser.newContext()).newPage();
  await student.goto(link);
  await playThrough(student);
  await drop(student, path(file.name));
  await expect(student).toHaveURL(/lessons\/own-/);
  await playThrough(student);
  await student.goto(pathToFileURL(path('handout.html')).href);
  await playThrough(student);

  // The offline file can make a handout too, which has only the new lesson.
  await button(student, 'Edit').click();
  await student.getByLabel('Title of the lesson').fill('Second');
  writeFileSync(path('second.html'), (await downloaded(student, button(student, 'Save with the offline file'))).buffer);
  await student.goto(pathToFileURL(path('second.html')).href);
  await expect(student.getByRole('heading', { name: 'Second' })).toBeVisible();
  await student.context().close();
});

test("nothing in someone else's lesson reaches the page or the network, and a slip is placed", async ({
  page,
  served,
}) => {
  const lesson = JSON.parse(readFileSync(FIXTURE, 'utf8'));
  const html = '<img src="missing.png" onerror="document.title=1"><style>*{display:none}</style>';
  const tex = String.raw`$\text{<img src=missing.png>}{\color{red}x}\colorbox{red}{y}\rule{9999em}{9999em}\ref{a}\raisebox{9em}{z}$`;
  const write = (changes) => {
    const path = test.info().outputPath('lesson.json');
    writeFileSync(
      path,
      `\ufeff${JSON.stringify({ ...lesson, title: html, steps: [{ ...lesson.steps[0], ...changes }] })}`,
    );
    return path;
  };
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto('#/lessons');
  await drop(page, write({ text: `${html} ${tex}` }));
  const card = page.locator('.lesson-card');
  await expect(card).toContainText(html);
  await expect(card.locator('math')).toContainText('<img');
  await expect(
    card.locator('.prose :is(img, style, a, [style], [href], [id], [mathcolor], [mathbackground])'),
  ).toHaveCount(0);
  expect(requests.filter((url) => url.includes('missing') || !url.replace('blob:', '').startsWith(served))).toEqual([]);

  await drop(page, write({ show: ['wieghts'] }));
  await expect(page.getByRole('alert')).toContainText('step 1, "show": the screen has no "wieghts"');
  await expect(card).toContainText(html);
});

test('a formula keeps its lines, boxes and columns', async ({ page }) => {
  const marked = ['overline', 'underline', 'boxed', 'cancel', 'bcancel', 'xcancel', 'sout', 'fbox', 'cancelto{}'];
  const inline = ['mathrm', ...marked].map((command) => `$\\${command}{\\phantom{abc}}$`).join(' ');
  const blocks = ['aligned', 'align'].map((name) => `$$\\begin{${name}} a+b &= c \\\\ d &= e+f \\end{${name}}$$`);
  const text = inline.replace('fbox{\\phantom{abc}}', 'fbox{~~~}');
  await page.goto(linkTo({ screen: 'landscape', text, outcome: blocks.join('') }));
  await button(page, 'Show the answer').click();
  const formulas = page.locator('.lesson-card math');
  // The contents are invisible, so whatever is not the card's white is the mark.
  const isInked = async (index) => decode(await formulas.nth(index).screenshot()).data.some((level) => level < 200);
  expect(await isInked(0)).toBe(false);
  for (const [index, name] of marked.entries()) expect(await isInked(index + 1), name).toBe(true);
  const signs = await formulas.locator('mo', { hasText: '=' }).all();
  const [a, b, c, d] = await Promise.all(signs.map(async (sign) => (await sign.boundingBox()).x));
  expect([a - b, c - d]).toEqual([expect.closeTo(0, 0), expect.closeTo(0, 0)]);
});

test('the editor takes digits while presenting, follows the right option, and saves nothing with a slip', async ({
  page,
}) => {
  const step = { screen: 'landscape', question: 'Q', options: ['20', '21'], answer: 1, run: null };
  await page.goto(`${linkTo(step)}&present=true`);
  await button(page, 'Edit').click();
  const options = page.getByLabel('Its options');
  await options.press('Control+Home');
  await options.pressSequentially('1 b.s\n');
  await expect(options).toHaveValue('1 b.s\n20\n21');
  await expect(page.getByLabel('The right option').locator(':checked')).toHaveText('21');

  const [change, save] = [page.getByLabel('What “Run it” changes'), button(page, 'Save as a file')];
  await change.fill('kk=10');
  await expect(page.getByRole('status').filter({ hasText: 'the screen has no setting "kk"' })).toBeVisible();
  await expect(save).toBeDisabled();
  await change.fill('k=10');
  await expect(save).toBeEnabled();
  await page.getByLabel('What to say', { exact: true }).fill('word '.repeat(60_000));
  await expect(page.getByRole('status').filter({ hasText: 'larger than 300 kB' })).toBeVisible();
  await expect(save).toBeDisabled();

  // Such a lesson may have been handed out already, so it still plays.
  await page.goto(linkTo({ screen: 'landscape', text: 'Still here', run: { set: 'kk=10' } }));
  await expect(page.getByRole('alert')).toContainText('step 1, "run": the screen has no setting "kk"');
  await expect(page.locator('.lesson-card')).toContainText('Still here');
});

test('the clicker goes through the lines of a derivation that was added as a step', async ({ page }) => {
  await page.goto('#/landscape?view=derivation&derivation.of=kl');
  await page.locator('[data-part=share]').click();
  await button(page, 'Add this view as a step').click();
  await button(page, 'Try it').click();
  const shown = page.locator('[data-part=derivation] li:not([data-later])');
  for (const [key, lines] of [
    ['PageDown', 2],
    ['PageDown', 3],
    ['PageUp', 2],
    ['PageDown', 3],
  ]) {
    await page.keyboard.press(key);
    await expect(shown).toHaveCount(lines);
  }
  await page.keyboard.press('PageDown');
  await expect(page.locator('.lesson-list')).toBeVisible();
});

test('the options and the answer stay on the screen while a panel is enlarged', async ({ page }) => {
  const fits = () => page.locator('.lesson-card').evaluate((card) => card.scrollHeight <= card.clientHeight);
  for (const step of [1, 2, 3]) {
    await page.goto(`#/lessons/3?present=true&step=${step}`);
    await expect(page.locator('.lesson-card')).toContainText(`Step ${step}`);
    await page.locator('.lesson-stage .panel').first().waitFor();
    await page.keyboard.press('1');
    await expect(page.locator('.panel.enlarged')).toBeVisible();
    await expect.poll(fits).toBe(true);
    for (const name of ['Run it', 'Show the answer']) await button(page, name).click();
    await expect(page.locator('.lesson-question .right')).toBeInViewport({ ratio: 0.99 });
    await expect.poll(fits).toBe(true);
  }
});
