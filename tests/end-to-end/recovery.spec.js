// Whatever breaks, the page says so, and the run can be had back bit for bit.
import { chromium } from '@playwright/test';
import { atUpdate, enter, expect, expectAccessible, FIRST_VISIT, pictureOf, test, updates } from './fixtures.js';
import { downloaded, drop, expectModelOn, modelOn, openFromMenu, saveFromMenu, SMALL, smallLink } from './keeping.js';
import { step, uninterrupted, untilKept, useOwnData } from './keeping.js';
import { kill, recover, untilAlive, watchWorkers } from './workers.js';

const TABLE = 'tests/fixtures/inputs/read/label-first.csv';
const part = (page, name) => page.locator(`[data-part=${name}]`);
const measuredAt = (page, update) =>
  expect(part(page, 'divergences')).toContainText(new RegExp(`at update ${update}(?!\\d)|第 ${update} 次更新时`));
const replayed = (page) => expect(part(page, 'updates')).not.toContainText(/replaying|重放/);

test.beforeEach(({ page }) => watchWorkers(page));

test('a trainer that dies while it plays comes back with its changes', async ({ page }) => {
  await page.goto(smallLink({ changes: '5:k=3', at: 20, pace: 30 }));
  await atUpdate(page, 20);
  await page.getByTestId('play').click();
  await expect.poll(() => updates(page)).toBeGreaterThan(25);
  await kill(page, 'training');
  await expect(page.getByTestId('play')).toHaveAccessibleName('Play');
  const reached = await updates(page);
  await expectAccessible(page);
  await recover(page);
  // Too early for the new worker, as a rule. That must not bring the notice back.
  await part(page, 'pace').locator('input').press('ArrowRight');
  await replayed(page);
  await atUpdate(page, reached);
  await step(page, 1);
  await measuredAt(page, reached + 1);
  expect(await modelOn(page)).toEqual(await uninterrupted(SMALL, [{}, 5], [{ k: 3 }, reached - 4]));
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('an import whose worker dies can be finished, and so can the run on its data', async ({ page }) => {
  await page.goto(smallLink({ lang: 'zh-CN' }));
  await atUpdate(page, 0);
  await drop(page, TABLE);
  const use = page.locator('dialog .own-data-actions .primary');
  await expect(use).toBeEnabled();
  await kill(page, 'importing');
  await use.click();
  await expect(page.locator('dialog').getByRole('alert')).toContainText('后台线程已停止');
  await use.click();
  await expect(page).toHaveURL(/data=own:label-first/);

  await step(page, 2);
  await measuredAt(page, 2);
  const weights = await pictureOf(page.getByTestId('weights'));
  await kill(page, 'training');
  await recover(page, '后台线程已停止（killed）。按“恢复”', '恢复');
  await replayed(page);
  await expect.poll(() => pictureOf(page.getByTestId('weights'))).toBe(weights);
  await step(page, 1);
  await measuredAt(page, 3);
});

test('measuring goes on after each of its workers has died', async ({ page }) => {
  await page.goto('#/train?hidden=32&rows=20&view.divergences=against-k');
  await kill(page, 'slow-measuring');
  await recover(page);
  await measuredAt(page, 0);
  await part(page, 'divergences').locator('.tabs label').first().click();
  await kill(page, 'measuring');
  await step(page, 1);
  await recover(page);
  await measuredAt(page, 1);
  await expect(page.getByTestId('log-likelihood')).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('compared runs go on level after one has died', async ({ page }) => {
  await page.goto('#/compare?data=bars-and-stripes-4&hidden=6&until=12');
  await expect(part(page, 'run-2')).toBeVisible();
  const finish = async () => {
    await expect(page.locator('[data-part=particles][data-update="12"]')).toHaveCount(2);
    return Promise.all((await page.getByTestId('dreams').all()).map(pictureOf));
  };
  await page.getByTestId('play').click();
  const undisturbed = await finish();

  await part(page, 'reset').click();
  await atUpdate(page, 0);
  await enter(part(page, 'until').locator('input'), '5');
  await page.getByTestId('play').click();
  await atUpdate(page, 5);
  await kill(page, 'dreaming');
  await kill(page, 'training');
  await recover(page);
  await untilAlive(page, 'dreaming');
  await enter(part(page, 'until').locator('input'), '12');
  await page.getByTestId('play').click();
  expect(await finish()).toEqual(undisturbed);
});

const screens = [
  ['small-models', '#/landscape?updates=3', '[data-part=updates] b', '4'],
  ['try-it', '#/play?view=dream', '[data-testid=steps]', /^[1-9]/],
  [
    'inspecting',
    `#/inspect?${new URLSearchParams({ ...SMALL, 'view.inspect': 'health' })}`,
    '[data-part=health-units]',
    /./,
  ],
];

for (const [service, link, sign, text] of screens) {
  test(`a screen comes back after its ${service} worker has died`, async ({ page }) => {
    await page.goto(link);
    await expect(page.locator('.panel').first()).toBeVisible();
    await kill(page, service);
    // A screen that is at work notices at once, and the notice then covers this button.
    await part(page, 'step').dispatchEvent('click');
    await recover(page);
    await untilAlive(page, service);
    await expect(page.locator(sign)).toHaveText(text);
    await expect(page.getByRole('alert')).toHaveCount(0);
  });
}

test('when memory really runs out, the run goes on from a smaller batch', async ({ served, launchOptions }) => {
  const args = [...launchOptions.args, '--js-flags=--wasm-max-mem-pages=960'];
  const browser = await chromium.launch({ ...launchOptions, args });
  try {
    const page = await browser.newPage();
    const settings = { hidden: 256 };
    await page.goto(`${served}#/train?${new URLSearchParams({ ...settings, at: 2, hide: 'divergences,energies' })}`);
    await atUpdate(page, 2);
    await enter(part(page, 'batch').locator('input'), 'all');
    await expect(page).toHaveURL(/batch=all/);
    await part(page, 'step').click();
    await recover(page, 'memory ran out');
    await expect(page.locator('html[data-settled]')).toBeAttached();
    await enter(part(page, 'batch').locator('input'), '32');
    await expect(page).toHaveURL(/changes=2:batch=32/);
    await step(page, 1);
    await expectModelOn(page, await uninterrupted(settings, [{}, 2], [{ batch: 32 }, 1]));
  } finally {
    await browser.close();
  }
});

test('when storage is full, the notice saves the run', FIRST_VISIT, async ({ page, served }) => {
  const session = await page.context().newCDPSession(page);
  await session.send('Storage.overrideQuotaForOrigin', { origin: new URL(served).origin, quotaSize: 1 });
  await page.goto(smallLink({ at: 10 }));
  await atUpdate(page, 10);
  const file = await downloaded(page, page.getByRole('status').getByRole('button', { name: 'Save the run' }));
  expect(await uninterrupted({ from: file.buffer }, [{}, 1])).toEqual(await uninterrupted(SMALL, [{}, 11]));
});

test('an autosave that is cut short leaves the one before it whole', async ({ page }) => {
  await page.goto(smallLink({ at: 10 }));
  await untilKept(page, 10);
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      if (key.startsWith('attachment:data-')) throw new DOMException('out of memory', 'DataCloneError');
      return put.call(this, value, key);
    };
  });
  await useOwnData(page, TABLE);
  await atUpdate(page, 0);
  await step(page, 1);
  await expect(page.getByRole('status')).toContainText('could not keep the run');
  await page.reload();
  await page.getByRole('button', { name: 'Resume' }).click();
  await atUpdate(page, 10);
  expect(await modelOn(page)).toEqual(await uninterrupted(SMALL, [{}, 10]));
});

test('a file that is cut short says so in both languages, and the run stays', async ({ page }) => {
  await page.goto(smallLink({ at: 10 }));
  await atUpdate(page, 10);
  const file = await saveFromMenu(page, 'Save the run');
  for (const length of [20, file.buffer.length - 1]) {
    await openFromMenu(page, { ...file, buffer: file.buffer.subarray(0, length) });
    await expect(page.getByRole('alert')).toContainText('cut short');
    if (length === 20) await page.getByRole('button', { name: 'Dismiss' }).click();
  }
  expect(await modelOn(page)).toEqual(await uninterrupted(SMALL, [{}, 10]));
  await page.getByRole('button', { name: 'Glossary, display and about' }).click();
  await page.getByText('简体中文').click();
  await expect(page.getByRole('alert')).toHaveText(/^[^a-z]*截断[^a-z]*$/);
});

test('a shared link says when it has been cut short, wherever the cut is', async ({ page }) => {
  await page.goto(smallLink({ changes: '5:rate=0.25', at: 12 }));
  await atUpdate(page, 12);
  await page.getByRole('button', { name: 'Share' }).click();
  const link = await page.getByLabel('Link to this screen').inputValue();
  await page.keyboard.press('Escape');
  const notice = page.getByRole('alert').filter({ hasText: 'This link was cut short' });
  // Each of these leaves a link that is good in itself.
  for (const end of [link.length - 1, link.indexOf('&at='), link.indexOf('0.25') + 3]) {
    await page.goto(link.slice(0, end));
    await expect(notice).toBeVisible();
    await expect(page).not.toHaveURL(/length=|rate=0.2(&|$)/);
    await page.goto(link.replaceAll(':rate=', '%3Arate%3D'));
    await expect(notice).toHaveCount(0);
    await atUpdate(page, 12);
  }
});

test('when a link cannot be opened, the address goes back to the run that stays', async ({ page }) => {
  await page.goto(smallLink({ at: 3 }));
  await atUpdate(page, 3);
  await page.goto('#/train?data=bars-and-str');
  await expect(page.getByRole('alert')).toContainText('no data set called');
  await expect(page).toHaveURL(/data=bars-and-stripes-4.*hidden=6/);
});
