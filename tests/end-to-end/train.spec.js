import { gzipSync } from 'node:zlib';
import { atUpdate, enter, expect, FIRST_VISIT, numberIn, pictureOf, settled, test, updates } from './fixtures.js';
import { hurryTraining } from './hurrying.js';

const SMALL = 'data=bars-and-stripes-4&hidden=8';
const field = (page, name) => page.getByLabel(name, { exact: true });

/** Waits for the pictures to catch up with a paused run, and returns the weights'. */
async function weightsAt(page, update) {
  await atUpdate(page, update);
  await expect(page.locator('[data-part=update]')).toContainText(`Update ${update.toLocaleString('en')}.`);
  return pictureOf(page.getByTestId('weights'));
}

/** The share of a canvas's pixels that are coloured in both it and the other. */
function overlap(page, first, second) {
  return page.evaluate(
    (ids) => {
      const [a, b] = ids.map((id) => {
        const canvas = document.querySelector(`[data-testid=${id}]`);
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return Array.from({ length: data.length / 4 }, (_, at) => Math.abs(data[4 * at] - data[4 * at + 2]) > 80);
      });
      return a.filter((ink, at) => ink && b[at]).length / a.filter(Boolean).length;
    },
    [first, second],
  );
}

test('one click teaches the model digits', async ({ page }) => {
  await hurryTraining(page);
  // It stops by itself, so that the batch which is judged does not depend on the machine's speed.
  await page.goto('#/train?until=2500');
  await expect(page.getByTestId('kl-data-k')).toHaveText(/^\d+.*nats, upper bound$/);
  const [untrained, noise] = [
    await numberIn(page.getByTestId('kl-data-k')),
    await pictureOf(page.getByTestId('weights')),
  ];
  // Independent pixels give MNIST about 200 nats.
  expect(untrained).toBeGreaterThan(180);

  await page.getByTestId('play').click();
  await atUpdate(page, 2500);
  await expect(page.getByTestId('play')).toHaveAccessibleName('Play');
  expect(await weightsAt(page, await updates(page))).not.toBe(noise);
  await expect.poll(() => numberIn(page.getByTestId('kl-data-k'))).toBeLessThan(80);
  expect(await overlap(page, 'data-particles', 'fantasy-particles')).toBeGreaterThan(0.7);
  await expect(page.locator('[data-part=energies]')).toContainText(/training.*held-out.*log Z/s);
  await page.getByRole('radio', { name: 'Free energy', exact: true }).check();
  await expect(page.locator('[data-part=energies]')).toContainText(/fantasy.*data.*held-out/s);

  const samples = await pictureOf(page.getByTestId('fantasy-particles'));
  await page.getByRole('radio', { name: 'P(v|h)' }).check();
  await expect.poll(() => pictureOf(page.getByTestId('fantasy-particles'))).not.toBe(samples);
});

test(
  'it downloads little, from its own origin, and trains only in a worker',
  FIRST_VISIT,
  async ({ page, baseURL }) => {
    const responses = [];
    page.on('response', (response) => response.url().startsWith('blob:') || responses.push(response));
    // Counts what the engine is asked to do on the main thread.
    await page.addInitScript(() => {
      window.calledHere = new Set();
      const { instantiate } = WebAssembly;
      WebAssembly.instantiate = async (...args) => {
        const { exports } = await instantiate(...args);
        const watch = (name, value) =>
          typeof value === 'function' ? (...values) => (window.calledHere.add(name), value(...values)) : value;
        const watched = Object.fromEntries(Object.entries(exports).map(([name, value]) => [name, watch(name, value)]));
        return Object.create(WebAssembly.Instance.prototype, { exports: { value: watched } });
      };
    });
    await page.goto('#/train');
    await expect(page.getByTestId('weights')).toBeVisible();
    await page.getByRole('button', { name: 'One update' }).click();
    await atUpdate(page, 1);

    const called = await page.evaluate(() => [...window.calledHere]);
    expect(called).toContain('resolveSettings');
    expect(called.filter((name) => /^(trainer|meter)_/.test(name))).toEqual([]);
    expect(responses.filter((response) => !response.url().startsWith(baseURL))).toEqual([]);
    const sizes = await Promise.all(responses.map(async (response) => gzipSync(await response.body()).length));
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(2.5e6);
    expect(responses.filter((response) => response.url().includes('idx3'))).toEqual([]);
  },
);

test('stepping, playing and a link all reach the same weights', async ({ page, context }) => {
  await page.goto(`#/train?${SMALL}&pace=max`);
  await expect(page.getByTestId('weights')).toBeVisible();
  await page.getByRole('button', { name: 'One update' }).click();
  const first = await weightsAt(page, 1);

  await page.getByTestId('play').click();
  await expect.poll(() => updates(page)).toBeGreaterThan(50);
  await enter(field(page, 'Steps k'), '5');
  await field(page, 'Method').selectOption('pcd');
  await expect(page.locator('[data-part=fantasy-particles]')).toContainText('persistent chains, 5 more steps');
  await page.getByTestId('play').click();
  await expect(page.getByTestId('play')).toHaveAccessibleName('Play');
  await settled(page);
  const end = await updates(page);
  await expect(page).toHaveURL(/changes=\d+:k=5;\d+:method=pcd/);
  await expect(page.locator('[data-part=energies] [role=img]')).toHaveAccessibleName(/k = 5.*PCD/);

  const other = await context.newPage();
  await other.goto(`${page.url()}&at=${end}`);
  expect(await weightsAt(other, end)).toBe(await weightsAt(page, end));

  await other.goto(`#/train?${SMALL}&at=1`);
  expect(await weightsAt(other, 1)).toBe(first);
  await page.getByRole('button', { name: 'Reset' }).click();
  await atUpdate(page, 0);
  await expect(field(page, 'Steps k')).toHaveValue('5');
});

test('rewinding goes back exactly, and a change there branches', async ({ page }) => {
  await page.goto(`#/train?${SMALL}&at=300`);
  const end = await weightsAt(page, 300);
  // Only what has been measured can stay on the chart as the old branch.
  await expect(page.locator('[data-part=divergences]')).toContainText('update 300');
  const timeline = page.getByRole('slider', { name: 'Rewind to update' });
  await timeline.press('ArrowLeft');
  expect(await weightsAt(page, 299)).not.toBe(end);
  await timeline.press('ArrowRight');
  expect(await weightsAt(page, 300)).toBe(end);

  // The middle of a logarithmic timeline.
  await timeline.click();
  await weightsAt(page, 16);
  await enter(field(page, 'Rate'), '1');
  await expect(page).toHaveURL(/changes=16:rate=1/);
  await expect(page.locator('[data-part=divergences] [role=img]')).toHaveAccessibleName(/before the rewind/);
  await timeline.press('End');
  await atUpdate(page, 16);
});

test('a unit is picked by pointer or by keys', async ({ page }) => {
  await page.goto(`#/train?${SMALL}&at=5`);
  const weights = page.getByTestId('weights');
  await atUpdate(page, 5);
  const { width, height } = await weights.boundingBox();
  await weights.click({ position: { x: width - 3, y: height - 3 } });
  await expect(page.getByRole('heading', { name: 'How unit 7 learns' })).toBeVisible();
  await weights.press('ArrowLeft');
  await expect(page.getByRole('heading', { name: 'How unit 6 learns' })).toBeVisible();
});

test('the step has a picture only when it is more than the gradient rescaled', async ({ page }) => {
  const unit = page.locator('[data-part=update]');
  for (const [settings, pictures] of [
    ['centring=true', 4],
    ['momentum=0.5', 5],
    ['centring=false', 4],
    ['weightDecay=0.01', 5],
  ]) {
    await page.goto(`#/train?${SMALL}&rate=0.25&at=2&${settings}`);
    await expect(unit.getByRole('img')).toHaveCount(pictures);
    await expect(unit).toContainText('η = 0.25');
  }
});

test('digits, set size, sampled pixels and a new seed each start a new run', async ({ page }) => {
  await page.goto('#/train?hidden=4&at=2');
  await atUpdate(page, 2);
  await page.getByRole('button', { name: 'More settings' }).click();
  await page.getByRole('button', { name: '3', exact: true }).click();
  await expect(page.locator('[data-part=data-particles]')).toContainText('6,131 training rows');
  await enter(field(page, 'Set size'), '13');
  await expect(page.locator('[data-part=data-particles]')).toContainText('13 training rows');

  const thresholded = await pictureOf(page.getByTestId('data-particles'));
  await field(page, 'Pixels').selectOption('sample');
  await expect.poll(() => pictureOf(page.getByTestId('data-particles'))).not.toBe(thresholded);
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'New random seed' }).click();
  await expect(page).toHaveURL(/seed=\d+/);
  for (const setting of ['digits=3', 'rows=13', 'binarize=sample']) expect(page.url()).toContain(setting);
});

test('a bad value in a link or a field is named with its range, and the rest is kept', async ({ page }) => {
  await page.goto(`?k=0#/train?${SMALL}&rate=<b>x</b>&hiden=3&pace=warp&at=3`);
  const alerts = page.getByRole('alert');
  await expect(alerts).toHaveCount(4);
  for (const message of [
    'k must be a whole number from 1 to 1000, not "0"',
    'rate must be a number from 0 to 100, not "<b>x</b>"',
    'no setting called "hiden"',
    'pace must be one of auto',
  ]) {
    await expect(alerts.filter({ hasText: message })).toBeVisible();
  }
  await expect(field(page, 'Hidden units')).toHaveValue('8');

  await atUpdate(page, 3);
  await enter(field(page, 'Hidden units'), '5000');
  await expect(field(page, 'Hidden units')).toHaveAccessibleDescription(/hidden must be a whole number from 1 to 2048/);
  await atUpdate(page, 3);
});

test('exploding weights pause the run and say why', async ({ page }) => {
  await page.goto(`#/train?${SMALL}&rate=50&weightDecay=1&pace=max`);
  await page.getByTestId('play').click();
  await expect(page.getByRole('alert')).toContainText(/stopped after update \d+: the weights are about to overflow/);
  await expect(page.getByTestId('play')).toHaveAccessibleName('Play');
  await weightsAt(page, await updates(page));
  await expect(page.locator('main')).not.toContainText(/NaN|Infinity|∞/);
});

test('a browser without SIMD is told so', async ({ page }) => {
  await page.addInitScript(() => (WebAssembly.validate = () => false));
  await page.goto('#/train');
  await expect(page.getByRole('alert')).toContainText('needs WebAssembly with SIMD');
  await page.goto('?lang=zh-CN#/train');
  await expect(page.getByRole('alert')).toContainText('此浏览器不支持');
});

for (const [file, failure] of [
  ['engine.wasm', (route) => route.abort()],
  ['train-bits.gz', (route) => route.fulfill({ status: 404 })],
  ['t10k-bits.gz', (route) => route.fulfill({ body: gzipSync('cut short').subarray(0, 15) })],
]) {
  test(`a failed download of ${file} is named, and can be tried again`, async ({ page }) => {
    await page.route(`**/${file}*`, failure);
    await page.goto('#/train');
    await expect(page.getByRole('alert')).toContainText(`${file} could not be downloaded`);
    await page.unrouteAll();
    await page.getByRole('button', { name: 'Try again' }).click();
    await expect(page.getByTestId('weights')).toBeVisible();
  });
}

test('a failed download of grey pixels leaves the run as it was', async ({ page }) => {
  await page.route('**/*idx3*', (route) => route.abort());
  await page.goto('#/train?hidden=4&at=7');
  await atUpdate(page, 7);
  await page.getByRole('button', { name: 'More settings' }).click();
  await field(page, 'Pixels').selectOption('sample');
  await expect(page.getByRole('alert')).toContainText('could not be downloaded');
  await expect(field(page, 'Pixels')).toHaveValue('threshold');
  await atUpdate(page, 7);
});
