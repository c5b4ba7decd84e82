// Nothing leaks and nothing is lost, where that takes a real browser: its storage, its history and its sandbox.
import { once } from 'node:events';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { pathToFileURL } from 'node:url';
import { atUpdate, expect, expectAccessible, FIRST_VISIT, settled, test } from './fixtures.js';
import { drop, modelOn, openFromMenu, saveFromMenu, smallLink, step, useOwnData } from './keeping.js';

const TABLE = 'tests/fixtures/inputs/read/label-first.csv';
const LESSON = 'tests/fixtures/saved/lesson-1.json';
const button = (page, name) => page.getByRole('button', { name, exact: true });
const useThisData = (page) => page.locator('dialog.own-data .own-data-actions .primary').click();

/** The link under Share, and the embed code of a panel. */
async function handedOut(page) {
  await page.locator('[data-part=share]').click();
  const link = await page.getByLabel('Link to this screen').inputValue();
  await page.keyboard.press('Escape');
  await page.locator('[data-part=weights]').hover();
  await button(page, 'Embed or record: Weights').click();
  const code = await page.getByLabel('Embed code', { exact: true }).inputValue();
  await page.keyboard.press('Escape');
  return [link, /src="(.*?)"/.exec(code)[1]];
}

test(
  'served as Jupyter serves it, the token stays in the page, and Save says that it may be forbidden',
  FIRST_VISIT,
  async ({ page }) => {
    const headers = { 'Content-Type': 'text/html', 'Content-Security-Policy': 'sandbox allow-scripts' };
    const host = createServer((_, response) => response.writeHead(200, headers).end(readFileSync('dist/rbm-lab.html')));
    await once(host.listen(0, '127.0.0.1'), 'listening');
    try {
      const address = `http://127.0.0.1:${host.address().port}/files/rbm-lab.html`;
      await page.goto(`${address}?token=s3cret${smallLink({ at: 3 })}`);
      await atUpdate(page, 3);
      for (const link of await handedOut(page)) {
        expect(link).toContain(`${address}#/train?`);
        expect(link).not.toContain('s3cret');
      }
      await button(page, 'File').click();
      await page.getByRole('button', { name: 'Save the model' }).click();
      const notice = page.locator('.notice', { hasText: 'If no file was saved' });
      const size = await notice.getByRole('link').evaluate(async ({ href }) => (await (await fetch(href)).blob()).size);
      expect(size).toBeGreaterThan(16 * 6 * 4);
    } finally {
      host.close();
    }
  },
);

test(
  'from a disk, no link has the path, and another file finds no data in storage',
  FIRST_VISIT,
  async ({ page, context }) => {
    const [path, otherPath] = ['week 7.html', 'other.html'].map((name) => test.info().outputPath(name));
    copyFileSync('dist/rbm-lab.html', path);
    await page.goto(pathToFileURL(path).href + smallLink());
    await atUpdate(page, 0);
    for (const link of await handedOut(page)) expect(link).toMatch(/^week%207\.html#\/train\?/);
    await useOwnData(page, TABLE);
    await step(page, 2);
    const model = await modelOn(page);
    await settled(page);

    writeFileSync(otherPath, '<!doctype html>');
    const other = await context.newPage();
    await other.goto(pathToFileURL(otherPath).href);
    const keys = await other.evaluate(async () => {
      const resultOf = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await resultOf(indexedDB.open('rbm-lab-runs'));
      return resultOf(database.transaction('runs').objectStore('runs').getAllKeys());
    });
    expect(keys.map((key) => /^\w+:\w+/.exec(key)[0])).toEqual(['attachment:run', 'record:run']);

    await page.reload();
    await button(page, 'Resume').click();
    await expect(page.getByTestId('lacking')).toContainText('label-first.csv');
    await page.getByTestId('lacking').locator('input').setInputFiles(TABLE);
    await useThisData(page);
    await atUpdate(page, 2);
    expect(await modelOn(page)).toEqual(model);
  },
);

test('a double click removes one run, Undo brings it back, and a backup takes all to another browser', async ({
  page,
  elsewhere,
}) => {
  await page.goto(smallLink());
  await atUpdate(page, 0);
  await openFromMenu(page, TABLE);
  await useThisData(page);
  await expect(page).toHaveURL(/data=own/);
  for (const updates of [1, 2]) {
    await step(page, updates);
    await page.locator('[data-part=reset]').click();
    await atUpdate(page, 0);
  }
  await settled(page);
  await button(page, 'File').click();
  await page.getByRole('button', { name: /^Forget.*update 2/ }).dblclick({ delay: 100 });
  await settled(page);
  await expect(page.locator('.kept-run')).toHaveText([/update 1/]);
  await expectAccessible(page);
  await page.getByRole('button', { name: /^Forget.*update 1/ }).click();
  await expect(page.locator('.notices')).toContainText('2 removed');
  await button(page.locator('.removed-run').first(), 'Undo').click();
  await expect(page.locator('.kept-run')).toHaveText([/update 2/]);
  await page.keyboard.press('Escape');
  await button(page, 'Undo').click();
  await drop(page, LESSON);
  await expect(page).toHaveURL(/lessons\/own-/);
  // The lesson's first step replays a run, which is kept too.
  await atUpdate(page, 20);
  await settled(page);
  const lesson = page.url();
  const backup = await saveFromMenu(page, 'Back up');

  await elsewhere.goto(smallLink());
  await openFromMenu(elsewhere, { ...backup, buffer: backup.buffer.subarray(0, -1) });
  await expect(elsewhere.getByRole('alert')).toContainText('cut short');
  await button(elsewhere, 'File').click();
  const choosing = elsewhere.waitForEvent('filechooser');
  await elsewhere.getByRole('button', { name: 'Restore' }).click();
  await (await choosing).setFiles(backup);
  await expect(elsewhere.locator('.notices')).toContainText('Runs and lessons restored: 4.');
  await button(elsewhere, 'File').click();
  await elsewhere.getByRole('button', { name: /^label-first.csv.*update 2/ }).click();
  await atUpdate(elsewhere, 2);
  await elsewhere.goto(lesson);
  await expect(elsewhere.locator('.lesson-card')).toBeVisible();
});

test('a second tab types on in a lesson of its own, and Back returns to the step of a shared lesson', async ({
  page,
  context,
}) => {
  await page.goto('#/lessons');
  await drop(page, LESSON);
  await button(page, 'Edit').click();
  await expect(page).toHaveURL(/edit=true/);
  await settled(page);
  const second = await context.newPage();
  await second.goto(page.url());
  const titleOn = (tab) => tab.getByLabel('Title of the lesson');
  await titleOn(second).focus();
  await titleOn(page).fill('First');
  await settled(page);
  await titleOn(second).fill('S');
  await expect(second.locator('.notices')).toContainText('Another tab has changed this lesson too');
  await second.keyboard.type('econd');
  await second.getByRole('link', { name: 'All lessons' }).click();
  await expect(second.locator('.lesson-list ul h3')).toHaveText(['Second', 'First']);

  await page.goto(page.url().replace(/\?.*/, '?step=2'));
  await page.locator('[data-part=share]').click();
  await second.goto(await page.getByLabel('Link to this screen').inputValue());
  const expectStep = (number) => expect(second.locator('.lesson-card')).toContainText(`${number} of 2`);
  await expectStep(2);
  await second.getByRole('link', { name: 'All lessons' }).click();
  await second.goBack();
  await expectStep(2);
  await button(second, 'Back').click();
  await expectStep(1);
  await second.goBack();
  await expectStep(2);
  await expect(second.getByRole('alert')).toHaveCount(0);
});
