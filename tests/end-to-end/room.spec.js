// What a lecture hall and a phone need, on every screen.
import { atUpdate, expect, expectAccessible, expectNoSidewaysScroll, pictureOf, test, updates } from './fixtures.js';

const SMALL = 'data=bars-and-stripes-4&hidden=8';
const SCREENS = ['train?at=30', 'inspect?at=30', 'landscape?', 'play?', 'compare?', 'lessons?', 'lessons/two-phases?'];
const shownPanels = (page) => page.locator('main .panel:visible');
const typeSize = (page) => page.evaluate(() => parseFloat(getComputedStyle(document.documentElement).fontSize));

for (const screen of SCREENS) {
  test(`${screen} is accessible and fits, from a phone to a projector`, async ({ page }) => {
    await page.goto(`#/${screen}`);
    await expect(page.locator('main :is(.panel :is(canvas, svg[role]), .lesson-list)').first()).toBeVisible();
    await expectAccessible(page);
    for (const [width, height] of [
      [1920, 1080],
      [1280, 720],
      [901, 720],
      [701, 1024],
      [390, 844],
    ]) {
      await page.setViewportSize({ width, height });
      await expectNoSidewaysScroll(page);
      // Pictures follow a new size in the frame after it. The list of lessons grows with the user's own, so it scrolls.
      if (width >= 1280 && screen !== 'lessons?')
        await expect.poll(() => page.evaluate(() => document.documentElement.scrollHeight)).toBe(height);
    }

    await page.getByRole('button', { name: 'Glossary, display and about' }).click();
    await page.getByRole('radio', { name: 'Dark' }).check();
    await page.getByRole('radio', { name: '简体中文' }).check();
    await page.keyboard.press('Escape');
    await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN');
    await expectAccessible(page);
    await expectNoSidewaysScroll(page);
    // Symbols and names such as MNIST stay, but no English phrase may.
    expect((await page.locator('.app').innerText()).match(/[a-z]{3,} [a-z]{3,}/g)).toBeNull();
  });
}

test('a presenter runs the Train screen by clicker and keys', async ({ page }) => {
  await page.goto(`#/train?${SMALL}`);
  await expect(shownPanels(page)).toHaveCount(6);
  const usual = await typeSize(page);
  await page.getByRole('button', { name: 'Presenter mode' }).click();
  await page.keyboard.press('s');
  await atUpdate(page, 1);

  await page.keyboard.press('PageDown');
  await page.keyboard.press('PageDown');
  await expect(shownPanels(page)).toHaveAttribute('data-part', 'weights');
  expect(await typeSize(page)).toBeGreaterThan(1.5 * usual);
  const [box, window] = [await shownPanels(page).boundingBox(), page.viewportSize()];
  expect((box.width * box.height) / (window.width * window.height)).toBeGreaterThan(0.75);

  await page.keyboard.press(' ');
  await expect.poll(() => updates(page)).toBeGreaterThan(2);
  await page.keyboard.press('b');
  await expect(page.getByTestId('play')).toHaveAccessibleName('Play');
  await page.keyboard.press('6');
  await expect(shownPanels(page)).toHaveAttribute('data-part', 'divergences');
  await page.keyboard.press('Escape');
  await expect(shownPanels(page)).toHaveCount(6);
  await page.keyboard.press('Escape');
  await expect(page.locator('html')).not.toHaveAttribute('data-presenting');
  expect(await typeSize(page)).toBe(usual);
});

test('a link hides panels and controls, and hidden panels draw nothing', async ({ page }) => {
  await page.goto(`#/train?${SMALL}&hide=weights,seed`);
  await expect(shownPanels(page)).toHaveCount(5);
  await expect(page.getByTestId('weights')).toHaveCount(0);
  await expect(page.getByLabel('Seed', { exact: true })).toBeHidden();
});

test('moving between screens, and Back, keep the run', async ({ page }) => {
  await page.goto(`#/train?${SMALL}&at=40`);
  await atUpdate(page, 40);
  await page.getByRole('link', { name: 'Lessons' }).click();
  await expect(page).toHaveTitle('Lessons · rbm-lab');
  await page.goBack();
  await atUpdate(page, 40);
});

test('with reduced motion, the particles wait seconds between changes', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto(`#/train?${SMALL}&pace=100`);
  await page.getByTestId('play').click();
  await expect.poll(() => updates(page)).toBeGreaterThan(1);
  // A slow machine only draws less often, so this bound cannot fail for want of speed.
  const [pictures, start] = [new Set(), Date.now()];
  const look = async () => pictures.add(await pictureOf(page.getByTestId('fantasy-particles'))).size;
  await expect.poll(look, { intervals: [200] }).toBe(4);
  expect(Date.now() - start).toBeGreaterThan(4000);
});
