// How the page leads a newcomer, and what older phones need.
import { atUpdate, expect, SCREEN_NAMES, settled, test } from './fixtures.js';

const part = (page, name) => page.locator(`[data-part="${name}"]`);
const RUN = 'rows=200&hidden=24&at=5';

test('the top bar has three steps, and the experiments unfold on one line at 1024 px', async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await page.goto('#/lessons');
  const links = page.getByRole('navigation').getByRole('link');
  await expect(links).toHaveText(['Watch', 'Lessons', 'Experiment']);
  await links.last().click();
  await expect(links).toHaveText(SCREEN_NAMES);
  const [last, tools] = await Promise.all(
    [links.last(), page.locator('.top-bar-tools')].map((each) => each.boundingBox()),
  );
  expect(last.x + last.width).toBeLessThan(tools.x);
  await expect(page.getByRole('radio', { name: 'Likelihood' })).toBeChecked();
});

test('a notice covers no panel, on Train or on Health', async ({ page }) => {
  await page.goto(`#/train?${RUN}`);
  await atUpdate(page, 5);
  await part(page, 'step').click();
  await atUpdate(page, 6);
  await part(page, 'reset').click();
  const expectClear = async () => {
    await settled(page);
    const { y } = await page.locator('.notice').boundingBox();
    const bottoms = await page
      .locator('main .panel')
      .evaluateAll((panels) => panels.map((panel) => panel.getBoundingClientRect().bottom));
    expect(Math.max(...bottoms)).toBeLessThanOrEqual(y);
    await expect(page.locator('.notice')).toBeInViewport({ ratio: 1 });
  };
  await expectClear();
  await page.getByRole('link', { name: 'Inspect' }).click();
  await page.getByRole('radio', { name: 'Health' }).check();
  await expect(part(page, 'health-overfitting')).toBeVisible();
  await expectClear();
});

test('on an older iPhone a tap outside closes a sheet, and no folder is offered', async ({ page }) => {
  await page.goto(`#/train?${RUN}`);
  await atUpdate(page, 5);
  await page.getByRole('button', { name: 'Share' }).click();
  // The browser closes nothing for an event that a script makes, just as those phones close nothing for a real one.
  await page.locator('.share-sheet').dispatchEvent('pointerdown');
  await expect(page.locator('.share-sheet')).toBeVisible();
  await page.locator('main').dispatchEvent('pointerdown');
  await expect(page.locator('.share-sheet')).toBeHidden();

  const folder = page.getByRole('button', { name: /folder/ }).and(page.locator('dialog *'));
  await part(page, 'open-data').click();
  await expect(folder).toBeVisible();
  await page.keyboard.press('Escape');
  await page.evaluate(() => {
    Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 });
    delete globalThis.Iterator;
  });
  await part(page, 'open-data').click();
  await expect(page.getByRole('button', { name: /Choose files/ })).toBeVisible();
  await expect(folder).toHaveCount(0);
});
