import {
  atUpdate,
  enter,
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  numberIn,
  settled,
  test,
} from './fixtures.js';

const BARS = '#/train?data=bars-and-stripes-4&hidden=16&batch=all&centring=false&initialSpread=0.5';
const TINY = '#/train?data=bars-and-stripes-3&hidden=6&initialSpread=0.5';

const part = (page, name) => page.locator(`[data-part="${name}"]`);
const openTab = (page, name) => page.getByRole('radio', { name, exact: true }).check({ force: true });

test('on bars and stripes the likelihood falls beside a KL that keeps improving', async ({ page }) => {
  const at = async (update) => {
    await page.goto(`${BARS}&at=${update}`);
    await expect(part(page, 'divergences')).toContainText(`k = 1, at update ${update.toLocaleString('en')}`);
    const readouts = ['kl-data-k', 'log-likelihood'].map((id) => page.getByTestId(id));
    for (const readout of readouts) await expect(readout).toContainText('exact');
    return Promise.all(readouts.map(numberIn));
  };
  const [[earlyKl, earlyLikelihood], [lateKl, lateLikelihood]] = [await at(4000), await at(60000)];
  expect(lateKl).toBeLessThan(earlyKl);
  expect(lateLikelihood).toBeLessThan(earlyLikelihood - 1);
});

test('digits get training and held-out likelihood by AIS, and a full evaluation gives the same', async ({ page }) => {
  await page.goto('#/train?hidden=24&rows=2000&at=200');
  await atUpdate(page, 200);
  await openTab(page, 'Likelihood');
  await expect(part(page, 'energies')).toContainText('thresholded, at update 200');
  await settled(page);
  await expect(page.getByTestId('held-out-likelihood')).toHaveText(/^−\d{3} nats, estimate$/);
  const smallPrint = page.getByRole('dialog', { name: /how it was measured/ });
  await page.getByTestId('held-out-likelihood').click();
  await expect(smallPrint).toContainText(
    /log Z leaves it between −[\d.]+ and −[\d.]+,.*choice of them is worth ±.*AIS/,
  );
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: /upper bound: how it was measured/ }).press('Enter');
  await expect(smallPrint).toContainText(/standard error.*eighth of the chains.*probe of 64/);
  await page.keyboard.press('Escape');
  // Independent pixels score about −206.
  expect(await numberIn(page.getByTestId('held-out-likelihood'))).toBeGreaterThan(-190);
  expect(await numberIn(page.getByTestId('log-likelihood'))).toBe(
    await numberIn(page.getByTestId('training-likelihood')),
  );

  const workers = () => page.workers().length;
  await expect.poll(workers).toBe(2);
  await openTab(page, 'Full evaluation');
  await settled(page);
  const [logZ, training, heldOut] = await page.getByTestId('evaluation').locator('.value').allInnerTexts();
  const onChart = ['log-z', 'training-likelihood', 'held-out-likelihood'].map((id) =>
    page.getByTestId(id).locator('.value').innerText(),
  );
  expect([logZ, training, heldOut]).toEqual(await Promise.all(onChart));
  await expect.poll(workers).toBe(2);

  // In one go, so that it cannot end first on a fast machine.
  await part(page, 'measure-again').evaluate(async (button) => {
    button.click();
    while (button.textContent !== 'Stop') await new Promise(requestAnimationFrame);
    button.click();
  });
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await expect.poll(workers).toBe(2);
  await expect(page.getByTestId('evaluation')).toContainText(logZ);
  await expectAccessible(page);
});

test('the present model is measured against k and in full, and again after a step', async ({ page }) => {
  await page.goto(`${TINY}&at=300&view.divergences=against-k`);
  await expect(page.getByTestId('against-k')).toHaveText('k = 100, at update 300');
  await expect(page.getByRole('img', { name: /against k: contrastive divergence [\d.]+, KL/ })).toBeVisible();
  await part(page, 'step').click();
  await expect(page.getByTestId('against-k')).toContainText('update 300, not the present model');
  await page.getByRole('button', { name: 'Measure the present model' }).click();
  await expect(page.getByTestId('against-k')).toContainText('update 301');

  await openTab(page, 'Full evaluation');
  const figure = (name) => page.getByTestId('evaluation').locator('div', { hasText: name }).first().locator('dd');
  await expect(figure('pseudo')).toContainText('exact');
  await expect(figure('KL(P₀‖P∞)')).toContainText('exact');
  const [kl, likelihood] = [await numberIn(figure('KL(P₀‖P∞)')), await numberIn(figure('log-likelihood'))];
  expect(kl + likelihood).toBeCloseTo(-Math.log(14), 2);
  await expectAccessible(page);
});

test('every method can be chosen during a run, and says where its particles come from', async ({ page }) => {
  await page.goto(TINY);
  const fantasy = part(page, 'fantasy-particles');
  const stepWith = async (method, words) => {
    await part(page, 'method').getByRole('combobox').selectOption(method);
    await expect(page).toHaveURL(new RegExp(`method(=|%3D)${method}`));
    await part(page, 'step').click();
    await expect(fantasy).toContainText(words);
  };
  await stepWith('pt', /coldest of 10 temperatures; \d+–\d+% of swaps taken/);
  await stepWith('exact', 'exact draws, which the update did not need');
  await part(page, 'more-settings').click();
  await enter(page.getByLabel('MCMC burn-in'), '7');
  await page.getByLabel('Gibbs step').selectOption('single-unit');
  await page.keyboard.press('Escape');
  await stepWith('mcmc', 'burn-in of 7, then 1 single-unit sweep');
});

test('an exact gradient out of reach is refused with its number of terms', async ({ page }) => {
  await page.goto('#/train?rows=64');
  await atUpdate(page, 0);
  const method = part(page, 'method').getByRole('combobox');
  await method.selectOption('exact');
  await expect(page.getByText('2^128 (about 3.4e38) terms')).toBeVisible();
  await expect(method).toHaveValue('cd');
});

test('the tabs fit a phone, in Chinese', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(`${TINY}&view.divergences=evaluation&view.energies=likelihood&lang=zh-CN`);
  await expect(page.getByTestId('evaluation')).toContainText('精确值');
  await expect(page.getByTestId('training-likelihood')).toContainText('奈特');
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
});
