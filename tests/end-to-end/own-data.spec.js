import { readFileSync, writeFileSync } from 'node:fs';
import { atUpdate, enter, expect, expectAccessible, expectNoSidewaysScroll, pictureOf, test } from './fixtures.js';
import { drop, openFromMenu, saveFromMenu } from './keeping.js';
import { findLayoutFaults } from './layout-faults.js';

const INPUTS = 'tests/fixtures/inputs';
const SMALL_RUN = '#/train?data=bars-and-stripes-3&hidden=4';

const dialogOf = (page) => page.locator('dialog.own-data');
const button = (page, name) => page.getByRole('button', { name, exact: true });
const chosenSet = (page) => page.locator('[data-part=data] option:checked');
const table = (name, text) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });

async function open(page, link = SMALL_RUN) {
  await page.goto(link);
  await expect(page.getByTestId('data-particles')).toBeVisible();
}

async function pick(page, files, label = 'Choose files') {
  if (!(await dialogOf(page).isVisible())) await page.locator('[data-part=open-data]').click();
  const choosing = page.waitForEvent('filechooser');
  await button(page, label).click();
  await (await choosing).setFiles(files);
}

async function useAndStep(page, title) {
  await dialogOf(page).locator('.own-data-actions .primary').click();
  await expect(dialogOf(page)).toBeHidden();
  await expect(chosenSet(page)).toHaveText(title);
  await page.locator('[data-part=step]').click();
  await atUpdate(page, 1);
}

test('a dropped table is previewed, corrected and trained on', async ({ page }) => {
  await open(page);
  await drop(page, `${INPUTS}/read/title-and-blank-rows.csv`);
  const dialog = dialogOf(page);
  await expect(dialog).toContainText('6 rows of 784 visible units: pictures of 28 × 28');
  await expect(dialog.locator('.first-rows span')).toHaveText(['7', '2', '1', '0', '4', '1']);
  await expectAccessible(page);

  const picture = () => pictureOf(dialog.getByRole('img', { name: 'Row 1' }));
  for (const correct of [
    () => dialog.getByLabel('Transpose').check(),
    () => dialog.getByLabel('Invert').check(),
    () => enter(dialog.getByLabel('Threshold'), '250'),
  ]) {
    const before = await picture();
    await correct();
    await expect.poll(picture).not.toBe(before);
  }
  await enter(dialog.getByLabel('Shape'), '5x5');
  await expect(dialog.getByRole('alert')).toContainText('does not fit rows of 784 values');
  await enter(dialog.getByLabel('Shape'), '56x14');
  await expect(dialog).toContainText('pictures of 14 × 56');
  await useAndStep(page, 'title-and-blank-rows.csv');

  await page.reload();
  await expect(page.locator('[data-part=data] option:checked')).toHaveText('title-and-blank-rows.csv');
});

test('a folder of pictures can be dropped or picked', async ({ page }) => {
  await open(page);
  await drop(page, `${INPUTS}/read/black-on-white`);
  await expect(dialogOf(page)).toContainText('6 pictures dark on light');
  await button(page, 'Other files').click();
  await pick(page, `${INPUTS}/read/black-on-white`, 'Choose a folder');
  await expect(dialogOf(page)).toContainText('6 pictures dark on light');
  await useAndStep(page, 'black-on-white');
});

test('an ambiguous table is asked about, and rows that are not pictures train', async ({ page }) => {
  await open(page);
  const line = (first, last) => `${first},${'1,0,0,'.repeat(21)}${last}\n`;
  await pick(page, table('votes.csv', line(0, 1) + line(1, 0) + line(1, 1)));
  await expect(dialogOf(page).getByRole('alert')).toContainText('Is one of them a label?');
  await expect(button(page, 'Use this data')).toBeDisabled();
  await expectAccessible(page);
  await button(page, 'Neither').click();
  await expect(dialogOf(page)).toContainText('3 rows of 65 visible units: not pictures');
  await useAndStep(page, 'votes.csv');
});

test('a bad file names its line in Chinese too, and leaves the run alone', async ({ page }) => {
  await open(page, `${SMALL_RUN}&at=7&lang=zh-CN`);
  await atUpdate(page, 7);
  const weights = await pictureOf(page.getByTestId('weights'));
  await drop(page, `${INPUTS}/refuse/row-3-is-short.csv`);
  await expect(dialogOf(page).getByRole('alert')).toHaveText(
    'row-3-is-short.csv：第 3 行有 700 个值，其他行有 784 个。',
  );
  await page.keyboard.press('Escape');
  await atUpdate(page, 7);
  expect(await pictureOf(page.getByTestId('weights'))).toBe(weights);
});

test('text labels keep their names on the map, also in a run that was saved and opened again', async ({ page }) => {
  const names = ['cat', 'dog', '小鸟'];
  const rows = Array.from({ length: 12 }, (_, row) => `${names[row % 3]},${[...(row + 2).toString(2).padStart(4, 0)]}`);
  const expectNamesOnMap = async () => {
    await page.getByRole('link', { name: 'Inspect' }).click();
    await page.getByRole('radio', { name: 'Map' }).check();
    await expect(page.locator('.map-canvas b')).toHaveText(names);
    await expect(page.getByRole('img', { name: /^Kind dog: 33%/ })).toBeVisible();
    expect(await page.evaluate(findLayoutFaults)).toEqual([]);
  };
  await open(page);
  await pick(page, table('pets.csv', ['label,a,b,c,d', ...rows].join('\n')));
  // A threshold can be of any size, so this has two readings.
  await enter(dialogOf(page).getByLabel('Threshold'), '1,500');
  await expect(dialogOf(page).getByRole('alert')).toContainText('could mean 1500 or 1.5');
  await enter(dialogOf(page).getByLabel('Threshold'), '0,75');
  await expect(dialogOf(page).getByLabel('Threshold')).toHaveValue('0.75');
  await useAndStep(page, 'pets.csv');
  await expectNamesOnMap();

  const saved = await saveFromMenu(page, 'Save the run');
  await page.goto('about:blank');
  await open(page);
  await openFromMenu(page, saved);
  await atUpdate(page, 1);
  await expectNamesOnMap();
});

test('names and labels stay text, and fit a phone', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await open(page);
  await page.locator('button.unfold').click();
  const name = `<img src=x>${'long'.repeat(20)}.csv`;
  await pick(page, table(name, 'label,a,b,c\n<b>x</b>,0,1,1\n=1+1,1,0,0\n'));
  await expect(dialogOf(page).locator('.first-rows span')).toHaveText(['<b>x</b>', '=1+1']);
  expect(await page.locator('.own-data-body').evaluate((body) => body.scrollWidth - body.clientWidth)).toBe(0);
  await useAndStep(page, name);
  await expectNoSidewaysScroll(page);
});

test('a long read shows its progress and can be cancelled', async ({ page }) => {
  const path = test.info().outputPath('long.csv');
  writeFileSync(path, `${'0.5,1,0,0,'.repeat(10)}1\n`.repeat(1_000_000));
  await open(page);
  const workers = () => page.workers().length;
  await pick(page, path);
  // Watched from inside the page, so that the press cannot come after the end.
  await page.waitForFunction(() => {
    const isUnderWay = document.querySelector('dialog progress')?.value > 0;
    if (isUnderWay) document.querySelector('.own-data-work button').click();
    return isUnderWay;
  });
  await expect(button(page, 'Choose files')).toBeVisible();
  await expect.poll(workers).toBeLessThanOrEqual(2);
  await expect(chosenSet(page)).toHaveText('Bars and stripes 3×3');
});

test('patterns are drawn by pointer and by keyboard, and travel in the link', async ({ page }) => {
  await open(page);
  await page.locator('[data-part=open-data]').click();
  await page.getByLabel('Draw patterns').check();
  await button(page, 'Line 1, pixel 1').hover();
  await page.mouse.down();
  await button(page, 'Line 1, pixel 4').hover();
  await page.mouse.up();
  await button(page, 'New').click();
  await button(page, 'Line 1, pixel 1').focus();
  for (const key of ['ArrowDown', 'Space', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await expectAccessible(page);
  await useAndStep(page, 'Drawn: 2 of 4×4');
  await expect(page).toHaveURL(/data=drawn-4x4-f000-0c00/);

  await page.reload();
  await expect(page.getByTestId('data-particles')).toBeVisible();
  await page.locator('[data-part=open-data]').click();
  await expect(button(page, 'Line 1, pixel 3')).toHaveAttribute('aria-pressed', 'true');
});

test('unlabelled rows that are not pictures work on the other screens, and their name stays text', async ({ page }) => {
  const name = '=1+1,"<b>.csv';
  const row = (number) => Array.from({ length: 7 }, (_, bit) => (number >> bit) & 1).join(',');
  await open(page);
  await pick(page, table(name, [3, 12, 48, 67, 85, 127].map(row).join('\n')));
  await expect(dialogOf(page)).toContainText('6 rows of 7 visible units: not pictures');
  await useAndStep(page, name);

  const { buffer } = await saveFromMenu(page, /Export the curves/);
  expect(String(buffer)).toContain(`"'=1+1,""<b>.csv"`);

  await page.getByRole('link', { name: 'Inspect' }).click();
  for (const [view, part] of Object.entries({
    Path: 'path-energy',
    Map: 'map',
    Health: 'health-weights',
    'Slow motion': 'chain',
  })) {
    await page.getByRole('radio', { name: view }).check();
    await expect(page.locator(`[data-part=${part}] :is(canvas, svg[role])`).first()).toBeVisible();
  }

  await page.getByRole('link', { name: 'Compare' }).click();
  await page.locator('[data-part=data] select').selectOption({ label: name });
  await enter(page.getByLabel('Stop at update'), '20');
  await page.locator('[data-part=play]').click();
  await expect(page.locator('.standings[data-update="20"]')).toHaveCount(2);
  await expect(page.getByTestId('log-likelihood').first()).toContainText(/^−[1-4]\.\d+/);
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('a set on one line is warned about, and can be cut into rows', async ({ page }) => {
  await open(page);
  await pick(page, table('line.txt', '0 1 1 1 0 0 1 0 1 1 1 0\n'));
  await expect(dialogOf(page)).toContainText('There is only one row');
  await enter(dialogOf(page).getByLabel('Cut into rows of'), '3');
  await expect(dialogOf(page)).toContainText('4 rows of 3 visible units');
  await dialogOf(page).getByLabel('Examples in columns').check();
  await expect(dialogOf(page)).toContainText('3 rows of 4 visible units');
  await useAndStep(page, 'line.txt');
});

test('a dropped .npz or .mat opens as a model if it is one, after any question, and otherwise as data', async ({
  page,
}) => {
  await open(page, '#/train?data=bars-and-stripes-4&hidden=4');
  const nameless = readFileSync(`${INPUTS}/more/models/numpy.npz`, 'latin1').replace(/visible|hidden/g, (name) =>
    'x'.repeat(name.length),
  );
  writeFileSync(test.info().outputPath('numpy.npz'), nameless, 'latin1');
  await drop(page, test.info().outputPath('numpy.npz'));
  await page.getByRole('button', { name: /^9 visible units/ }).click();
  await expect(page.getByText('Opened numpy.npz, a 9 × 3 model')).toBeVisible();
  await drop(page, `${INPUTS}/more/models/matlab.mat`);
  await expect(page.getByText('Opened matlab.mat, a 9 × 3 model')).toBeVisible();
  await drop(page, `${INPUTS}/more/read/matlab-cells.mat`);
  await expect(dialogOf(page)).toContainText('6 rows of 784 visible units');
});

test('a refusal leaves the corrections open, and a double click uses the data', async ({ page }) => {
  await open(page);
  const dialog = dialogOf(page);
  await pick(page, table('baskets.csv', 'who,a,b,c\nann,1,,\nbo,,1,1\nann,,,1\n'));
  await expect(dialog.getByRole('alert')).toContainText('the value is missing');
  await expect(dialog.getByLabel('Threshold')).toBeVisible();
  await button(page, 'Read blanks as 0').click();
  await expect(dialog).toContainText('3 rows of 3 visible units');

  await dialog.getByLabel('Examples in columns').check();
  await expect(dialog.getByRole('alert')).toContainText('"ann" is not a number');
  await expect(dialog.getByRole('img', { name: 'Row 1' })).toBeVisible();
  await expect(button(page, 'Use this data')).toBeDisabled();
  await expectAccessible(page);
  await dialog.getByLabel('Examples in columns').uncheck();
  await expect(dialog).toContainText('3 rows of 3 visible units');
  await button(page, 'Use this data').dblclick();
  await expect(chosenSet(page)).toHaveText('baskets.csv');
});

test('a model of own data asks for its files, and reads them as it did before', async ({ page }) => {
  await open(page);
  await drop(page, 'tests/fixtures/saved/model-with-conversion.safetensors');
  await expect(dialogOf(page)).toContainText('was trained on data of your own');
  const path = test.info().outputPath('later.csv');
  writeFileSync(path, 'f,e,d,c,b,a\n0,0,3,0,2,0\n1,1,1,1,1,2\n');
  await drop(page, path);
  await expect(dialogOf(page)).toContainText('The scale runs from 0 to 5, and is split at 2.');
  await expect(dialogOf(page).getByLabel('Transpose')).toBeChecked();
  await useAndStep(page, 'later.csv');
  await expect(page.getByText('a 6 × 3 model')).toBeVisible();
});
