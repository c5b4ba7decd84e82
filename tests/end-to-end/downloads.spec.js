// What someone on a slow or broken network sees.
import { expect, FIRST_VISIT, test } from './fixtures.js';

const SCRIPT = '**/page/index-*.js';

test('on a slow network a bar follows the bytes, and nothing speaks of failure', FIRST_VISIT, async ({ page }) => {
  const chromium = await page.context().newCDPSession(page);
  await chromium.send('Network.enable');
  const slow = { offline: false, latency: 20, downloadThroughput: 600_000, uploadThroughput: -1 };
  await chromium.send('Network.emulateNetworkConditions', slow);
  // The script and the held-out digits wait for the test, so that it sees both stages on any machine.
  const [script, digits] = [SCRIPT, '**/t10k-bits.gz*'].map((url) => new Promise((hold) => page.route(url, hold)));
  await page.goto('', { waitUntil: 'commit' });
  const card = page.locator('#downloads');
  await expect(card.getByRole('progressbar')).toBeVisible();
  await expect(page.locator('body')).toHaveText(/^Downloading rbm-lab…\s+正在下载 rbm-lab……$/, { useInnerText: true });

  await card.getByRole('progressbar').evaluate((bar) => {
    window.shares = [];
    new MutationObserver(() => window.shares.push(bar.position)).observe(bar, { attributes: true });
  });
  await (await script).continue();
  await expect(card).toHaveText(/handwritten digits…\s+1\.\d\d of 1\.\d\d MB/, { useInnerText: true });
  await expect(page.getByRole('navigation')).toBeVisible();
  await expect(card).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
  await (await digits).continue();

  await expect(page.getByTestId('data-particles')).toBeVisible();
  await expect(card).toBeHidden();
  const shares = await page.evaluate(() => window.shares);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(new Set(shares).size).toBeGreaterThan(10);
  expect(shares.at(-1)).toBeCloseTo(1);
});

test('a script that does not arrive is reported, in place of the bar', async ({ page }) => {
  await page.route(SCRIPT, (route) => route.abort());
  await page.goto('');
  await expect(page.getByRole('alert')).toContainText('could not start');
  await expect(page.getByRole('progressbar')).toBeHidden();
});

test.describe('without JavaScript', () => {
  test.use({ javaScriptEnabled: false });

  test('the page says that it needs it', async ({ page }) => {
    await page.goto('');
    await expect(page.locator('noscript p')).toBeVisible();
    await expect(page.getByRole('progressbar')).toBeHidden();
  });
});
