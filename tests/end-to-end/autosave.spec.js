import { atUpdate, expect, FIRST_VISIT, test } from './fixtures.js';
import { modelOn, SMALL, smallLink, step, uninterrupted, untilKept } from './keeping.js';

async function acceptOffer(page, update) {
  await expect(page.getByRole('status')).toContainText(`update ${update}.`);
  await page.getByRole('button', { name: 'Resume' }).click();
  await atUpdate(page, update);
}

test('each of two tabs gets its own run back after a reload', async ({ page, context }) => {
  const tabs = [
    { tab: page, seed: 3, at: 30 },
    { tab: await context.newPage(), seed: 4, at: 45 },
  ];
  for (const { tab, seed, at } of tabs) {
    await tab.goto(smallLink({ seed, at }));
    await untilKept(tab, at);
    await expect(tab.getByRole('button', { name: 'Resume' })).toHaveCount(0);
  }
  for (const { tab, seed, at } of tabs) {
    await tab.reload();
    await acceptOffer(tab, at);
    await step(tab, 1);
    expect(await modelOn(tab)).toEqual(await uninterrupted({ ...SMALL, seed }, [{}, at + 1]));
  }
});

test(
  'a new tab offers a run whose tab crashed, and the menu keeps it once turned down',
  FIRST_VISIT,
  async ({ page, context }) => {
    const lost = await context.newPage();
    await lost.goto(smallLink({ at: 25 }));
    await untilKept(lost, 25);
    const [crashed, browser] = [lost.waitForEvent('crash'), await context.newCDPSession(lost)];
    // A crashed page never answers.
    browser.send('Page.crash').catch(() => undefined);
    await crashed;
    await page.goto('#/train?data=bars-and-stripes-3');
    await expect(page.getByRole('status')).toContainText('update 25.');
    await page.getByRole('button', { name: 'Dismiss' }).click();
    await page.getByRole('button', { name: 'File', exact: true }).click();
    await page.getByRole('button', { name: /^Bars and stripes 4×4, PCD/ }).click();
    await atUpdate(page, 25);
    expect(await modelOn(page)).toEqual(await uninterrupted(SMALL, [{}, 25]));
  },
);

test('a run is kept while it plays', async ({ page }) => {
  await page.goto(smallLink({ pace: 30 }));
  await page.getByTestId('play').click();
  await page.getByRole('button', { name: 'File', exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText(/kept the run as of update [1-9]/);
});

const troubles = {
  'storage is full': async (page, origin) => {
    const session = await page.context().newCDPSession(page);
    await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  },
  'blocks storage': (page) =>
    page.addInitScript(() => {
      const get = () => {
        throw new DOMException('denied', 'SecurityError');
      };
      for (const name of ['indexedDB', 'sessionStorage']) Object.defineProperty(window, name, { get });
    }),
};

for (const [message, arrange] of Object.entries(troubles)) {
  test(`training goes on after "${message}"`, FIRST_VISIT, async ({ page, served }) => {
    await arrange(page, new URL(served).origin);
    await page.goto(smallLink({ at: 10 }));
    await expect(page.getByRole('status')).toContainText(message);
    await step(page, 1);
    expect(await modelOn(page)).toEqual(await uninterrupted(SMALL, [{}, 11]));
    await expect(page.getByRole('alert')).toHaveCount(0);
  });
}
