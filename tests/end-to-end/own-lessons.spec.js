// A teacher writes a lesson in the page, and hands it out.
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { atUpdate, expect, expectAccessible, settled, test } from './fixtures.js';
import { downloaded, drop, smallLink } from './keeping.js';

const FIXTURE = 'tests/fixtures/saved/lesson-1.json';
const button = (page, name) => page.getByRole('button', { name, exact: true });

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
