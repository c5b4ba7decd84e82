// Label units and stacks, on the page.
import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { createTrainer, score } from 'rbm-lab';
import { atUpdate, expect, expectAccessible, numberIn, pictureOf, settled, test } from './fixtures.js';
import { downloaded, modelOn, openFromMenu, saveFromMenu, step, useOwnData } from './keeping.js';

const SMALL = { data: 'mnist-test', rows: 300, hidden: 12 };
const link = (extra) => `#/train?${new URLSearchParams({ ...SMALL, ...extra })}`;
const part = (page, name) => page.locator(`[data-part="${name}"]`);

async function addLayer(page) {
  await part(page, 'layers').click();
  await page.getByRole('button', { name: 'Add a layer' }).click();
}

async function trainedInNode(options, updates) {
  const trainer = await createTrainer({ ...SMALL, ...options });
  await trainer.train({ updates });
  return Buffer.from(await trainer.save().finally(() => trainer.close()));
}

test('label units are drawn and named, and accuracy has a chart and its mistakes', async ({ page }) => {
  await page.goto('#/train?hidden=24');
  await atUpdate(page, 0);
  await part(page, 'layers').click();
  await page.getByLabel('Label units').click();
  // MNIST's first training labels.
  await expect(part(page, 'data-particles').locator('.tile-label')).toContainText(['5', '0', '4', '1', '9']);
  await page.goto('#/train?hidden=24&labelUnits=true&recognition=0.9&rate=0.5&at=300');
  await settled(page);
  const accuracy = await numberIn(page.getByTestId('accuracy'));
  expect(accuracy).toBeGreaterThan(60);
  await expect(part(page, 'divergences')).toContainText('log-likelihood of P(v, y)');
  await part(page, 'mistakes').click();
  await expect(page.locator('.worst-mistakes figure')).toHaveCount(12);
  const right = (await page.locator('.confusion .right').allTextContents()).reduce(
    (sum, cell) => sum + Number(cell),
    0,
  );
  expect(right / 100).toBeCloseTo(accuracy, 1);
  await expectAccessible(page);
});

test('a stack is built on the page, and comes back the same from its link, its file and the browser', async ({
  page,
  context,
}) => {
  await page.goto(link({ labelUnits: true, at: 20 }));
  await atUpdate(page, 20);
  await addLayer(page);
  await atUpdate(page, 0);
  await step(page, 3);
  await expect(part(page, 'weights')).toContainText('Layer 2’s first 12 filters');
  const expected = await trainedInNode({ on: await trainedInNode({ labelUnits: true }, 20) }, 3);
  expect(await modelOn(page)).toEqual(expected);
  const run = await saveFromMenu(page, 'Save the run');
  await settled(page);

  const other = await context.newPage();
  await other.goto(`${page.url()}&at=3`);
  await atUpdate(other, 3);
  expect(await modelOn(other)).toEqual(expected);
  await other.goto('#/train?data=shifter-4');
  await atUpdate(other, 0);
  await openFromMenu(other, run);
  await atUpdate(other, 3);
  expect(await modelOn(other)).toEqual(expected);

  await page.reload();
  await page.getByRole('button', { name: 'Resume' }).click();
  await atUpdate(page, 3);
  expect(await modelOn(page)).toEqual(expected);
  await part(page, 'reset').click();
  await atUpdate(page, 0);
  await expect(page).toHaveURL(/layer1\.at=20/);
  await part(page, 'layers').click();
  await page.getByRole('button', { name: 'Remove the top one' }).click();
  await atUpdate(page, 20);
  await expect(page).not.toHaveURL(/layer1/);
});

test('every screen shows a stack of three with labels', async ({ page }) => {
  await page.goto(
    link({ 'layer1.at': 20, 'layer1.hidden': 20, 'layer2.at': 20, labelUnits: true, recognition: 0.5, at: 20 }),
  );
  await atUpdate(page, 20);
  for (const screen of ['inspect', 'play', 'train']) {
    await page.locator(`nav a[href^="#/${screen}"]`).click();
    if (screen === 'play') await page.getByLabel('From the Train screen').check();
    for (const tab of await page.locator('main .choice.tabs input').all()) {
      await tab.check();
      if (await page.locator('.try-it-view [aria-label=Pause]').isVisible()) await part(page, 'play').click();
      await expect(page.locator('main canvas').first()).toBeVisible();
      await expect(page.getByRole('alert')).toHaveCount(0);
    }
  }
  await page.locator('nav a[href^="#/watch"]').click();
  await expect(page.getByTestId('terrain')).toBeVisible();
});

test('own labels get units of their own, and a set without labels is refused', async ({ page }) => {
  const path = test.info().outputPath('pets.csv');
  writeFileSync(path, `label,a,b,c,d\n${'cat,1,1,0,0\ndog,0,0,1,1\n'.repeat(5)}`);
  await page.goto('#/train?data=shifter-4&hidden=4');
  await atUpdate(page, 0);
  await part(page, 'layers').click();
  await page.getByLabel('Label units').click();
  await expect(page.getByRole('alert')).toContainText('this has no labels');
  await page.keyboard.press('Escape');
  await useOwnData(page, path);
  await part(page, 'layers').click();
  await page.getByLabel('Label units').click();
  await expect(part(page, 'data-particles').locator('.tile-label').first()).toHaveText('cat');
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'File', exact: true }).click();
  await page.getByText('Use the model…').click();
  const { buffer } = await downloaded(page, page.getByRole('button', { name: 'Scores, as CSV' }));
  expect(String(buffer)).toMatch(/^free_energy,reconstruction_error,label,predicted,confidence\r\n[^,]+,[^,]+,cat,/);
});

test('a drawing is recognised as the pen moves, and an unknown class is refused', async ({ page }) => {
  await page.goto('#/play?model=labels&example=0');
  await expect(page.getByTestId('answer')).toHaveText('7');
  const seven = await pictureOf(page.getByTestId('reconstruction'));
  const { x, y, width, height } = await page.getByTestId('drawing').boundingBox();
  await page.mouse.move(x + 0.55 * width, y + 0.15 * height);
  await page.mouse.down();
  await page.mouse.move(x + 0.45 * width, y + 0.85 * height, { steps: 8 });
  await expect(page.getByTestId('answer')).toHaveText('1');
  expect(await pictureOf(page.getByTestId('reconstruction'))).not.toBe(seven);
  await page.mouse.up();
  await page.goto('#/play?model=labels&view=dream&class=cat');
  await expect(page.getByRole('alert')).toContainText('no class called "cat"; it has 0, 1, 2');
});

test('the pretrained models miss as many test digits as the lesson says', async () => {
  const { text, outcome } = JSON.parse(readFileSync('lessons/11-going-deep.json', 'utf8')).steps[2];
  for (const [name, words] of Object.entries({ labels: text.en, deep: outcome.en })) {
    const { labels, predicted } = await score(gunzipSync(readFileSync(`data/models/${name}.safetensors.gz`)));
    const percent = labels.filter((label, row) => label !== predicted[row]).length / 100;
    expect(words.toLowerCase()).toContain(`about ${percent.toFixed(1)}%`);
  }
});
