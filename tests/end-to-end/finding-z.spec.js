// The screen Finding Z. Its mathematics is checked in tests/engine/log_z.rs.
import { command } from './commands.js';
import { atUpdate, expect, expectAccessible, numberIn, pictureOf, settled, test } from './fixtures.js';
import { useClock } from './hurrying.js';
import { downloaded, openFromMenu } from './keeping.js';

const part = (page, name) => page.locator(`[data-part="${name}"]`);
const logZ = (page) => numberIn(page.getByTestId('log-z'));

async function opened(page, link) {
  await page.goto(link);
  await page.getByTestId('cooling').waitFor();
  await settled(page);
}

test('with no click it cools, climbs from one step, finds the missed mode and ends on a likelihood', async ({
  page,
}) => {
  await useClock(page, 'fast');
  await page.addInitScript(() => {
    window.said = new Set();
    const note = () => window.said.add(document.querySelector('[data-testid=sentence]')?.textContent ?? '');
    new MutationObserver(note).observe(document, { subtree: true, childList: true, characterData: true });
  });
  await opened(page, '#/z?model=cd-16');
  expect(await page.evaluate(() => [...window.said].join('\n'))).toMatch(
    /Start from static.*\n.*one run carries.* \d\d nats too low.*\n.*Take more steps[^]*search finds a mode/,
  );
  const exact = parseFloat(/exact ([\d.]+)/.exec(await part(page, 'estimate').locator('.legend').innerText())[1]);
  expect(Math.abs((await logZ(page)) - exact)).toBeLessThan(1);
  await expect(part(page, 'missed-mode')).toContainText('> 99%');
  await expectAccessible(page);

  const withSearch = await numberIn(page.getByTestId('log-p'));
  await part(page, 'search').click();
  await expect(part(page, 'missed-mode')).toHaveCount(0);
  expect(await logZ(page)).toBeLessThan(exact - 5);
  expect(await numberIn(page.getByTestId('log-p'))).toBeCloseTo(withSearch + exact - (await logZ(page)), -0.5);
  const before = await numberIn(page.getByTestId('log-p'));
  await page.getByRole('application', { name: 'Pictures to choose from' }).hover();
  await expect(page).toHaveURL(/example=[45]/);
  expect(await numberIn(page.getByTestId('log-p'))).not.toBe(before);
});

test('the slider takes over from the story, and gives what eval gives with as many steps', async ({ page }) => {
  await page.goto('#/z');
  await expect(page.getByTestId('play')).toHaveAccessibleName('Pause');
  const slider = part(page, 'steps').getByRole('slider');
  await slider.press('Home');
  await expect(page.getByTestId('play')).toHaveAccessibleName('Play');
  await settled(page);
  const [oneStep, picture] = [await logZ(page), await pictureOf(page.getByTestId('cooling'))];
  for (let press = 0; press < 5; press++) await slider.press('ArrowRight');
  await expect(page).toHaveURL(/#\/z\?steps=300$/);
  await settled(page);
  expect(await pictureOf(page.getByTestId('cooling'))).not.toBe(picture);
  const found = JSON.parse((await command('eval', 'data/models/pcd.safetensors', '--steps', '300', '--json')).stdout);
  expect(await logZ(page)).toBe(Number(found.log_z.value.toFixed(1)));
  expect(oneStep).toBeLessThan(found.log_z.value - 60);
});

test('an estimated likelihood leads here with its own model, and so does an opened file', async ({ page }) => {
  const SMALL = 'data=bars-and-stripes-5&hidden=22&initialSpread=0.3';
  const follow = async (readout) => {
    await readout.click();
    await page.getByRole('link', { name: /Z is found/ }).click();
    await page.getByTestId('cooling').waitFor();
  };
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto(`#/train?${SMALL}&at=40&view.energies=likelihood`);
  await atUpdate(page, 40);
  await settled(page);
  const onTrain = await logZ(page);
  await follow(page.getByTestId('training-likelihood'));
  await expect(part(page, 'model')).toContainText('Model at update 40');
  await settled(page);
  expect(Math.abs((await logZ(page)) - onTrain)).toBeLessThan(0.75);

  await page.goto(`#/compare?${SMALL}&runs=k=1;k=3&until=20`);
  await page.getByTestId('play').click();
  await expect(page.locator('.standings').first()).toHaveAttribute('data-update', '20');
  await settled(page);
  await follow(page.getByTestId('log-likelihood').last());
  await expect(part(page, 'model')).toContainText('Model at update 20');
  await expect(page).toHaveURL(/#\/z\?.*train\.k=3/);

  await part(page, 'model').locator('select').selectOption('tiny');
  await openFromMenu(page, 'data/models/pcd-16.safetensors');
  await expect(part(page, 'estimate')).toContainText('exact 220.5');
  await expect(page).toHaveURL(/#\/z\?.*train\.from=pcd-16/);
});

test('on a phone, in Chinese, the runs and the answer are on the first screen', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 664 });
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await opened(page, '#/z?model=ising&steps=100&search=false&lang=zh-CN&hide=later-steps');
  for (const name of ['cooling', 'log-z', 'sentence'])
    await expect(page.getByTestId(name)).toBeInViewport({ ratio: 1 });
  await expect(part(page, 'estimate')).toContainText('精确值 36.5');
});

test('a panel is recorded step by step, and the screen comes back as it was', async ({ page }) => {
  await opened(page, '#/z?model=tiny&steps=30');
  const before = await pictureOf(page.getByTestId('cooling'));
  await part(page, 'cooling').hover();
  await part(page, 'cooling').locator('[data-part=slides]').click();
  await expect(page.getByLabel('Embed code')).toHaveValue(/#\/z\?.*model=tiny&steps=30&show=cooling,play,steps/);
  await page.getByRole('button', { name: 'Record as a GIF' }).click();
  await expect(page.getByLabel('To step')).toHaveValue('44');
  await page.getByLabel('Frames').fill('3');
  const { name, buffer } = await downloaded(page, page.getByRole('button', { name: 'Record', exact: true }));
  // Each frame of a GIF begins with this block.
  expect([name, buffer.toString('latin1').split('\x21\xf9\x04').length - 1]).toEqual(['rbm-cooling-1-44.gif', 3]);
  await settled(page);
  expect(await pictureOf(page.getByTestId('cooling'))).toBe(before);
});
