import {
  floatNotices,
  atUpdate,
  enter,
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  numberIn,
} from './fixtures.js';
import { pictureOf, settled, test } from './fixtures.js';

const BARS = 'data=bars-and-stripes-4&hidden=16';
const part = (page, name) => page.locator(`[data-part="${name}"]`);
const entry = (page, id) => numberIn(page.locator(`[data-entry="${id}"] td`));
const atStage = (page, name) => expect(page.getByTestId('stage')).toHaveAttribute('data-stage', name);
const tracing = (page, update) => expect(page.getByTestId('stage-place')).toContainText(`Update ${update} `);

async function press(page, key, times) {
  for (let time = 0; time < times; time++) await page.keyboard.press(key);
}

async function weightsOnTrainScreen(page) {
  await floatNotices(page);
  await page.getByRole('link', { name: 'Train' }).click();
  await expect(part(page, 'update')).toContainText('Update 2');
  return pictureOf(page.getByTestId('weights'));
}

test('a clicker steps through two updates, to the weights that running gives', async ({ page }) => {
  await page.goto('#/inspect?rows=500&hidden=24&momentum=0.5');
  await tracing(page, 1);
  await page.keyboard.press('PageUp');
  const stages = 'data data-hidden hidden visible-probabilities visible fantasy-hidden positive negative gradient step';
  for (const name of stages.split(' ')) {
    await atStage(page, name);
    await expect(part(page, `stage-${name}`)).toHaveAttribute('data-when', 'now');
    await expect(part(page, 'stage-formula').locator('[aria-current]')).toHaveCount(1);
    await page.keyboard.press('PageDown');
  }
  await expect(part(page, 'term-weights')).toHaveAttribute('aria-current', 'step');
  await atUpdate(page, 0);
  const promised = await pictureOf(part(page, 'stage-weights').locator('canvas'));

  await page.getByRole('button', { name: 'Apply' }).click();
  await atUpdate(page, 1);
  await tracing(page, 2);
  await page.keyboard.press('PageUp');
  await atUpdate(page, 0);
  await tracing(page, 1);
  await atStage(page, 'weights');
  expect(await pictureOf(part(page, 'stage-weights').locator('canvas'))).toBe(promised);

  await press(page, 'PageDown', 12);
  await atUpdate(page, 2);
  await atStage(page, 'data');
  const stepped = await weightsOnTrainScreen(page);
  await page.goto('about:blank');
  await page.goto('#/inspect?rows=500&hidden=24&momentum=0.5&at=2');
  await atUpdate(page, 2);
  expect(await weightsOnTrainScreen(page)).toBe(stepped);
});

test('pointing, by mouse or by keyboard, shows arithmetic that adds up', async ({ page }) => {
  await page.goto('#/inspect?rows=500&hidden=16&momentum=0.5&weightDecay=0.01&at=20&view.stage=hidden&view.unit=2');
  await tracing(page, 21);
  const title = part(page, 'arithmetic').getByRole('heading');
  await part(page, 'stage-hidden').getByRole('application').focus();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowRight');
  await expect(title).toHaveText('h₀: hidden unit 7');
  await expect(page).toHaveURL(/view\.unit=7/);
  expect((await entry(page, 'sum')) + (await entry(page, 'bias'))).toBeCloseTo(await entry(page, 'input'), 2);
  expect(await entry(page, 'state')).toBe(Number((await entry(page, 'uniform')) < (await entry(page, 'probability'))));

  const picture = part(page, 'stage-step').getByRole('application');
  const cell = (await picture.boundingBox()).width / 28;
  await picture.hover({ position: { x: 14.5 * cell, y: 10.5 * cell } });
  await expect(title).toHaveText('Weight: unit 7, pixel 294');
  const terms = await Promise.all(['scaled', 'momentum', 'decay'].map((id) => entry(page, id)));
  expect(terms).not.toContain(0);
  expect(terms[0] + terms[1] + terms[2]).toBeCloseTo(await entry(page, 'step'), 5);
  await page.mouse.move(0, 0);
  await expect(title).toHaveText('h₀: hidden unit 7');
});

test('long chains can be entered anywhere, and unfollowed methods say so', async ({ page }) => {
  await page.goto(`#/inspect?${BARS}&method=pcd&k=1000&at=1&view.stage=start`);
  await expect(page.getByTestId('stage')).toContainText('where the last update left it');
  await press(page, 'PageDown', 5);
  await expect(page.getByTestId('stage')).toContainText('step 100 of 1000');
  await page.getByLabel('Gibbs step', { exact: true }).fill('437');
  await expect(part(page, 'stage-hidden')).toContainText('h′₄₃₆');

  await enter(page.getByLabel('Steps k'), '1');
  for (const method of ['pt', 'mcmc', 'exact']) {
    await page.getByLabel('Method').selectOption(method);
    await expect(page.getByTestId('stage')).toContainText({ pt: 'swap', mcmc: 'burn-in', exact: 'sum' }[method]);
    if (method === 'pt') await expect(part(page, 'swaps').locator('canvas')).toHaveCount(2 * 10);
    else await expect(page.getByTestId('stage')).toContainText('not shown');
  }
});

test('the clicker is left alone on other views, and when something else has taken the key', async ({ page }) => {
  await page.addInitScript(() =>
    addEventListener('keydown', (event) => event.preventDefault(), { capture: true, once: true }),
  );
  await page.goto(`#/inspect?${BARS}`);
  await tracing(page, 1);
  await page.keyboard.press('PageDown');
  await page.getByLabel('Path').check();
  await expect(part(page, 'path-table')).toBeVisible();
  await page.keyboard.press('PageDown');
  await page.getByLabel('Slow motion').check();
  await atStage(page, 'data');
});

test('on the path, the positive part lowers the data and the negative part raises the fantasy', async ({ page }) => {
  await page.goto('#/inspect?rows=2000&hidden=32&at=100&view.inspect=path');
  await expect(part(page, 'path-change')).toContainText('update 101');
  const cell = (version, column) => page.locator(`[data-version="${version}"] td`).nth(column);
  expect(await numberIn(cell('positive', 2))).toBeLessThan(0);
  expect(await numberIn(cell('negative', 3))).toBeGreaterThan(0);
  const first = await cell('both', 0).innerText();
  await part(page, 'pick-data').getByRole('application').press('ArrowRight');
  await expect(part(page, 'path-particle')).toContainText('Data particle 1');
  await expect(cell('both', 0)).not.toHaveText(first);
  await atUpdate(page, 100);
});

test('the map follows training, and shows a frozen model’s stuck chains and missed modes', async ({ page }) => {
  await page.goto(`#/inspect?${BARS}&method=pcd&view.inspect=map`);
  await page.getByRole('button', { name: 'Start learning' }).click();
  await expect(part(page, 'map-particles')).toContainText(/Seen \d+ times/);
  const before = await pictureOf(page.getByTestId('map-fantasy'));
  await expect.poll(() => pictureOf(page.getByTestId('map-fantasy'))).not.toBe(before);

  await page.goto(`#/inspect?${BARS}&centring=false&rate=30&batch=all&at=100&view.inspect=map`);
  await atUpdate(page, 100);
  await page.getByLabel('frozen model').check();
  await expect(page.getByTestId('stuck')).toContainText(/(2\d|30) of 30 chains seem stuck/);
  await expect(page.getByTestId('missed')).toContainText(/2\d of 30 kinds had no particle/);
  await atUpdate(page, 100);
});

test('health warns of dead units, and following its advice cures them', async ({ page }) => {
  await page.goto('#/inspect?hidden=32&centring=false&rate=2&at=20&until=50&pace=max&view.inspect=health');
  await expect(part(page, 'warning-dead')).toBeVisible();
  await expect(page.getByTestId('idle-units')).toContainText('32 dead');
  await expect(page.locator('.health-verdict p:not([data-trouble]) svg')).toHaveCount(0);
  const before = await numberIn(page.getByTestId('health-likelihood'));
  await page.getByRole('button', { name: 'Start again with Rate 0.1, Centring on' }).click();
  await expect(page).not.toHaveURL(/centring/);
  await atUpdate(page, 50);
  await expect(page.getByTestId('health')).toHaveAttribute('data-update', '50');
  await expect(page.locator('[data-trouble]')).toHaveCount(0);
  expect(await numberIn(page.getByTestId('health-likelihood'))).toBeGreaterThan(before);
});

test('every view fits a projector and a phone, and passes axe', async ({ page }) => {
  const views = ['chain', 'path-table', 'coverage', 'dream-statistics', 'health-units'];
  for (const [width, height, look] of [
    [1280, 720, 'theme=light'],
    [390, 844, 'theme=dark&lang=zh-CN'],
  ]) {
    await page.setViewportSize({ width, height });
    await page.goto(`#/inspect?rows=300&hidden=24&method=pcd&k=2&momentum=0.5&weightDecay=0.01&at=3&${look}`);
    await atUpdate(page, 3);
    // The second link finds the first one's run at that update, and its panels faded until the new run is there.
    await settled(page);
    for (const [place, name] of views.entries()) {
      await part(page, 'inspect-tabs').getByRole('radio').nth(place).check();
      await expect(part(page, name)).toBeVisible();
      await expectNoSidewaysScroll(page);
      if (width > 900) expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(height);
      await expectAccessible(page);
    }
  }
});
