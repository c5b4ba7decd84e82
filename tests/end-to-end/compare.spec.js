import { atUpdate, enter, expect, expectAccessible, expectNoSidewaysScroll } from './fixtures.js';
import { numberIn, pictureOf, test, updates } from './fixtures.js';

const SMALL = 'data=bars-and-stripes-3&hidden=6';

const names = (page) => page.locator('.run-card h2');
const numbersIn = async (locator) => Promise.all((await locator.all()).map(numberIn));

/** Each card's [updates, seconds]. */
async function progress(page) {
  const captions = await page.locator('.run-card > header > .note').allInnerTexts();
  return captions.map((text) =>
    text
      .replace(/(?<=\d),(?=\d)/g, '')
      .match(/\d[\d.]*/g)
      .map(Number),
  );
}

/** Plays to the link's `until`, and waits until every chart and picture shows that update. */
async function playTo(page, update) {
  await page.getByTestId('play').click();
  await atUpdate(page, update);
  await expect(page.getByTestId('play')).toHaveAccessibleName('Play');
  await expect(page.locator(`[data-update]:not([data-update="${update}"])`)).toHaveCount(0);
  await expect(page.locator(`.standings[data-update="${update}"]`)).toHaveCount(2);
}

test('one click sets up CD-1, CD-10 and PCD, which stop level, and the link replays them', async ({ page }) => {
  await page.goto(`#/compare?${SMALL}&rate=0.5`);
  await expect(names(page)).toHaveText(['CD-1', 'PCD-1']);
  await page.getByRole('button', { name: 'CD-1 · CD-10 · PCD' }).click();
  await expect(names(page)).toHaveText(['CD-1', 'CD-10', 'PCD-1']);
  await enter(page.getByLabel('Stop at update'), '400');
  await playTo(page, 400);
  expect((await progress(page)).map(([done]) => done)).toEqual([400, 400, 400]);
  const scores = await numbersIn(page.getByTestId('log-likelihood'));
  expect(new Set(scores).size).toBe(3);
  // Between fair coins and the ceiling for 14 equally likely pictures.
  for (const score of scores) expect(score > -9 * Math.LN2 && score < -Math.log(14), `${score}`).toBe(true);
  await expect(page.locator('[data-part="likelihood"]')).toContainText('nats, exact');
  const dreams = await Promise.all((await page.getByTestId('dreams').all()).map(pictureOf));
  expect(new Set(dreams).size).toBe(3);

  await expect(page).toHaveURL(/until=400/);
  await page.reload();
  await expect(names(page)).toHaveCount(3);
  await playTo(page, 400);
  expect(await numbersIn(page.getByTestId('log-likelihood'))).toEqual(scores);
  expect(await pictureOf(page.getByTestId('dreams').last())).toBe(dreams[2]);
});

test('runs are added, changed and removed, and equal settings give equal runs', async ({ page }) => {
  await page.goto(`#/compare?${SMALL}&until=20`);
  for (const count of [3, 4]) {
    await page.getByRole('button', { name: 'Add a run' }).click();
    await expect(names(page)).toHaveCount(count);
  }
  await expect(page.getByRole('button', { name: 'Add a run' })).toBeDisabled();
  await page.getByRole('button', { name: 'Settings of run 4' }).click();
  const hidden = page.getByRole('dialog', { name: 'Settings of run 4' }).getByLabel('Hidden units');
  await enter(hidden, '0');
  await expect(page.getByRole('alert')).toContainText('hidden must be');
  await enter(hidden, '3');
  await expect(names(page).last()).toHaveText('PCD-1, Hidden units 3');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Remove run 1' }).click();
  await expect(page).toHaveURL(/runs=hidden=6;hidden=6;hidden=3/);

  await playTo(page, 20);
  const [first, twin, other] = await Promise.all((await page.getByTestId('particles').all()).map(pictureOf));
  expect(twin).toBe(first);
  expect(other).not.toBe(first);

  await page.getByTestId('play').click();
  await expect.poll(() => updates(page)).toBeGreaterThan(20);
});

test('level by time, the cheaper run makes more updates', async ({ page }) => {
  await page.goto(`#/compare?${SMALL}&runs=k=1;k=1000&level=time&until=3000`);
  await page.getByTestId('play').click();
  await expect.poll(async () => (await progress(page))[0]?.[0]).toBe(3000);
  await expect(page.getByTestId('play')).toHaveAccessibleName('Play');
  const [[, fastSeconds], [slowUpdates, slowSeconds]] = await progress(page);
  expect(slowUpdates).toBeLessThan(3000);
  expect(slowSeconds).toBeGreaterThanOrEqual(fastSeconds);
});

test('leaving the screen pauses its runs, level', async ({ page }) => {
  await page.goto(`#/compare?${SMALL}`);
  await page.getByRole('button', { name: 'Start learning' }).click();
  await expect.poll(() => updates(page)).toBeGreaterThan(5);
  await expect(page.getByRole('button', { name: 'Start learning' })).toBeHidden();
  await page.getByRole('link', { name: 'Try it' }).click();
  await expect(page.getByTestId('drawing')).toBeVisible();
  await page.getByRole('link', { name: 'Compare' }).click();
  await expect(page.getByTestId('play')).toHaveAccessibleName('Play');
  await expect.poll(async () => new Set((await progress(page)).map(([done]) => done)).size).toBe(1);
  expect(await updates(page)).toBeGreaterThan(5);
});

test('on digits, held-out likelihood is estimated for every run at the same update', async ({ page }) => {
  await page.goto('#/compare?hidden=24&rows=500&digits=01&runs=rate=0;method=pt&until=8');
  await expect(names(page)).toHaveText(['CD-1, Rate 0', 'PT-1, Rate 0.1']);
  await playTo(page, 8);
  await expect(page.getByRole('region', { name: 'Held-out log-likelihood' })).toContainText(/estimate.*at update 8/);
  const [frozen, learning] = await numbersIn(page.getByTestId('log-likelihood'));
  expect(learning).toBeGreaterThan(frozen);
});

test('a bad link is explained, and its good parts are kept', async ({ page }) => {
  const complaints = {
    'runs=k=1': 'runs must list two to four runs',
    'runs=k=1;k=0': 'k must be a whole number from 1',
    'runs=seed=1;seed=2': 'share one seed',
    'level=speed': 'level must be',
    'runs=k=2;data=nothing': 'no data set called "nothing"',
    'runs=k&lang=zh-CN': '二到四组训练',
  };
  for (const [query, complaint] of Object.entries(complaints)) {
    await page.goto(`#/compare?${SMALL}&${query}`);
    await expect(page.getByRole('alert').last()).toContainText(complaint);
    await expect(names(page)).toHaveText(['CD-1', 'PCD-1']);
    await expect(page.locator('.main-settings [data-part="hidden"] input')).toHaveValue('6');
  }
});

test('four runs are accessible, and fit a projector and a phone', async ({ page }) => {
  await page.goto(`#/compare?${SMALL}&runs=k=1;k=10;method=pcd;method=exact&until=5`);
  await playTo(page, 5);
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(720);
  await page.setViewportSize({ width: 390, height: 844 });
  await expect(() => expectNoSidewaysScroll(page)).toPass();
});

test('a sweep does not rank likelihoods of different things', async ({ page }) => {
  await page.goto('#/sweep?rows=100&hidden=4&vary=labelUnits=false,true&seeds=1&until=10');
  await expect(page.getByTestId('result')).toHaveText([/\d/, /\d/]);
  await expect(page.locator('[data-part=results]')).toContainText('do not rank the values');
  await expect(page.locator('[data-part=results] .track svg')).toHaveCount(0);
  await expect(page.locator('[data-part=curves] .diagram')).toHaveCount(2);
});

test('runs that a race by time has left far apart each keep a standing', async ({ page }) => {
  await page.goto('#/compare?data=bars-and-stripes-3&hidden=4&runs=k=1;k=1000&level=time&until=2000');
  await page.getByTestId('play').click();
  await expect(page.locator('[data-part=run-1]')).toContainText('Update 2,000');
  await page.getByRole('radio', { name: 'updates', exact: true }).check();
  await expect(page.locator('[data-part=likelihood] .readout')).toHaveText([/after.*exact/, /after.*exact/]);
});
