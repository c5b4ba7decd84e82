// Classes whose names are words.
import { writeFileSync } from 'node:fs';
import { atUpdate, expect, settled, test } from './fixtures.js';
import { step, useOwnData } from './keeping.js';

const NAMES = ['Electroencephalography', 'Great spotted woodpecker', '长袖纯棉衬衫', '运动鞋', 'T-shirt/top'];
const CLASSES = [...NAMES, ...Array.from({ length: 15 }, (_, index) => `Dolomite ${index}`)];

/** The texts that are cut short, broken inside a word, or lying on another. */
function unreadable(names) {
  return names.evaluateAll((elements) => {
    const boxes = elements.map((element) => element.getBoundingClientRect());
    const overlap = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const isBroken = (element) => {
      const texts = document.createNodeIterator(element, NodeFilter.SHOW_TEXT);
      for (let text; (text = texts.nextNode());) {
        for (const { 0: word, index } of text.data.matchAll(/\p{L}+/gu)) {
          const range = new Range();
          range.setStart(text, index);
          range.setEnd(text, index + word.length);
          if (range.getClientRects().length > 1) return true;
        }
      }
      return false;
    };
    const isBad = (element, index) =>
      element.scrollWidth > element.clientWidth + 1 ||
      isBroken(element) ||
      boxes.slice(0, index).some((other) => overlap(other, boxes[index]));
    return elements.filter(isBad).map((element) => element.textContent);
  });
}

async function expectReadable(names) {
  await expect(names.first()).toBeVisible();
  expect(await unreadable(names)).toEqual([]);
}

test('names stay readable in the mistakes, the Map and Draw, and are not carried to other models', async ({ page }) => {
  const path = test.info().outputPath('words.csv');
  const bitsOf = (number) => [...(number + 33).toString(2)];
  const rows = [...CLASSES, ...NAMES, ...NAMES].map((name) => [name, ...bitsOf(CLASSES.indexOf(name))]);
  writeFileSync(path, `label,a,b,c,d,e,f\n${rows.join('\n')}`);
  await page.goto('#/train?data=shifter-4&hidden=4');
  await atUpdate(page, 0);
  await useOwnData(page, path);
  await page.locator('[data-part=layers]').click();
  await page.getByLabel('Label units').click();
  await page.keyboard.press('Escape');
  await settled(page);
  await step(page, 1);

  await page.getByRole('button', { name: 'See its mistakes' }).click();
  await expectReadable(page.locator('.mistakes :is(th, figcaption)'));
  await page.keyboard.press('Escape');
  await page.locator('nav a[href^="#/inspect"]').click();
  await page.locator('[data-part=inspect-tabs]').getByText('Map').click();
  await expect(page.locator('.map-canvas b')).toHaveCount(CLASSES.length);
  await expectReadable(page.locator('.map-canvas b, .direction'));
  await page.locator('nav a[href^="#/play"]').click();
  await page.getByText('From the Train screen').click();
  await expectReadable(page.locator('.answer-bars b'));

  await page.getByText('Dream', { exact: true }).click();
  await page.getByRole('button', { name: '运动鞋' }).click();
  await page.getByText('Labels', { exact: true }).click();
  await page.getByRole('button', { name: '7', exact: true }).waitFor();
  await expect(page.getByRole('button', { name: 'any' })).toHaveAttribute('aria-pressed', 'true');
  await expect(page).not.toHaveURL(/class=/);
  await expect(page.getByRole('alert')).toHaveCount(0);
});
