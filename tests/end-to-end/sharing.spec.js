import { encode } from 'uqr';
import { atUpdate, enter, expect, expectAccessible, expectNoSidewaysScroll, test } from './fixtures.js';
import { downloaded, modelOn, SMALL, smallLink, step, uninterrupted } from './keeping.js';

test('a shared link replays changes made by hand, and its QR code holds it', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto(smallLink({ at: 12 }));
  await atUpdate(page, 12);
  await enter(page.locator('[data-part=rate] input'), '0.3');
  await expect(page).toHaveURL(/changes=12:rate=0.3/);
  await step(page, 3);
  await page.getByRole('button', { name: 'Share' }).click();
  await page.getByRole('button', { name: 'Copy' }).click();
  await expect(page.getByRole('button', { name: 'Copied' })).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await expect(page.getByRole('dialog')).toContainText('Only this computer can open this address');
  await expectAccessible(page);

  const code = page.getByRole('img', { name: 'QR code' });
  const { data } = encode(link, { border: 4 });
  const isDark = (path, rows) =>
    rows.map((row, y) => row.map((_, x) => path.isPointInFill({ x: x + 0.5, y: y + 0.5 })));
  expect(await code.locator('path').evaluate(isDark, data)).toEqual(data);
  await code.click();
  expect((await code.boundingBox()).height).toBeGreaterThan(650);

  const student = await context.newPage();
  await student.goto(link);
  await atUpdate(student, 15);
  expect(await modelOn(student)).toEqual(await uninterrupted(SMALL, [{}, 12], [{ rate: 0.3 }, 3]));
});

test('a link can leave out the replay, and a very long one needs no QR code', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const changes = Array.from({ length: 300 }, (_, index) => `${index + 1}:rate=0.0${(index % 2) + 1}`).join(';');
  await page.goto(smallLink({ changes }));
  await atUpdate(page, 300);
  await page.getByRole('button', { name: 'Share' }).click();
  await expect(page.getByRole('dialog')).toContainText('too long for a QR code');
  await page.getByLabel('Replay to update 300').uncheck();
  await expect(page.getByLabel('Link to this screen')).toHaveValue(/300:rate=0.02.*&at=0$/);
  await expectNoSidewaysScroll(page);
});

/** Its size, and for each [r, g, b] how many pixels are near it, above and below a line. */
async function survey([base64, colours]) {
  const picture = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
  const { width, height } = picture;
  const context = new OffscreenCanvas(width, height).getContext('2d');
  context.drawImage(picture, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const counts = colours.map(() => [0, 0]);
  for (let at = 0; at < data.length; at += 4) {
    const colour = colours.findIndex((rgb) => rgb.every((level, part) => Math.abs(data[at + part] - level) < 12));
    if (colour >= 0) counts[colour][at < data.length / 4 ? 0 : 1]++;
  }
  return { width, height, counts };
}

test('a panel becomes a picture the size of a slide, and the page is left as it was', async ({ page }) => {
  const ORANGE = [0xe8, 0x71, 0x0a];
  const titleColours = { 'data-particles': [0xa8, 0x4a, 0x00], energies: [0x1b, 0x22, 0x30] };
  await page.goto(smallLink({ at: 40, theme: 'light' }));
  await expect(page.locator('[data-part=divergences]')).toContainText('update 40');
  await expect(page.locator('[data-part=picture]')).toHaveCount(await page.locator('.panel').count());
  for (const [part, titleColour] of Object.entries(titleColours)) {
    const panel = page.locator(`.panel[data-part=${part}]`);
    const box = await panel.boundingBox();
    await panel.hover();
    const { name, buffer } = await downloaded(page, panel.getByRole('button', { name: 'Save as a picture' }));
    expect(name).toBe(`rbm-${part}.png`);
    const { width, height, counts } = await page.evaluate(survey, [buffer.toString('base64'), [titleColour, ORANGE]]);
    expect(Math.max(width / 1920, height / 1080)).toBe(1);
    expect(counts[0][0], 'the title').toBeGreaterThan(1000);
    expect(counts[1][1], 'the drawing').toBeGreaterThan(300);
    await expect.poll(() => panel.boundingBox()).toEqual(box);
  }
});

test('a picture shows what the controls are set to, and nothing that can be pressed', async ({ page }) => {
  await page.goto('#/landscape?view=network');
  const panel = page.locator('.panel[data-part=network]');
  await panel.hover();
  // The panel is copied as it stands behind the curtain, so this notes what is in view there.
  const pictured = panel.evaluate(async (element) => {
    while (!element.matches('[data-pictured]')) await new Promise(requestAnimationFrame);
    const controls = [...element.querySelectorAll('button, input')].filter((control) => control.checkVisibility());
    return { controls: controls.length, words: element.innerText };
  });
  await downloaded(page, panel.getByRole('button', { name: 'Save as a picture' }));
  expect(await pictured).toEqual({ controls: 0, words: expect.stringMatching(/machine\s+Graph\s+Click/) });
  await expect(panel.getByRole('button', { name: 'Block Gibbs step' })).toBeVisible();
});
