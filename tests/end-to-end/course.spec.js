// What lets a student do the course alone: the glossary, and the list of what is finished.
import { expect, expectAccessible, settled, test } from './fixtures.js';

const meaningOn = (page) => page.locator('.meaning b');

/** Taps the middle of some words, in whatever element they are. */
async function tapWords(element, words) {
  const { x, y, width, height } = await element.evaluate((holder, words) => {
    const texts = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
    while (!texts.nextNode().data.includes(words));
    const [range, start] = [new Range(), texts.currentNode.data.indexOf(words)];
    range.setStart(texts.currentNode, start);
    range.setEnd(texts.currentNode, start + words.length);
    return range.getClientRects()[0].toJSON();
  }, words);
  await element.page().mouse.click(x + width / 2, y + height / 2);
}

test('a term or a symbol opens its meaning, in a lesson and on a screen, and in either language', async ({ page }) => {
  await page.goto('#/lessons/two-phases?step=3');
  await settled(page);
  const card = page.locator('.lesson-card');
  await card.getByText('KL divergence').click();
  await expect(page.locator('.meaning')).toContainText('how far distribution Q is from P');
  await expect(page.locator('.meaning')).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(meaningOn(page)).toHaveCount(0);
  for (const [symbol, name] of [
    ['⟨', '⟨ ⟩'],
    ['∇', 'Gradient, ∇'],
  ]) {
    await tapWords(card.locator('.formula.block'), symbol);
    await expect(meaningOn(page)).toHaveText(name);
  }
  await tapWords(card, 'minus the other');
  await expect(meaningOn(page)).toHaveCount(0);
  await tapWords(page.getByTestId('kl-data-model'), 'nats');
  await expect(meaningOn(page)).toHaveText('Nat');
  await tapWords(page.locator('[data-part=pushes] svg[role=img]'), 'P̂');
  await expect(meaningOn(page)).toHaveText('Unnormalized probability, P̂');

  await page.goto('#/train?hidden=8&rows=100&lang=zh-CN');
  await settled(page);
  await tapWords(page.locator('[data-part=rate]'), '学习率');
  await expect(meaningOn(page)).toHaveText('学习率 η');
});

test('a term in a vote is still a vote', async ({ page }) => {
  await page.goto('#/lessons/contrastive-divergence?step=3');
  await settled(page);
  await tapWords(page.locator('.lesson-question label').first(), 'systematic error');
  await expect(page.getByRole('radio', { name: 'The systematic error' })).toBeChecked();
  await expect(meaningOn(page)).toHaveCount(0);
});

test('the menu has the whole glossary, which can be searched', async ({ page }) => {
  await page.goto('#/lessons');
  await page.getByRole('button', { name: 'Glossary, display and about' }).click();
  await page.getByRole('button', { name: 'Glossary', exact: true }).click();
  const glossary = page.getByRole('dialog', { name: 'Glossary', exact: true });
  await expect(glossary.getByText('Total variation')).toBeAttached();
  await expectAccessible(page);
  await glossary.getByRole('textbox').fill('nats');
  await expect(glossary.getByRole('term')).toHaveText(['Nat']);
  await page.keyboard.press('Escape');
  await expect(glossary).toHaveCount(0);
});

test('the list is three lectures, and keeps what has been finished, also in another tab', async ({ page, context }) => {
  const entry = (title) => page.getByRole('listitem').filter({ hasText: title });
  const finish = async (tab, step) => {
    await tab.goto(new URL(`#/lessons/energy?step=${step}`, page.url()).href);
    for (const name of ['Run it', 'Show the answer']) await tab.getByRole('button', { name }).click();
    await settled(tab);
  };
  await page.goto('#/lessons');
  await expect(page.locator('.course > section > .note')).toHaveText([/1 · 0 of 8/, /2 · 0 of 4/, /3 · 0 of 4/]);
  await finish(page, 1);
  await finish(await context.newPage(), 2);
  // Only looking at a step does not finish it.
  await page.goto('#/lessons/energy?step=3');
  await settled(page);
  await page.goto('#/lessons');
  await page.reload();
  await expect(entry('An energy')).toContainText('2 of 4 steps');
  await entry('An energy').getByRole('link').click();
  await expect(page).toHaveURL(/energy\?step=3$/);
  for (const step of [3, 4]) await finish(page, step);
  await page.goto('#/lessons');
  await expect(entry('An energy')).toContainText('Finished');
  await expect(page.getByText('Lecture 1 · 1 of 8 finished')).toBeVisible();
  await expect(entry('A first look')).toHaveAttribute('aria-current');
  await expectAccessible(page);
});
