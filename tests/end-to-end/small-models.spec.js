import { enter, expect, expectAccessible, expectNoSidewaysScroll, numberIn, settled, test } from './fixtures.js';

const VIEWS = ['network', 'cost', 'phases', 'derivation', 'mixing', 'chains', 'steps', 'bias', 'patterns'];
const part = (page, name) => page.locator(`[data-part="${name}"]`);
const shown = (page, id) => numberIn(page.getByTestId(id));
const bold = (page, name) => numberIn(part(page, name).locator('b'));
const tab = (page, name) => page.getByRole('radio', { name, exact: true }).check();
const logZ = async (page) => Number(/log Z = ([^,]+)/.exec(await part(page, 'z').innerText())[1].replace('−', '-'));

async function at(page, update) {
  await expect(part(page, 'updates').locator('b')).toHaveText(update.toLocaleString('en'));
  await expect(part(page, 'updates')).toHaveAttribute('aria-busy', 'false');
}

async function open(page, query, update = 0) {
  await page.goto(`#/landscape?${query}`);
  await at(page, update);
}

test('playing fits the sample, and the link brings back the same model', async ({ page }) => {
  await open(page, '');
  const untrained = await shown(page, 'kl-data-model');
  await page.getByRole('button', { name: 'One update' }).click();
  await at(page, 1);
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await expect.poll(() => shown(page, 'kl-data-model')).toBeLessThan(untrained / 2);
  await page.getByRole('button', { name: 'Pause' }).click();
  await settled(page);
  await expect(page).toHaveURL(/landscape\?updates=\d+$/);
  const update = Number(/\d+$/.exec(page.url())[0]);
  await at(page, update);
  const trained = await shown(page, 'kl-data-model');
  await page.reload();
  await at(page, update);
  expect(await shown(page, 'kl-data-model')).toBe(trained);
  await page.getByRole('button', { name: 'Reset' }).click();
  await at(page, 0);
  expect(await shown(page, 'kl-data-model')).toBe(untrained);
});

test('with reduced motion, playing goes on in a few long steps', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await open(page, 'updates=100', 100);
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  const next = await page.waitForFunction(() => {
    const shown = document.querySelector('[data-part=updates] b').textContent;
    return shown !== '100' && Number(shown.replaceAll(',', ''));
  });
  // The pace there is over 80 updates a second, and a step lasts 2.4 s.
  expect(await next.jsonValue()).toBeGreaterThan(100 + 80 * 2.4);
});

test('either phase alone ruins the model, and both bring it back', async ({ page }) => {
  await open(page, 'updates=300&method=exact', 300);
  const [kl, before] = [await shown(page, 'kl-data-model'), await logZ(page)];
  await tab(page, 'positive alone');
  await expect.poll(() => logZ(page)).toBeGreaterThan(before + 3);
  await open(page, 'updates=300&method=exact&phases=negative&alone=30', 330);
  expect(await logZ(page)).toBeLessThan(before - 3);
  expect(await shown(page, 'kl-data-model')).toBeGreaterThan(5 * kl);
  await tab(page, 'both');
  await at(page, 300);
  expect(await shown(page, 'kl-data-model')).toBe(kl);
});

test('a distribution can be drawn by pointer and by keyboard', async ({ page }) => {
  await open(page, 'updates=100', 100);
  await page.getByLabel('True distribution', { exact: true }).selectOption('Draw your own');
  const { x, y, width, height } = await part(page, 'drawing').boundingBox();
  await page.mouse.move(x + 2, y + height - 1);
  await page.mouse.down();
  await page.mouse.move(x + (width * 30.5) / 32, y + height - 1);
  await page.mouse.move(x + width - 2, y + 2);
  await page.mouse.up();
  await expect(page).toHaveURL(/drawing=0{31}z/);
  await expect(page.getByRole('group', { name: /sample peaks at bin 32, the model at bin 32/ })).toBeVisible();
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowUp');
  await expect(page).toHaveURL(/drawing=0{30}3[^0]/);
});

test('k carries the data to the model, and takes the bias of CD away', async ({ page }) => {
  await open(page, 'view=steps');
  const quantities = () =>
    Promise.all(['klDataK', 'contrastiveDivergence', 'klDataModel', 'klKModel'].map((id) => shown(page, id)));
  const [klDataK, contrastive, klDataModel, klKModel] = await quantities();
  expect(contrastive).toBeCloseTo(klDataModel - klKModel, 2);
  expect(contrastive - klDataK).toBeGreaterThan(0.1);
  const slider = page.getByLabel('Gibbs steps');
  await slider.press('End');
  await expect.poll(async () => (await quantities()).slice(0, 3)).toEqual([klDataModel, klDataModel, klDataModel]);
  await slider.press('Home');
  await expect.poll(async () => (await quantities()).slice(2)).toEqual([klDataModel, klDataModel]);
  expect((await quantities())[0]).toBeCloseTo(0, 9);

  await tab(page, 'Error of CD');
  const [bias, angle] = [await shown(page, 'bias'), await shown(page, 'angle')];
  for (let rung = 0; rung < 4; rung++) await slider.press('ArrowRight');
  expect(await shown(page, 'bias')).toBeLessThan(bias / 5);
  expect(await shown(page, 'angle')).toBeLessThan(angle / 5);
});

test('chains from noise mix slowly, and short ones keep their bias', async ({ page }) => {
  await open(page, 'view=mixing&distribution=islands&method=exact&updates=500', 500);
  expect(await bold(page, 'mixing-from-noise')).toBeGreaterThan(20 * (await bold(page, 'mixing-from-data')));
  await tab(page, 'One chain or many');
  const biased = await bold(page, 'many-distance');
  expect(biased).toBeGreaterThan(2 * (await bold(page, 'independent-distance')));
  await page.getByLabel('Steps per particle').press('End');
  await expect.poll(() => bold(page, 'many-distance')).toBeLessThan(0.7 * biased);
});

test('the network shows its arithmetic, and inner edges end block Gibbs', async ({ page }) => {
  // The model of the reference case two-pixels.
  const weights = 'v1:-1,v2:-1,h1:-2,v1h1:2,v2h1:2';
  await open(page, `view=network&network.visible=2&network.hidden=1&network.on=v1&network.weights=${weights}`);
  await expect(part(page, 'energy').locator('b')).toHaveText('1');
  await expect(part(page, 'conditional').locator('b')).toHaveText('0.500');
  await expect(part(page, 'marginal')).toContainText('3.74');
  await page.getByRole('button', { name: 'v₂=0' }).click();
  await page.getByRole('button', { name: 'h₁=0' }).press('Enter');
  await expect(part(page, 'energy').locator('b')).toHaveText('0');
  await expect(part(page, 'conditional').locator('b')).toHaveText('0.881');
  await part(page, 'factor-v2h1').click();
  await page.getByLabel('Weight', { exact: true }).fill('3');
  await expect(part(page, 'edge')).toBeVisible();
  await part(page, 'factor-v2h1').click();
  await expect(part(page, 'energy').locator('b')).toHaveText('−1');

  await open(page, `view=network&network.visible=2&network.hidden=1&network.on=none&network.weights=v1:10,v2:10,h1:10`);
  await page.getByRole('button', { name: 'Sample h₁' }).click();
  await expect(page).toHaveURL(/network.on=h1/);
  await page.getByRole('button', { name: 'Block Gibbs step' }).click();
  await expect(page).toHaveURL(/network.on=v1,v2,h1/);
  await page.getByLabel('Edges within a layer').check();
  await expect(page.getByRole('button', { name: 'Block Gibbs step' })).toBeDisabled();
  await tab(page, '0');
  await expect(page.getByRole('heading', { name: 'Markov random field' })).toBeVisible();
});

test('Z is timed while it is within reach, and counted when it is not', async ({ page }) => {
  await page.goto('#/landscape?view=cost&cost.hidden=15');
  await expect(part(page, 'verdict')).toContainText('log Z = 5');
  await page.getByRole('button', { name: 'Add a hidden unit' }).click();
  await expect(part(page, 'terms')).toContainText('65,536');
  await expect(part(page, 'timing')).toHaveCount(2);
  await page.getByLabel('Hidden units', { exact: true }).press('End');
  await expect(part(page, 'verdict')).toContainText('2^500 (about 3.3e150) terms');
  await expect(part(page, 'time')).toContainText('years');
});

test('patterns become the most probable states, under the ceiling', async ({ page }) => {
  await open(page, 'view=patterns&patterns.k=10&patterns.updates=5000', 5000);
  await expect(page.getByRole('img', { name: /^14 of the 32 most probable/ })).toBeVisible();
  const likelihood = await shown(page, 'log-likelihood');
  expect(likelihood).toBeGreaterThan(-3.2);
  expect(likelihood).toBeLessThan(-Math.log(14));
  await page.getByRole('button', { name: 'Reset' }).click();
  await page.getByLabel('Data', { exact: true }).selectOption('Shifter, 8 bits');
  await expect(part(page, 'likelihood')).toContainText(`−${Math.log(768).toFixed(3)}`);
});

test('the other panels take the room of a hidden one, and an enlarged one stays with its view', async ({ page }) => {
  await open(page, 'hide=unnormalized,learning');
  expect((await part(page, 'pushes').boundingBox()).width).toBeGreaterThan(1200);
  await part(page, 'pushes').locator('.enlarge').click();
  await tab(page, 'k steps');
  await expect(part(page, 'divergences')).toBeVisible();
});

test('bad values are named, and the screen carries on', async ({ page }) => {
  await open(page, 'samples=0&distribution=drawn&drawing=000&sampels=5');
  for (const message of ['samples must be a whole number from 1 to 2000', 'drawing is 1 to 64 heights', '"sampels"']) {
    await expect(page.getByRole('alert').filter({ hasText: message })).toBeVisible();
  }
  await enter(page.getByLabel('Training k'), '1.5');
  await expect(part(page, 'k').getByRole('alert')).toContainText('from 1 to 100');
  await open(page, 'view=network&network.weights=v1:big&lang=zh-CN');
  await expect(page.getByRole('alert').filter({ hasText: '“v1:big”不是权重' })).toBeVisible();
  await expect(part(page, 'energy')).toBeVisible();
});

test('every view is accessible, and fits a projector and a phone', async ({ page }) => {
  for (const [index, view] of VIEWS.entries()) {
    const look = index % 2 ? 'lang=zh-CN&theme=dark' : 'lang=en&theme=light';
    await page.setViewportSize({ width: 1280, height: 720 });
    await page.goto(`#/landscape?view=${view}&distribution=drawn&drawing=19z91&cost.hidden=15&${look}`);
    await expect(part(page, 'view').getByRole('radio').nth(index)).toBeChecked();
    await expect(page.locator('.diagram path').first()).toBeAttached();
    expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(720);
    await expectAccessible(page);
    await page.setViewportSize({ width: 390, height: 844 });
    await expect(() => expectNoSidewaysScroll(page)).toPass();
  }
});
