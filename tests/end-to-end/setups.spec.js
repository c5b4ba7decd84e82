// What the user brings goes with what they see, to another browser.
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { command } from './commands.js';
import { atUpdate, expect, settled, test } from './fixtures.js';
import { downloaded, drop, modelOn, smallLink, step, useOwnData } from './keeping.js';

const button = (page, name) => page.getByRole('button', { name, exact: true });

test("a teacher's data, model and drawing reach replay, an embed and the offline page", async ({ page, browser }) => {
  const path = (name) => test.info().outputPath(name);
  writeFileSync(path('mine.csv'), '9,0,0,4\n0,7,8,0\n9,9,0,3\n');
  writeFileSync(path('other.csv'), '9,0,0,4\n0,7,8,0\n9,9,0,9\n');
  const [data, from] = [
    ['--data', path('mine.csv')],
    ['--from', path('mine.npz')],
  ];
  await command('train', ...data, '--hidden', '3', '--updates', '50', '--out', path('mine.npz'));
  await page.goto(smallLink());
  await atUpdate(page, 0);
  await drop(page, path('mine.npz'));
  await expect(page.locator('dialog.own-data')).toContainText('mine.npz');
  await useOwnData(page, path('mine.csv'));
  await step(page, 2);
  const model = await modelOn(page);
  await button(page, 'Share').click();
  const link = await page.locator('.share-link input').inputValue();
  await page.keyboard.press('Escape');

  const replay = (...flags) => command('replay', link, ...flags, '--out', path('replayed'));
  for (const [flags, cause] of [
    [data, 'needs the model "mine.npz"'],
    [[...from, '--data', path('other.csv')], 'other.csv is not the "mine.csv"'],
    [[...data, '--from', 'tests/fixtures/saved/model-1.safetensors'], 'is not the "mine.npz"'],
  ])
    expect(await replay(...flags)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  await replay(...data, ...from);
  expect(readFileSync(path('replayed'))).toEqual(model);

  await page.evaluate(() => (location.hash = '#/play?model=train'));
  await expect(page.getByTestId('about-model')).toContainText('4 × 3');
  // It depends on both the model and the drawing.
  const energyOn = async (shown) => {
    await shown.getByTestId('free-energy').waitFor();
    await settled(shown);
    return shown.getByTestId('free-energy').textContent();
  };
  const stock = await energyOn(page);
  await page.getByTestId('drawing').press('Space');
  const drawn = await energyOn(page);
  expect(drawn).not.toEqual(stock);
  await page.locator('[data-part=free-energy] [data-part=slides]').dispatchEvent('click');
  await expect(page.locator(':popover-open')).toContainText('is asked for mine.csv, mine.npz');
  const [, embed] = /src="(.*?)"/.exec(await page.locator(':popover-open input[readonly]').inputValue());
  await page.keyboard.press('Escape');
  await button(page, 'Share').click();
  await button(page, 'Add this view as a step').click();
  writeFileSync(path('handout.html'), (await downloaded(page, button(page, 'Save with the offline file'))).buffer);

  const student = await (await browser.newContext({ viewport: page.viewportSize() })).newPage();
  await student.goto(embed);
  await expect(student.getByTestId('lacking')).toContainText(/mine.csv.*mine.npz/);
  await useOwnData(student, path('mine.csv'));
  await drop(student, path('mine.npz'));
  expect(await energyOn(student)).toBe(drawn);
  await student.goto(pathToFileURL(path('handout.html')).href);
  expect(await energyOn(student)).toBe(drawn);
  await student.context().close();
});
