// Panels in other people's pages: live in a frame, or recorded.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { atUpdate, expect, FIRST_VISIT, settled, test as base, updates } from './fixtures.js';
import { downloaded, modelOn, smallLink, step } from './keeping.js';
import { STORES_NOTHING } from './warm-browser.js';

/** Serves a page from another origin than rbm-lab's. */
const test = base.extend({
  host: async ({ page }, use) => {
    let html = '';
    const server = createServer(({ url }, response) => {
      const [, file, type] = /^\/(reveal\.(js|css))$/.exec(url) ?? [];
      response.setHeader(
        'Content-Type',
        { js: 'text/javascript', css: 'text/css' }[type] ?? 'text/html; charset=utf-8',
      );
      response.end(file ? readFileSync(`node_modules/reveal.js/dist/${file}`) : `<!doctype html>${html}`);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    await use(async (body) => {
      html = body;
      await page.goto(`http://127.0.0.1:${server.address().port}${STORES_NOTHING}`);
      return (await page.locator('iframe').first().elementHandle()).contentFrame();
    });
    server.closeAllConnections();
    server.close();
  },
});

const frameOf = (attributes) => `<iframe ${attributes} width="700" height="400"></iframe>`;

async function expectToRest(frame) {
  await expect(frame.locator('main:not([inert]) > *')).toHaveCount(0);
  await settled(frame);
}

test("a panel's embed code fills its frame at any size, rests out of view, and keeps nothing", async ({
  page,
  host,
  served,
}) => {
  await page.goto(smallLink({ at: 5, pace: 30 }));
  await atUpdate(page, 5);
  await step(page, 1);
  await page.locator('[data-part=weights]').hover();
  await page.getByRole('button', { name: 'Embed or record: Weights' }).click();
  const code = await page.getByLabel('Embed code', { exact: true }).inputValue();
  await settled(page);

  const frame = await host(`${code}<div style="height: 300vh"></div>`);
  await atUpdate(frame, 6);
  await expect(frame.locator('.panel, .top-bar, input, .notice').filter({ visible: true })).toHaveAttribute(
    'data-part',
    'weights',
  );
  for (const [width, height] of [
    [1200, 650],
    [300, 500],
    [420, 220],
  ]) {
    await page.locator('iframe').evaluate((element, size) => Object.assign(element, size), { width, height });
    const spare = () =>
      frame.locator('[data-part=weights]').evaluate((panel) => {
        const { width, bottom } = panel.getBoundingClientRect();
        return Math.max(
          Math.abs(innerWidth - width),
          Math.abs(innerHeight - bottom),
          document.documentElement.scrollHeight - innerHeight,
        );
      });
    await expect.poll(spare).toBeLessThan(20);
  }
  await frame.getByTestId('play').click();
  await expect.poll(() => updates(frame)).toBeGreaterThan(10);
  await page.evaluate(() => scrollTo(0, 2000));
  await expectToRest(frame);
  await page.evaluate(() => scrollTo(0, 0));
  await expect(frame.getByRole('button', { name: 'Pause' })).toBeVisible();
  await frame.getByTestId('play').click();
  await settled(frame);

  await page.goto(`${served}#/train?data=xor`);
  await page.getByRole('button', { name: 'File', exact: true }).click();
  await expect(page.locator('.kept-run')).toHaveText([/\b6\b/]);
});

test('in a reveal.js deck, the clicker goes through a derivation and then on to the next slide', async ({
  page,
  host,
  served,
}) => {
  const link = `${served}#/landscape?view=derivation&derivation.of=kl&show=derivation`;
  const frame = await host(`<link rel="stylesheet" href="reveal.css"><div class="reveal"><div class="slides">
    <section>${frameOf(`src="${link}"`)}</section><section>Next</section></div></div>
    <script src="reveal.js"></script><script>Reveal.initialize({ transition: 'fade' })</script>`);
  const lines = frame.getByTestId('line-value').filter({ visible: true });
  await lines.click();
  for (const shown of [2, 3]) {
    await page.keyboard.press('PageDown');
    await expect(lines).toHaveCount(shown);
  }
  expect(await page.evaluate('Reveal.getIndices().h')).toBe(0);
  await page.keyboard.press('PageDown');
  await expect(page.locator('section.present')).toHaveText('Next');
  await expectToRest(frame);
  await page.evaluate('Reveal.prev()');
  await expect(lines).toHaveCount(3);
});

test('a frame that has never been in view has its picture, for printing', async ({ host, served }) => {
  const link = `${served}${smallLink({ at: 7, show: 'weights,updates' })}`;
  const frame = await host(`<div style="height: 300vh"></div>${frameOf(`src="${link}"`)}`);
  const canvas = frame.locator('main[inert] [data-part=weights] canvas').first();
  await expect(canvas).toBeVisible();
  await expectToRest(frame);
  await atUpdate(frame, 7);
  const shades = await canvas.evaluate(
    (still) => new Set(still.getContext('2d').getImageData(0, 0, still.width, still.height).data).size,
  );
  expect(shades).toBeGreaterThan(10);
});

test(
  'it runs in a sandbox and as srcdoc, where Copy and Save say what became of them',
  FIRST_VISIT,
  async ({ page, host, served }) => {
    let frame = await host(frameOf(`sandbox="allow-scripts" src="${served}${smallLink({ at: 7 })}"`));
    await atUpdate(frame, 7);
    await frame.locator('[data-part=share]').click();
    await frame.getByRole('button', { name: 'Copy', exact: true }).click();
    await expect(frame.locator('.share-link')).toContainText(/Copied|copy it with the keyboard/);
    await page.keyboard.press('Escape');
    await frame.getByRole('button', { name: 'File', exact: true }).click();
    await frame.getByRole('button', { name: 'Save the model' }).click();
    await expect(frame.locator('.notices')).toContainText('If no file was saved');

    const offline = readFileSync('dist/rbm-lab.html', 'utf8').replaceAll('&', '&amp;').replaceAll('"', '&quot;');
    frame = await host(
      frameOf(
        `sandbox="allow-scripts" name="${smallLink({ at: 9, show: 'weights,updates,step' })}" srcdoc="${offline}"`,
      ),
    );
    await atUpdate(frame, 9);
    await step(frame, 1);
    await expect(frame.locator('.notice, .top-bar').filter({ visible: true })).toHaveCount(0);
  },
);

test('show names a part that does not exist, and on Try it still chooses how chains are drawn', async ({ page }) => {
  await page.goto('#/play?view=repair&region=none&show=repairs,samples');
  await expect(page.getByRole('radio', { name: 'bits' })).toBeChecked();
  await expect(page.locator('.panel').filter({ visible: true })).toHaveAttribute('data-part', 'repairs');
  await page.goto(smallLink({ show: 'wieghts' }));
  await expect(page.getByRole('alert')).toContainText('no part called "wieghts"');
});

test('a panel is recorded by replay, can be cancelled, and leaves the run as it was', async ({ page }) => {
  await page.goto(smallLink({ at: 200 }));
  await atUpdate(page, 200);
  const before = await modelOn(page);
  const ask = async (frames) => {
    await page.locator('[data-part=weights]').hover();
    await page.getByRole('button', { name: 'Embed or record: Weights' }).click();
    await page.getByRole('button', { name: 'Record as a GIF' }).click();
    await page.getByLabel('Frames').fill(frames);
    return page.getByRole('button', { name: 'Record', exact: true });
  };
  await (await ask('200')).click();
  await expect(page.getByText(/Frame [1-9]/)).toBeVisible();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await settled(page);
  await atUpdate(page, 200);

  const { name, buffer } = await downloaded(page, await ask('3'));
  const frames = await page.evaluate(async (base64) => {
    const data = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const decoder = new ImageDecoder({ type: 'image/gif', data });
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const sums = [];
    for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
      const { image } = await decoder.decode({ frameIndex });
      const pixels = new Uint8Array(image.allocationSize());
      await image.copyTo(pixels);
      // The counter is at the foot, and differs by itself.
      sums.push(pixels.slice(0, pixels.length * 0.8).reduce((sum, level) => sum + level, 0));
    }
    return sums;
  }, buffer.toString('base64'));
  expect([name, new Set(frames).size]).toEqual(['rbm-weights-0-200.gif', 3]);
  await settled(page);
  expect(await modelOn(page)).toEqual(before);
});
