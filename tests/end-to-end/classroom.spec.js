// Networks that drop, hosts with rules of their own, and old browsers.
import { atUpdate, expect, FIRST_VISIT, settled, test } from './fixtures.js';

const SMALL = '#/train?data=bars-and-stripes-3&hidden=4&at=3';
const goTo = (page, screen) => page.locator(`nav a[href^="#/${screen}"]`).click();

test.describe('with no wish to save data', () => {
  test.use({ savesData: false });

  test('once the page has been idle, every screen opens with no network', async ({ page, context }) => {
    const last = page.waitForEvent('requestfinished', (request) => request.url().includes('pcd.safetensors'));
    await page.goto(SMALL);
    await last;
    await context.setOffline(true);
    for (const screen of ['landscape', 'play', 'compare', 'inspect', 'lessons']) {
      await goTo(page, screen);
      await expect(page.locator('main :is(.panel, ol)').first()).toBeVisible();
      await settled(page);
      await expect(page.getByRole('alert')).toHaveCount(0);
    }
    await goTo(page, 'train');
    await page.locator('[data-part=open-data]').click();
    await page.locator('dialog input[type=file]').setInputFiles('tests/fixtures/inputs/read/uint8.npy');
    await expect(page.locator('dialog')).toContainText('6 rows of 784');
  });
});

test('a browser that saves data fetches a screen’s files only when it is opened', FIRST_VISIT, async ({ page }) => {
  const asked = [];
  page.on('request', (request) => asked.push(/[\w.]+(?=\?v=)/.exec(request.url())?.[0]));
  await page.clock.install();
  await page.goto(SMALL);
  await atUpdate(page, 3);
  await page.clock.fastForward('01:00');
  await goTo(page, 'landscape');
  await settled(page);
  await expect(page.locator('main .panel svg[role]').first()).toBeVisible();
  expect(asked.filter(Boolean)).toEqual(['engine.wasm', 'extras.wasm']);
});

test('a screen that could not be fetched is tried again in place', async ({ page }) => {
  await page.route('**/extras.wasm*', (route) => route.abort());
  await page.goto(SMALL);
  await atUpdate(page, 3);
  await page.evaluate(() => (window.isSamePage = true));
  await goTo(page, 'landscape');
  await expect(page.getByRole('alert')).toContainText('extras.wasm could not be downloaded');
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(page.locator('.small-models .panel').first()).toBeVisible();
  expect(await page.evaluate(() => window.isSamePage)).toBe(true);
});

test("a host's own query is left alone, and ours still counts", async ({ page }) => {
  await page.goto(`?forcedownload=0&k=2&from=single%20message&view=7${SMALL}`);
  await atUpdate(page, 3);
  await settled(page);
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expect(page).toHaveURL(/\?forcedownload=0&from=single%20message&view=7#\/train\?.*k=2/);
  await page.getByRole('button', { name: 'Share' }).click();
  await expect(page.getByLabel('Link to this screen')).toHaveValue(/\/\?forcedownload=0#\/train/);
});

test('a content security policy is named as the cause, and the documented one works', async ({ page, baseURL }) => {
  const under = async (policy) => {
    await page.unrouteAll();
    await page.route(baseURL, async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, headers: { ...response.headers(), 'content-security-policy': policy } });
    });
    await page.goto('about:blank');
    await page.goto(SMALL);
  };
  const rest =
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; font-src 'self' data:";
  await under(`${rest}; worker-src blob:`);
  await expect(page.getByRole('alert')).toContainText("must allow script-src 'wasm-unsafe-eval'");
  await under(`${rest}; script-src 'self' 'wasm-unsafe-eval'`);
  await expect(page.getByRole('alert')).toContainText('must allow worker-src blob:');
  await under(`${rest}; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:`);
  await atUpdate(page, 3);
});

test('a browser without popovers is told so', async ({ page }) => {
  await page.addInitScript(() => delete HTMLElement.prototype.showPopover);
  await page.goto(SMALL);
  await expect(page.getByRole('alert')).toContainText(/needs Popover API.*Chrome 114/);
});
