// The methods that need no Z, and the Ising sets, as the page offers them. tests/engine/ checks their mathematics.
import { atUpdate, expect, numberIn, settled, test } from './fixtures.js';
import { modelOn, SMALL, smallLink, step, uninterrupted } from './keeping.js';

const part = (page, name) => page.locator(`[data-part="${name}"]`);

test('a run changes to a method without Z half-way, and keeps its bits and its guess over a reload', async ({
  page,
}) => {
  await page.goto(smallLink({ at: 5 }));
  await atUpdate(page, 5);
  await part(page, 'method').locator('select').selectOption('nce');
  await step(page, 3);
  await settled(page);
  const guess = await numberIn(page.getByTestId('log-z-guess'));
  expect(Math.abs(guess - (await numberIn(page.getByTestId('log-z-truth'))))).toBeLessThan(0.5);

  await page.reload();
  await page.getByRole('button', { name: 'Resume' }).click();
  await atUpdate(page, 8);
  await step(page, 1);
  await part(page, 'method').locator('select').selectOption('mpf');
  await step(page, 2);
  await expect(part(page, 'log-z-guess')).toHaveCount(0);
  await expect(part(page, 'fantasy-particles')).toContainText('every one-pixel flip');
  expect(await modelOn(page)).toEqual(
    await uninterrupted(SMALL, [{}, 5], [{ method: 'nce' }, 4], [{ method: 'mpf' }, 2]),
  );
});

test('the slider chooses the magnet’s temperature, and the Dreams view follows it', async ({ page }) => {
  const magnetisation = () => numberIn(page.getByTestId('units-on-data'));
  await page.goto('#/inspect?data=ising-6-1.5&hidden=4&view.inspect=dreams');
  await expect.poll(magnetisation).toBeGreaterThan(0.95);
  await expect(part(page, 'neighbours')).toContainText('Energy per spin');

  await part(page, 'magnet').click();
  await page.getByRole('slider', { name: /Temperature/ }).press('End');
  await expect(page).toHaveURL(/data=ising-6-4(&|$)/);
  await expect.poll(magnetisation).toBeLessThan(0.4);

  await page.goto('#/inspect?data=bars-and-stripes-3&hidden=4&view.inspect=dreams');
  await expect(part(page, 'units-on')).toContainText('Share of units that are on');
  expect(await magnetisation()).toBe(0.5);
});
