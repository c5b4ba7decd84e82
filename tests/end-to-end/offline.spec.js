import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { launchFirefox } from './engines.js';
import { atUpdate, expect, FIRST_VISIT, goByBar, test } from './fixtures.js';
import { drop, expectModelOn, openFromMenu, saveFromMenu, uninterrupted, useOwnData } from './keeping.js';

const BUILT = 'dist/rbm-lab.html';

/** In a folder of its own, so that it can lean on nothing beside it. */
function loneCopy() {
  const path = test.info().outputPath('rbm-lab.html');
  copyFileSync(BUILT, path);
  return pathToFileURL(path).href;
}

/** Playwright is slow to hand a page megabytes in any other way. */
function onDisk(name, bytes) {
  writeFileSync(test.info().outputPath(name), bytes);
  return test.info().outputPath(name);
}

test('the served page offers the offline file, which is at most 8 MB', async ({ page }) => {
  await page.goto('#/train?data=bars-and-stripes-3');
  const { name, buffer } = await saveFromMenu(page, 'Download for offline use');
  expect(name).toBe('rbm-lab.html');
  expect(buffer.equals(readFileSync(BUILT))).toBe(true);
  expect(statSync(BUILT).size).toBeLessThanOrEqual(8e6);
});

test(
  'from a disk in Chromium, it trains on all of MNIST, reads a table and shows every screen',
  FIRST_VISIT,
  async ({ page }) => {
    const requests = [];
    page.on('request', (request) => /^(data|blob):/.test(request.url()) || requests.push(request.url()));
    const url = loneCopy();
    await page.goto(`${url}#/train?hidden=24&at=1000&view.energies=free-energy`);
    await atUpdate(page, 1000);
    await expectModelOn(page, await uninterrupted({ hidden: 24 }, [{}, 1000]));
    await page.getByRole('button', { name: 'Share' }).click();
    await expect(page.getByRole('dialog')).toContainText('a file on this computer');
    await page.keyboard.press('Escape');

    await useOwnData(page, 'tests/fixtures/inputs/read/label-first.csv');
    await atUpdate(page, 0);

    const screens = await page.getByRole('navigation', { name: 'Screens' }).getByRole('link').allTextContents();
    // The sweep is a tab of Compare, and has no link of its own.
    expect(screens).toHaveLength(
      readdirSync('www/features').filter((name) => name !== 'sweep' && existsSync(`www/features/${name}/index.tsx`))
        .length,
    );
    for (const screen of screens) {
      await expect(await goByBar(page, screen)).toHaveAttribute('aria-current', 'page');
      await expect(page.locator('main > :not(.start-up)').first()).toBeVisible();
      await expect(page.locator('.start-up, [role=alert]')).toHaveCount(0);
    }
    await page.getByRole('radio', { name: 'Over several seeds' }).click();
    await expect(page.getByTestId('runs-done')).toBeVisible();
    expect(requests).toEqual([url]);
  },
);

test("sampled pixels ask for MNIST's grey files, and take no others", FIRST_VISIT, async ({ page }) => {
  await page.goto(`${loneCopy()}#/train?binarize=sample`);
  await expect(page.getByRole('alert')).toContainText('drop train-images-idx3-ubyte.gz and t10k-images-idx3-ubyte.gz');
  await page.getByRole('button', { name: 'Dismiss' }).click();
  await atUpdate(page, 0);

  const unzipped = gunzipSync(readFileSync('data/mnist/t10k-images-idx3-ubyte.gz'));
  const lookalike = Buffer.from(unzipped).fill(1, 5000, 5001);
  await openFromMenu(page, onDisk('t10k-images-idx3-ubyte', lookalike));
  await expect(page.locator('dialog.own-data')).toContainText('10,000 rows');
  await page.keyboard.press('Escape');
  await drop(page, 'data/mnist/train-images-idx3-ubyte.gz', 'data/mnist/train-labels-idx1-ubyte.gz');
  await expect(page.getByRole('status')).toContainText('also need t10k-images-idx3-ubyte.gz.');
  await openFromMenu(page, onDisk('renamed', unzipped));
  await page.getByRole('button', { name: 'Use sampled pixels' }).click();
  await expect(page).toHaveURL(/binarize=sample/);
  await page.locator('[data-part=step]').click();
  await atUpdate(page, 1);
  await expectModelOn(page, await uninterrupted({ binarize: 'sample' }, [{}, 1]));
});

test('from a disk in Firefox, it trains to the same bits, saves a picture and survives a reload', async () => {
  const downloads = test.info().outputPath('downloads');
  mkdirSync(downloads);
  const browser = await launchFirefox({ 'browser.download.folderList': 2, 'browser.download.dir': downloads });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(90_000);
    const shows = (text) => page.waitForFunction((wanted) => document.body.innerText.includes(wanted), {}, text);
    const press = async (selector) => (await page.waitForSelector(selector)).evaluate((button) => button.click());
    const saved = (name) => (existsSync(join(downloads, name)) ? readFileSync(join(downloads, name)) : Buffer.of());

    await page.goto(`${loneCopy()}#/train?lang=en&hidden=24&at=200&view.energies=free-energy`);
    await shows('k = 1, at update 200');
    await press('[data-part=file]');
    await shows('kept the run as of update 200');
    await page.reload();
    await press('.notice .primary');
    await shows('k = 1, at update 200');
    await press('[data-part=step]');
    await shows('k = 1, at update 201');
    await press('[data-part=file]');
    await press('button::-p-text(Save the model)');
    const expected = await uninterrupted({ hidden: 24 }, [{}, 201]);
    await expect.poll(() => saved('rbm-model-201.safetensors').equals(expected)).toBe(true);
    await press('[data-part=weights] [data-part=picture]');
    await expect.poll(() => saved('rbm-weights.png').length).toBeGreaterThan(50_000);
  } finally {
    await browser.close();
  }
});
