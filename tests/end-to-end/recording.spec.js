import { expect, test } from './fixtures.js';
import { downloaded } from './keeping.js';

test('a GIF of one phase alone is captioned with the updates that the counter shows', async ({ page }) => {
  await page.addInitScript(() => {
    const { fillText } = OffscreenCanvasRenderingContext2D.prototype;
    window.captions = [];
    OffscreenCanvasRenderingContext2D.prototype.fillText = function (words, ...place) {
      window.captions.push([words, document.querySelector('[data-part=updates] b').textContent]);
      fillText.call(this, words, ...place);
    };
  });
  await page.goto('#/landscape?updates=300&phases=positive&alone=30');
  await expect(page.locator('[data-part=updates] b')).toHaveText('330');
  const panel = page.locator('[data-part=pushes]');
  await panel.hover();
  await panel.getByRole('button', { name: 'Embed or record' }).click();
  await page.getByRole('button', { name: 'Record as a GIF' }).click();
  await page.getByLabel('Frames').fill('2');
  const { name } = await downloaded(page, page.getByRole('button', { name: 'Record', exact: true }));
  expect(name).toBe('rbm-pushes-300-330.gif');
  expect(await page.evaluate(() => window.captions)).toEqual([
    [expect.stringMatching(/ 300$/), '300'],
    [expect.stringMatching(/ 330$/), '330'],
  ]);
});
