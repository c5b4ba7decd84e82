import { atUpdate, expect, expectAccessible, test, updates } from './fixtures.js';

test('a recipe starts a new run with the present seed', async ({ page }) => {
  await page.goto('#/train?seed=7&at=3');
  await atUpdate(page, 3);
  await page.getByRole('button', { name: 'Recipes' }).click();
  await expectAccessible(page);
  await page.getByRole('button', { name: /^Best/ }).click();
  await expect(page).toHaveURL(/[?&]hidden=1024&/);
  await expect(page).toHaveURL(/[?&]seed=7(&|$)/);
  await expect.poll(() => updates(page)).toBeGreaterThan(3);
  await expect(page.locator('[data-part=updates]')).toContainText('% done');
});

test('playing pauses where the rate has faded to zero, and can go on', async ({ page }) => {
  await page.goto('#/train?preset=best&data=bars-and-stripes-4&hidden=8&fadeTo=60&pace=max');
  await atUpdate(page, 0);
  await page.getByTestId('play').click();
  await atUpdate(page, 60);
  await expect(page.getByTestId('play')).toHaveAccessibleName('Play');
  await page.getByTestId('play').click();
  await expect.poll(() => updates(page)).toBeGreaterThan(60);
});

test('training on after the rate has faded says so, and offers the way on', async ({ page }) => {
  await page.goto('#/train?data=bars-and-stripes-3&hidden=4&fadeTo=20&at=20');
  await atUpdate(page, 20);
  const notice = page.getByText('The rate faded to zero at update 20');
  await expect(notice).toBeHidden();
  await page.locator('[data-part=step]').click();
  await page.getByRole('button', { name: 'Go on at rate 0.01' }).click();
  await expect(page).toHaveURL(/changes=21:rate=0.01,fadeTo=0/);
  await expect(notice).toBeHidden();
});
