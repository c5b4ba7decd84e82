// The front screen. Its mathematics is checked in tests/engine/watch.rs.
import {
  atUpdate,
  expect,
  expectAccessible,
  numberIn,
  pictureOf,
  SCREEN_NAMES,
  settled,
  test,
  updates,
} from './fixtures.js';
import { drawSeldom, hurryTraining, useClock } from './hurrying.js';
import { countClasses } from './digit-judge.js';
import { modelOn, openFromMenu, SMALL, smallLink, step, uninterrupted } from './keeping.js';
import { deafen, watchWorkers } from './workers.js';

const part = (page, name) => page.locator(`[data-part="${name}"]`);
const watchLink = (extra) => smallLink(extra).replace('train', 'watch');
const PICTURES = ['data-particles', 'fantasy-particles', 'weights', 'terrain'];
const pictures = (page) => Promise.all(PICTURES.map((name) => pictureOf(page.getByTestId(name))));

test.beforeEach(({ page }) => drawSeldom(page));

async function opened(page, link) {
  await page.goto(link);
  await page.getByTestId('terrain').waitFor();
  await settled(page);
}

test('with no click it tells the story, goes on by PCD, and ends on varied digits', async ({ page }) => {
  test.slow();
  await hurryTraining(page);
  await useClock(page, 'slow');
  await page.addInitScript(() => {
    window.said = new Map();
    const note = () => {
      const [sentence, count] = ['sentence', 'updates'].map((id) => document.querySelector(`[data-testid=${id}]`));
      if (sentence?.textContent.trim() && !window.said.has(sentence.textContent))
        window.said.set(sentence.textContent, count.textContent);
    };
    new MutationObserver(note).observe(document, { subtree: true, childList: true, characterData: true });
  });
  await page.goto('');
  await expect(page.getByRole('heading', { name: /Boltzmann machine learns to write digits/ })).toBeVisible();
  await expect(page.getByTestId('updates')).toHaveText('9,000', { timeout: 600_000 });
  await settled(page);
  const said = await page.evaluate(() => [...window.said]);
  expect(said.slice(0, 3).map(([, count]) => count)).toEqual(['0', '0', '0']);
  expect(said.map(([sentence]) => sentence).join('\n')).toMatch(
    /^It looks at a real digit.*\n.*its fantasy.*\n.*digits push up.*fantasies push down/,
  );
  await expect(page.getByTestId('play')).toHaveAccessibleName('Play');
  const { sample } = await import('../../dist/api/node.js');
  const counts = countClasses((await sample(await modelOn(page), { count: 200, steps: 500 })).values);
  expect(counts.filter((count) => count > 0).length, String(counts)).toBeGreaterThanOrEqual(9);
  expect(Math.max(...counts), String(counts)).toBeLessThanOrEqual(50);
  await expect(page.getByTestId('sentence')).toHaveText(
    'Learning has ended, and its fantasies look like the real digits.',
  );
  await expect(part(page, 'dreams')).toContainText('PCD lets its fantasies roam');
  await expectAccessible(page);

  await part(page, 'share').click();
  const link = new URLSearchParams((await page.locator('.share-link input').inputValue()).split('?')[1]);
  expect([...link.keys()].sort()).toEqual(['at', 'changes', 'engine', 'length']);
  expect([link.get('at'), ...link.get('changes').split(/[:,]/).sort()].join(' ')).toBe(
    '9000 3000 fadeFrom=3000 fadeTo=9000 k=10 method=pcd precision=int16 rate=0.2 weightDecay=0.0002',
  );

  // Nobody asked for that run, so a reload has nothing to offer back, and starts the story again.
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.reload();
  await page.getByTestId('terrain').waitFor();
  await settled(page);
  await expect(page.locator('.notice')).toHaveCount(0);
  await expect(page.getByTestId('sentence')).toContainText('Press play');
  expect(await updates(page)).toBe(0);
});

test('one click trains the same model on by PCD, and its dreams change', async ({ page }) => {
  await hurryTraining(page);
  await opened(page, watchLink({ method: 'cd', at: 3000 }));
  const dreams = await pictureOf(page.getByTestId('dreams'));
  await part(page, 'try-pcd').click();
  await atUpdate(page, 9000);
  await settled(page);
  await expect(page).toHaveURL(/changes=3000:method=pcd,k=10,rate=0.05,fadeFrom=3000,fadeTo=9000/);
  expect(await pictureOf(page.getByTestId('dreams'))).not.toBe(dreams);
  await expect(part(page, 'dreams')).not.toContainText('start at the data');
  const ending = { method: 'pcd', k: 10, rate: 0.05, fadeFrom: 3000, fadeTo: 9000 };
  expect(await modelOn(page)).toEqual(await uninterrupted({ ...SMALL, method: 'cd' }, [{}, 3000], [ending, 6000]));
});

for (const [name, link, reducedMotion] of [
  ['in presenter mode', 'present=true'],
  ['with reduced motion', '', 'reduce'],
  ['when the link says where to stop', 'until=3000'],
]) {
  test(`${name} the story waits for a press before PCD`, async ({ page }) => {
    await page.emulateMedia({ reducedMotion });
    await opened(page, `#/watch?at=2990&${link}`);
    await page.getByTestId('play').click();
    await atUpdate(page, 3000);
    // While the story is about to go on by itself, this button says Pause.
    await expect(page.getByTestId('play')).toHaveAccessibleName('Play');
    await settled(page);
    await expect(part(page, 'try-pcd')).toBeVisible();
    expect(await updates(page)).toBe(3000);
    await expect(page.getByTestId('sentence')).toContainText('the pushes nearly cancel');
    expect(await numberIn(page.getByTestId('kl-data-k'))).toBeLessThan(70);
    await expect(part(page, 'dreams')).toContainText('they start at the data');
  });
}

test('a run that has failed says so, and one press mends it', async ({ page }) => {
  await opened(page, '#/watch?data=xor&at=3000&pace=max');
  await expect(page.getByTestId('sentence')).toContainText('It has not learnt the real patterns');
  await expect(part(page, 'machine').locator('.push.data i')).toHaveAttribute('data-direction', 'up');
  await part(page, 'remedy').click();
  await expect(page).toHaveURL(/initialSpread=2/);
  await expect(page.getByTestId('sentence')).toContainText(/fantasies (match|look like) the real patterns/);
  await expect(part(page, 'remedy')).toHaveCount(0);
});

test('a run that outpaces its verdicts still has a sentence', async ({ page }) => {
  await watchWorkers(page);
  await opened(page, '#/watch?rows=200&hidden=24&at=20&pace=100&until=1000000');
  await deafen(page, 'judging');
  await page.getByTestId('play').click();
  await expect.poll(() => updates(page)).toBeGreaterThan(150);
  await expect(page.getByTestId('sentence')).toContainText('Again and again, real digits push up');
});

test('an opened model is shown as the trained model that it is', async ({ page }) => {
  await opened(page, '#/watch?at=1');
  await openFromMenu(page, 'data/models/pcd.safetensors');
  await expect(page.getByTestId('sentence')).toContainText(/fantasies (match|look like) the real digits/);
  await expect(page.locator('.sky')).toBeHidden();
  await expect(part(page, 'dreams')).toBeVisible();
});

test('playing by itself leaves the offer of a kept run standing', async ({ page }) => {
  await page.goto(smallLink());
  await step(page, 2);
  await settled(page);
  await page.goto('about:blank');
  await page.goto(watchLink({ seed: 2, pace: 'max' }));
  await atUpdate(page, 3000);
  await settled(page);
  await page.reload();
  await page.getByRole('button', { name: 'Resume' }).click();
  await atUpdate(page, 2);
  await settled(page);
  expect(await modelOn(page)).toEqual(await uninterrupted(SMALL, [{}, 2]));
});

test('leaving just after a tap on one phase does not set the run going out of sight', async ({ page }) => {
  await opened(page, watchLink({ at: 3000 }));
  await page.getByTestId('play').click();
  await expect.poll(() => updates(page)).toBeGreaterThan(3000);
  // In one go, so that the tap cannot run out first on a slow machine.
  await page.getByRole('button', { name: 'Only down' }).evaluate((button) => {
    button.click();
    document.querySelector('nav a[href^="#/train"]').click();
  });
  await settled(page);
  const pausedAt = await updates(page);
  // A tap counts as a hold of a few seconds.
  await page.waitForTimeout(3000);
  await expect(page.getByTestId('play')).toHaveAccessibleName('Play');
  await settled(page);
  expect(await updates(page)).toBe(pausedAt);
});

test('a phase alone changes a copy, and letting go brings back the run', async ({ page }) => {
  await opened(page, watchLink({ at: 500 }));
  const [before, model] = [await pictures(page), await modelOn(page)];
  const sentence = page.getByTestId('sentence');
  const ofRun = await sentence.textContent();
  await sentence.evaluate(({ parentElement: line }) => {
    window.said = new Set();
    const note = () => window.said.add(line.firstElementChild.textContent);
    new MutationObserver(note).observe(line, { subtree: true, childList: true, characterData: true });
  });
  await page.getByRole('button', { name: 'Only up' }).hover();
  await page.mouse.down();
  await expect(page.getByTestId('sentence')).toContainText('only the data pushes');
  await expect.poll(() => pictureOf(page.getByTestId('weights'))).not.toBe(before[2]);
  await page.mouse.up();
  await page.getByRole('button', { name: 'Only down' }).press('Space');
  await expect(page.getByTestId('sentence')).toContainText('only the fantasies push');
  await expect(page.getByTestId('sentence')).not.toContainText('On a copy');
  await settled(page);
  expect(await pictures(page)).toEqual(before);
  const said = await page.evaluate(() => [...window.said]);
  expect(said.filter((words) => !words.startsWith('On a copy'))).toEqual([ofRun]);
  expect(await modelOn(page)).toEqual(model);
});

test('pointing shows the picture at a place, and a hidden unit’s two statistics', async ({ page }) => {
  await opened(page, '#/watch?rows=200&hidden=24&at=150');
  const ground = page.getByRole('slider', { name: 'A place on the terrain' });
  const there = page.getByTestId('picture-there');
  const look = async () => [await numberIn(there), await pictureOf(there.locator('canvas'))];
  await ground.hover({ position: { x: 1, y: 100 } });
  const valley = await look();
  // Two legs on, the walk is at the first training row.
  for (let press = 0; press < 6; press++) await ground.press('ArrowRight');
  const row = await look();
  expect(row[0]).toBeGreaterThan(valley[0] + 20);
  expect(row[1]).not.toBe(valley[1]);

  await page.getByRole('button', { name: 'Hidden unit 3' }).hover();
  await expect(page.getByTestId('unit-statistics')).toContainText(/Hidden unit 3.*update 151.*positive.*negative/);
});

test('a change in mid-story takes over, and the Train screen has the same run', async ({ page }) => {
  await page.goto(watchLink({ until: 5 }));
  await expect(page.getByTestId('sentence')).toContainText('It looks at a real pattern');
  await page.getByTestId('play').click();
  await expect(page.getByTestId('play')).toHaveAccessibleName('Play');
  await part(page, 'settings').click();
  await part(page, 'method').locator('select').selectOption('pt');
  await page.keyboard.press('Escape');
  await page.getByTestId('play').click();
  await atUpdate(page, 5);
  await page.getByRole('link', { name: 'See every number of this run' }).click();
  await expect(page).toHaveURL(/#\/train.*method=pt/);
  await atUpdate(page, 5);
  expect(await modelOn(page)).toEqual(await uninterrupted({ ...SMALL, method: 'pt' }, [{}, 5]));
});

test('on a phone the story fits the first screen, and the other screens are in a menu', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 664 });
  await opened(page, '#/?rows=200&hidden=24&at=50');
  for (const name of [...PICTURES, 'play', 'sentence', 'kl-data-k'])
    await expect(page.getByTestId(name)).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole('navigation')).toHaveText(/^Watch\s*Lessons\s*Experiment\s*$/);
  await part(page, 'screens').click();
  await expect(page.getByRole('navigation').getByRole('link')).toHaveText(SCREEN_NAMES);
  await page.getByRole('link', { name: 'Small models' }).click();
  await expect(page).toHaveURL(/#\/landscape/);
  await expect(page.locator('.experiment-menu')).toBeHidden();
});

test('on a phone the ending is on the first screen', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 664 });
  await opened(page, '#/?rows=200&hidden=24&at=2990');
  await page.getByTestId('play').click();
  await atUpdate(page, 3000);
  for (const shown of [page.getByTestId('dreams'), page.getByTestId('sentence'), part(page, 'try-pcd')])
    await expect(shown).toBeInViewport({ ratio: 1 });
});
