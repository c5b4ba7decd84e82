// The screen says what is so, and looking at one thing costs no other. The rules themselves are in tests/unit/.
import { atUpdate, expect, pictureOf, settled, test } from './fixtures.js';
import { modelOn, openFromMenu, saveFromMenu, smallLink, step } from './keeping.js';
import { deafen, watchWorkers } from './workers.js';

const TABLE = 'tests/fixtures/inputs/read/label-first.csv';
const part = (page, name) => page.locator(`[data-part="${name}"]`);
const goTo = (page, screen) => page.locator(`nav a[href^="#/${screen}"]`).click();

test("a lesson on digits leaves the Train screen's run where it was", async ({ page }) => {
  await page.goto(smallLink({ at: 5 }));
  await atUpdate(page, 5);
  await step(page, 1);
  const model = await modelOn(page);
  await goTo(page, 'lessons');
  await page.locator('main a[href^="#/lessons/digits"]').click();
  await page.getByRole('button', { name: 'Run it' }).click();
  await atUpdate(page, 1);
  await goTo(page, 'train');
  await atUpdate(page, 6);
  expect(await modelOn(page)).toEqual(model);
});

test('looking at a preset distribution keeps the drawn one', async ({ page }) => {
  await page.goto('#/landscape?distribution=drawn&drawing=19az3');
  for (const name of ['islands', 'drawn']) await part(page, 'distribution').locator('select').selectOption(name);
  await settled(page);
  await expect(page).toHaveURL(/drawing=19az3(&|$)/);
});

test('the Method box goes back when its choice is refused', async ({ page }) => {
  await page.goto('#/train?hidden=32&rows=20&lang=zh-CN');
  await atUpdate(page, 0);
  await part(page, 'method').locator('select').selectOption('exact');
  await expect(page.getByRole('alert')).toContainText('请把隐藏单元减到 20 个以内');
  await expect(part(page, 'method').locator('select')).toHaveValue('cd');
});

test('a resumed run shows the particles of its next update, and names the update of its figures', async ({ page }) => {
  await page.goto(smallLink({ at: 7 }));
  await atUpdate(page, 7);
  await openFromMenu(page, await saveFromMenu(page, 'Save the run'));
  await expect(part(page, 'fantasy-particles')).toContainText('Next update');
  await settled(page);
  await expect(part(page, 'invitation')).toHaveCount(0);
  await expect(part(page, 'energies')).toContainText('update 7');
  const previewed = await pictureOf(page.getByTestId('fantasy-particles'));
  await step(page, 1);
  await settled(page);
  await expect(part(page, 'fantasy-particles')).not.toContainText('Next update');
  expect(await pictureOf(page.getByTestId('fantasy-particles'))).toBe(previewed);
});

test('Health and the map show a resumed run’s next particles too', async ({ page }) => {
  await page.goto(smallLink({ at: 7 }));
  await atUpdate(page, 7);
  await openFromMenu(page, await saveFromMenu(page, 'Save the run'));
  await expect(part(page, 'fantasy-particles')).toContainText('Next update');
  await page.getByRole('link', { name: 'Inspect' }).click();
  await page.getByRole('radio', { name: 'Map' }).check();
  await expect(part(page, 'map-particles')).toContainText('At update 8');
  await page.getByRole('radio', { name: 'Health' }).check();
  const judged = part(page, 'health-particles');
  await expect(judged).toContainText('Next update');
  await settled(page);
  const previewed = await pictureOf(judged.locator('canvas'));
  await step(page, 1);
  await expect(judged).not.toContainText('Next update');
  await settled(page);
  expect(await pictureOf(judged.locator('canvas'))).toBe(previewed);
});

for (const [link, service, change] of [
  [
    'landscape?view=patterns',
    'small-models',
    (page) => part(page, 'patterns.method').locator('select').selectOption('pt'),
  ],
  ['play?view=dream&model=cd', 'try-it', (page) => part(page, 'model').getByText('PCD').click()],
]) {
  test(`old results fade under new settings: ${link}`, async ({ page }) => {
    await watchWorkers(page);
    await page.goto(`#/${link}`);
    const results = page.locator('.panel-body').first();
    await expect(results).toHaveCSS('opacity', '1');
    await deafen(page, service);
    await change(page);
    await expect(results).toHaveCSS('opacity', '0.3');
  });
}

test("Share warns of a card's own data", async ({ page }) => {
  const caveats = async () => {
    await part(page, 'share').click();
    const text = await page.locator('.share-sheet').innerText();
    await page.keyboard.press('Escape');
    return text;
  };
  await page.goto('#/compare?data=bars-and-stripes-3&hidden=4');
  const openDataOf = async (run) => {
    await part(page, run).locator('[data-part=run-settings]').click();
    await page.locator(':popover-open [data-part=open-data]').click();
  };
  await openDataOf('run-2');
  await page.locator('dialog input[type=file]').first().setInputFiles(TABLE);
  await page.locator('dialog .own-data-actions .primary').click();
  await expect(page).toHaveURL(/own:label-first/);
  await settled(page);
  expect(await caveats()).toContain('is asked for label-first.csv');
  await openDataOf('run-1');
  await expect(page.locator('dialog.own-data')).toBeVisible();
});
