// Shows one page on each of the displays that it is made for, without loading it again.
import { writeFileSync } from 'node:fs';
import { expect, test } from './fixtures.js';
import { findLayoutFaults, recordCanvasText } from './layout-faults.js';

/** Each differs in size from the one before, or Chromium would not tell the page that its scale has changed. */
const DISPLAYS = {
  presenter: { width: 1024, height: 768, deviceScaleFactor: 1, isPresenting: true },
  phone: { width: 390, height: 664, deviceScaleFactor: 3, mobile: true },
  projector: { width: 1024, height: 768, deviceScaleFactor: 2 },
  laptop: { width: 1280, height: 720, deviceScaleFactor: 1.25 },
};

/** A chart takes a frame to learn its new size, and another to draw itself. */
async function afterRedrawing() {
  await document.fonts.ready;
  for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
}

/** Call before the page is opened. Playwright cannot change a page's scale, so this asks Chromium itself. */
export async function displaysFor(page) {
  await page.addInitScript(recordCanvasText);
  const chromium = await page.context().newCDPSession(page);

  async function showOn(name, changes) {
    const { isPresenting = false, mobile = false, ...screen } = { ...DISPLAYS[name], ...changes };
    await chromium.send('Emulation.setDeviceMetricsOverride', { ...screen, mobile });
    await chromium.send('Emulation.setTouchEmulationEnabled', { enabled: mobile });
    await page.evaluate((wanted) => {
      // A window that filled the screen would no longer have the size that was asked for.
      document.documentElement.requestFullscreen = undefined;
      document.querySelector(`.presenter-button[aria-pressed=${!wanted}]`)?.click();
    }, isPresenting);
    await page.evaluate(afterRedrawing);
  }

  /** Goes on after a fault, so that one run lists them all. Each leaves a picture in test-results/. */
  async function expectLegible(title) {
    for (const name of Object.keys(DISPLAYS)) {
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
