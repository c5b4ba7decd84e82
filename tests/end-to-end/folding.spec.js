// Settings fold away where the room is needed for pictures: for a presenter, and on a phone.
import { atUpdate, expect, expectAccessible, settled, test } from './fixtures.js';

const QUICK = 'rows=100&hidden=24';
const part = (page, name) => page.locator(`[data-part="${name}"]`).first();
const unfold = (page) => page.getByRole('button', { name: 'Settings', exact: true });

/** The size on screen of one value in each picture. */
function zooms(page) {
  const pictures = ['data-particles', 'weights', 'fantasy-particles'].map((id) => page.getByTestId(id));
  return Promise.all(pictures.map((picture) => picture.evaluate((canvas) => canvas.clientWidth / canvas.width)));
}

for (const [width, height] of [
  [1920, 1080],
  [1024, 768],
]) {
  test(`at ${width} × ${height} a presenter gets larger pictures, and settings are one click away`, async ({
    page,
  }) => {
    await page.setViewportSize({ width, height });
    await page.goto(`#/train?${QUICK}&at=1&hide=divergences`);
    await atUpdate(page, 1);
    await settled(page);
    const usual = await zooms(page);
    await page.getByRole('button', { name: 'Presenter mode' }).click();
    await expect
      .poll(async () => (await zooms(page)).map((zoom, index) => zoom > usual[index]))
      .toEqual([true, true, true]);
    expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(height);
    await expect(part(page, 'rate')).toBeHidden();
    await unfold(page).click();
    await expect(part(page, 'rate')).toBeVisible();
  });
}

test('a lesson shows a presenter the setting that it is about', async ({ page }) => {
  await page.goto('#/lessons/cd-k?step=3&present=true');
  await expect(part(page, 'k')).toBeVisible();
  await expect(unfold(page)).toHaveCount(0);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true });

  test('every bar of controls is one row until its settings are asked for', async ({ page }) => {
    for (const screen of ['train', 'compare', 'inspect', 'landscape']) {
      await page.goto(`#/${screen}?${screen === 'landscape' ? '' : QUICK}`);
      await page
        .locator(`.${screen === 'landscape' ? 'small-models' : screen} .panel`)
        .first()
        .waitFor();
      expect((await page.locator('.run-controls').boundingBox()).height).toBeLessThan(60);
      if (screen === 'train' || screen === 'compare')
        await expect(part(page, 'invitation')).toBeInViewport({ ratio: 1 });
      await unfold(page).tap();
      await expect(part(page, 'more-settings')).toBeInViewport();
    }
    await expectAccessible(page);
  });

  test('slow motion shows Next, the stage and its arithmetic together', async ({ page }) => {
    await page.goto(`#/inspect?${QUICK}`);
    await page.locator('.stepper').evaluate((stepper) => stepper.scrollIntoView());
    for (let stage = 1; stage <= 11; stage++) {
      await expect(page.getByTestId('stage-place')).toContainText(`stage ${stage} of 11`);
      for (const shown of ['[data-part=stage-next]', '.stage-row > [data-when=now]', '.ledger'])
        await expect(page.locator(shown)).toBeInViewport({ ratio: 0.99 });
      await part(page, 'stage-next').tap();
    }
  });
});
