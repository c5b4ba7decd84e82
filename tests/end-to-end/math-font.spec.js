// Formulas must look right on a device that has no math font of its own.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { allFormulas, mathFontLicence } from '../../scripts/math-font.ts';
import { typeset } from '../../www/state/lessons/tex.ts';
import { expect, FIRST_VISIT, test } from './fixtures.js';

/** Shows the formulas, and asks the browser which of their symbols it drew with a font that the page did not bring. */
async function borrowedSymbols(page, formulas) {
  const symbols = await page.evaluate(async (markup) => {
    document.body.innerHTML = markup;
    await document.fonts.load('1em Formulas');
    const leaves = [...document.querySelectorAll('math :is(mi, mo, mn, mtext):not(:has(*))')];
    const different = new Set(new Map(leaves.map((leaf) => [leaf.outerHTML, leaf])).values());
    const drawn = leaves.filter((leaf) => different.has(leaf) && /[^\s\p{Format}]/u.test(leaf.textContent));
    for (const leaf of drawn) leaf.classList.add('asked');
    await new Promise(requestAnimationFrame);
    return drawn.map((leaf) => leaf.textContent);
  }, formulas.join(''));
  const chromium = await page.context().newCDPSession(page);
  await chromium.send('DOM.enable');
  await chromium.send('CSS.enable');
  const { root } = await chromium.send('DOM.getDocument');
  const { nodeIds } = await chromium.send('DOM.querySelectorAll', { nodeId: root.nodeId, selector: '.asked' });
  const used = await Promise.all(nodeIds.map((nodeId) => chromium.send('CSS.getPlatformFontsForNode', { nodeId })));
  return symbols.filter((_, index) => used[index].fonts.some(({ isCustomFont }) => !isCustomFont));
}

for (const [where, url] of Object.entries({ served: '', offline: pathToFileURL('dist/rbm-lab.html').href })) {
  test(`${where}, every symbol of every formula comes from the page's own font`, FIRST_VISIT, async ({ page }) => {
    await page.goto(`${url}#/lessons`);
    await expect(page.locator('.lesson-list')).toBeVisible();
    expect(allFormulas().length).toBeGreaterThan(100);
    // No formula has an aleph, so the font must not, and this shows that a missing symbol is noticed.
    expect(await borrowedSymbols(page, [...allFormulas(), typeset('\\aleph')])).toEqual(['ℵ']);
  });
}

test("the font's licence goes wherever the font goes", () => {
  expect(mathFontLicence()).toContain('SIL OPEN FONT LICENSE');
  for (const file of ['dist/page/math-font-licence.txt', 'dist/rbm-lab.html']) {
    expect(readFileSync(file, 'utf8').includes(mathFontLicence()), file).toBe(true);
  }
});

test('the first picture does not wait for the font', FIRST_VISIT, async ({ page }) => {
  await page.route('**/*.woff2', () => undefined);
  await page.goto('#/train?data=bars-and-stripes-3', { waitUntil: 'commit' });
  await expect(page.getByTestId('data-particles')).toBeVisible();
});
