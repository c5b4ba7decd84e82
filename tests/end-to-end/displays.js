// Shows one page on each of the displays that it is made for, without loading it again.
import { writeFileSync } from 'node:fs';
import { expect, test } from './fixtures.js';
import { findLayoutFaults, recordCanvasText } from './layout-faults.js';

/** Each differs in size from the next, or Chromium would not tell the page that its scale has changed. */
const DISPLAYS = {
  phone: { width: 390, height: 664, deviceScaleFactor: 3, mobile: true },
  presenter: { width: 1024, height: 768, deviceScaleFactor: 1, isPresenting: true },
  laptop: { width: 1280, height: 720, deviceScaleFactor: 1.25 },
  projector: { width: 1024, height: 768, deviceScaleFactor: 2 },
};

/** Runs in the page. A chart takes a frame to learn its new size, and another to draw itself. */
async function redraw(isPresenting) {
  // A window that filled the screen would no longer have the size that was asked for.
  document.documentElement.requestFullscreen = undefined;
  document.querySelector(`.presenter-button[aria-pressed=${!isPresenting}]`)?.click();
  await document.fonts.ready;
  for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
}

/** Call before the page is opened. Playwright cannot change a page's scale, so this asks Chromium itself. */
export async function displaysFor(page) {
  await page.addInitScript(recordCanvasText);
  const chromium = await page.context().newCDPSession(page);
  let present;

  async function showOn(name) {
    const { isPresenting = false, mobile = false, ...screen } = DISPLAYS[name];
    if (name !== present) {
      await Promise.all([
        chromium.send('Emulation.setDeviceMetricsOverride', { ...screen, mobile }),
        chromium.send('Emulation.setTouchEmulationEnabled', { enabled: mobile }),
      ]);
    }
    present = name;
    await page.evaluate(redraw, isPresenting);
  }

  /**
   * Goes from the phone to the projector, and the next time back again. It goes on after a fault, so that one run lists
   * them all. Each leaves a picture in test-results/.
   */
  async function expectLegible(title) {
    const names = Object.keys(DISPLAYS);
    for (const name of present === names.at(-1) ? names.reverse() : names) {
      await showOn(name);
      const faults = await page.evaluate(findLayoutFaults);
      expect.soft(faults, `${title}, on the ${name}`).toEqual([]);
      if (faults.length === 0) continue;
      const { data } = await chromium.send('Page.captureScreenshot', { captureBeyondViewport: true });
      writeFileSync(test.info().outputPath(`${title} ${name}.png`.replace(/[^\w.]+/g, '-')), data, 'base64');
    }
  }

  return { showOn, expectLegible };
}
