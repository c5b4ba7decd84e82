// Steps shared by the tests of files, links and the offline file.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect } from './fixtures.js';

export const SMALL = { data: 'bars-and-stripes-4', hidden: 6, method: 'pcd', batch: 8, momentum: 0.5 };
export const smallLink = (extra) => `#/train?${new URLSearchParams({ ...SMALL, ...extra })}`;

/** Makes a choice in the File menu, and gives the file that it downloads. */
export async function saveFromMenu(page, name) {
  await page.getByRole('button', { name: 'File', exact: true }).click();
  return downloaded(page, page.getByRole('dialog').locator('.menu-item', { hasText: name }));
}

export async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return { name: download.suggestedFilename(), buffer: readFileSync(await download.path()), mimeType: '' };
}

export async function modelOn(page) {
  return (await saveFromMenu(page, 'Save the model')).buffer;
}

/** For a large model. `toEqual` would go through its bytes one by one, for seconds. */
export async function expectModelOn(page, expected) {
  expect((await modelOn(page)).equals(expected), 'the model has the expected bytes').toBe(true);
}

export async function openFromMenu(page, file) {
  await page.getByRole('button', { name: 'File', exact: true }).click();
  const item = page.getByRole('button', { name: 'Open a model, a run' });
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), item.click()]);
  await chooser.setFiles(file);
}

/** Drags from the desktop, as the browser itself sees it. */
export async function drop(page, ...paths) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: paths.map((path) => resolve(path)), dragOperationsMask: 1 };
  const send = (type) => browser.send('Input.dispatchDragEvent', { type, x: 200, y: 300, data });
  await page.locator('.top-bar').waitFor({ state: 'attached' });
  for (const type of ['dragEnter', 'dragOver', 'drop']) await send(type);
}

/** Drops a data file, and accepts its preview. */
export async function useOwnData(page, path) {
  await drop(page, path);
  await page.locator('dialog.own-data .own-data-actions .primary').click();
  await expect(page.locator('dialog.own-data')).toBeHidden();
}

export async function untilKept(page, update) {
  await page.getByRole('button', { name: 'File', exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText(`kept the run as of update ${update}.`);
  await page.keyboard.press('Escape');
}

export async function step(page, times) {
  const counter = page.getByTestId('updates');
  for (let done = 0; done < times; done++) {
    const before = await counter.innerText();
    await page.locator('[data-part=step]').click();
    await expect(counter).not.toHaveText(before);
  }
}

/** The model that an uninterrupted run gives in Node. Each stretch is [changes, updates]. */
export async function uninterrupted(options, ...stretches) {
  const { createTrainer } = await import('../../dist/api/node.js');
  const trainer = await createTrainer(options);
  for (const [changes, updates] of stretches) {
    await trainer.change(changes);
    await trainer.train({ updates });
  }
  return Buffer.from(await trainer.save().finally(() => trainer.close()));
}
