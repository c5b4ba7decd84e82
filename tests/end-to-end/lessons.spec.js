// Whatever a lesson says will happen is checked here, on the real page.
import { readdirSync, readFileSync } from 'node:fs';
import { SCREENS } from '../../scripts/lessons.ts';
import { CLAIMS } from './lesson-claims.js';
import { displaysFor } from './displays.js';
import { expect, settled, test } from './fixtures.js';
import { hurryTraining, useClock } from './hurrying.js';
import { smallLink, step as makeUpdates } from './keeping.js';
import { OTHER_SEEDS, SEEDED_IN_THE_PAGE } from './lesson-measures.js';

const lessons = readdirSync('lessons')
  .map((file) => ({
    number: parseInt(file),
    name: file.replace(/^\d+-|\.json$/g, ''),
    ...JSON.parse(readFileSync(`lessons/${file}`, 'utf8')),
  }))
  .sort((a, b) => a.number - b.number);

const SELF_PACED = ['landscape', 'play', 'z'];
const control = (page, role, name) => page.locator('.lesson-actions').getByRole(role, { name });

/** A part that is not there is hidden too. Those that are hidden by being left out return with Show everything. */
async function expectKeptBack(page, part, { screen, hide = [], withhold = [] }) {
  for (const name of [...hide, ...withhold]) await expect(part(name)).toBeHidden();
  const everything = control(page, 'checkbox', 'Show everything');
  await everything.check();
  for (const name of [...hide, ...withhold].filter((each) => !SCREENS[screen].details?.includes(each))) {
    await expect(part(name)).toBeAttached();
  }
  await everything.uncheck();
}

/** Whether it is whole in the window and not under the lesson's buttons, or else fills all that room from its top. */
function isInView(part) {
  return part.evaluate((element) => {
    const [box, buttons] = [element, document.querySelector('.lesson-actions')].map((each) =>
      each.getBoundingClientRect(),
    );
    return box.top > -1 && (box.top < 1 || box.bottom <= (box.left < buttons.right ? buttons.top : innerHeight));
  });
}

/** Plays one step on a phone with the first seed, and looks at it on every display before and after. */
async function playStep(page, { showOn, expectLegible }, name, step, index) {
  const part = (wanted) => page.locator(`.lesson-stage [data-part="${wanted}"]`).first();
  const open = async (seed) => {
    await page.goto(`#/lessons/${name}?step=${index + 1}&seed=${seed}`);
    await page.locator(`.lesson-card[aria-label*="Step ${index + 1} of"]`).waitFor();
    for (const shown of new Set([...step.show, ...(step.point ?? [])]))
      if (!step.withhold?.includes(shown)) await part(shown).waitFor();
  };
  const run = async () => {
    await control(page, 'button', 'Run it').click();
    // The network's units are pointed at too, but they are what is changed and not what is asked about.
    for (const asked of step.point.filter((each) => !each.startsWith('unit-')))
      await expect.poll(() => isInView(part(asked)), `${asked} in view`).toBe(true);
  };
  const checkClaim = async () => {
    await CLAIMS[name][index]({ page, part, run });
    await expect(page.getByRole('alert')).toHaveCount(0);
  };

  await open(1);
  await settled(page);
  await expectLegible(`step ${index + 1}, before it is run`);
  await showOn('phone');
  await expectKeptBack(page, part, step);
  await checkClaim();
  await control(page, 'checkbox', 'Show everything').uncheck();
  await control(page, 'button', 'Show the answer').click();
  if (step.question) await expect(page.locator('.lesson-question .right')).toBeInViewport({ ratio: 0.9 });
  await expectLegible(`step ${index + 1}, once it has been run`);

  // The others follow in the same page, which must keep nothing of the one before.
  for (const seed of SEEDED_IN_THE_PAGE.includes(`${name} ${index + 1}`) ? OTHER_SEEDS : []) {
    await page.goto('#/lessons');
    await page.locator('.lesson-list').waitFor();
    await test.step(`seed ${seed}`, () => open(seed).then(checkClaim));
  }
}

for (const { name, steps } of lessons) {
  test(`every step of ${name} comes out as it says`, async ({ page }) => {
    expect(CLAIMS[name], 'each step needs a check in lesson-claims.js').toHaveLength(steps.length);
    await hurryTraining(page);
    const [setClock, displays] = [await useClock(page, 'fast'), await displaysFor(page)];
    await displays.showOn('phone');
    await page.goto(`#/lessons/${name}`);
    const seen = new Set();
    for (const [index, step] of steps.entries()) {
      // A lesson's later steps on one screen skip the animation that its first has shown.
      await page.emulateMedia({ reducedMotion: seen.has(step.screen) ? 'reduce' : 'no-preference' });
      seen.add(step.screen);
      await setClock(SELF_PACED.includes(step.screen) ? 'fast' : 'slow');
      await test.step(`step ${index + 1}`, () => playStep(page, displays, name, step, index));
    }
  });
}

test('a student predicts, runs, reads the answer and goes on', async ({ page }) => {
  await page.goto('#/lessons');
  await expect(page.getByRole('listitem')).toHaveCount(lessons.length);
  await page.getByRole('link', { name: /The partition function/ }).click();
  await expect(page.locator('[data-part="network.hidden"]')).toBeHidden();
  await page.getByRole('checkbox', { name: 'Show everything' }).check();
  await expect(page.locator('[data-part="network.hidden"]')).toBeVisible();

  await page.getByRole('radio', { name: 'It stays the same' }).check();
  await page.getByRole('button', { name: 'Run it' }).click();
  await page.getByRole('button', { name: 'Show the answer' }).click();
  await expect(page.getByText('Not what you predicted.')).toBeVisible();
  await expect(page.locator('.lesson-card math').first()).toBeVisible();
  await page.getByRole('button', { name: 'Next' }).click();
  await expect(page).toHaveURL(/#\/lessons\/partition-function\?step=2$/);
});

test("a notice that is about to go does not move a lesson's buttons", async ({ page }) => {
  await page.goto(smallLink());
  await makeUpdates(page, 2);
  await page.goto(smallLink({ seed: 2 }));
  await page.getByRole('button', { name: 'Go back to it' }).waitFor();
  await page.goto('#/lessons/energy');
  await page.getByRole('button', { name: 'Run it' }).waitFor();
  // An assertion that waits would see it go in the end.
  expect(await page.locator('.notice').count()).toBe(0);
});

test('a step keeps its answer back until it is run, and then shows what changed', async ({ page }) => {
  const part = (name) => page.locator(`[data-part="${name}"]`);
  const chart = part('mixing-time').getByRole('img');
  const lastDrawn = async () => Number(/From noise ([\d.]+)/.exec(await chart.getAttribute('aria-label'))[1]);
  await page.goto('#/lessons/sampling');
  await expect.poll(lastDrawn).toBeGreaterThan(30);
  await expect(part('mixing-from-noise')).toBeHidden();
  await page.keyboard.press('PageDown');
  await expect(part('mixing-from-noise')).toBeVisible();
  await expect(chart).not.toHaveAccessibleName(/From noise \d\d/);

  await page.goto('#/lessons/energy');
  await expect(part('energy').locator('.value')).toHaveText('0.1');
  await page.keyboard.press('PageDown');
  await expect(part('energy').locator('.value')).toHaveText('−2.9 (was 0.1)', { useInnerText: true });
  await page.keyboard.press('PageUp');
  await expect(part('energy').locator('.value')).toHaveText('0.1');
});

test('a step that is run at once still compares with where it starts', async ({ page }) => {
  await page.goto('#/lessons/when-cd-misleads?step=3');
  await page.getByRole('button', { name: 'Run it' }).click();
  // CD-1's likelihood after 4,000 updates. On the way there it is as low as −12.
  await expect(page.getByTestId('log-likelihood').locator('.earlier')).toHaveText(/was −[45]\./);
});

test('a clicker goes through a step, into the next lesson and back', async ({ page }) => {
  await page.goto('#/lessons/1?step=4');
  for (const label of ['Run it', 'Show the answer', 'Next lesson']) {
    await expect(page.getByRole('button', { name: label })).toBeVisible();
    await page.keyboard.press('PageDown');
  }
  await expect(page.getByText('Lesson 2 · Step 1 of 4')).toBeVisible();
  await page.keyboard.press('PageUp');
  await expect(page.getByText('Lesson 1 · Step 4 of 4')).toBeVisible();
});

test('a clicker that sends arrows works on the list, and after a click on any control', async ({ page }) => {
  const onward = page.locator('.lesson-actions .primary');
  await page.goto('#/lessons?present=true');
  await expect(page.getByRole('listitem')).toHaveCount(lessons.length);
  await page.keyboard.press('ArrowRight');
  await expect(page.getByText('Lesson 0 · Step 1 of 3')).toBeVisible();
  await page.goto('#/lessons/1?present=true');
  await expect(page.getByText('Lesson 1 · Step 1 of 4')).toBeVisible();

  const vote = page.locator('.lesson-question input').first();
  const weight = page.getByRole('slider');
  for (const control of [vote, weight, page.getByRole('checkbox', { name: 'Show everything' })]) {
    await control.click();
    await page.keyboard.press('ArrowRight');
    await expect(onward).toHaveText('Show the answer');
    await expect(vote).toBeChecked();
    await page.keyboard.press('ArrowLeft');
    await expect(onward).toHaveText('Run it');
  }

  // Someone who works by keyboard alone still has the arrows in a slider.
  await weight.focus();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('ArrowRight');
  await expect(weight).toHaveValue('0.1');
  await expect(onward).toHaveText('Run it');

  await page.goto('#/lessons/0?present=true');
  await expect(page.getByText('Lesson 0 · Step 1 of 3')).toBeVisible();
  await page.keyboard.press('PageUp');
  await expect(page.getByRole('listitem')).toHaveCount(lessons.length);
  await page.keyboard.press('PageUp');
  const { number, steps } = lessons.at(-1);
  await expect(page.getByText(`Lesson ${number} · Step ${steps.length} of ${steps.length}`)).toBeVisible();
});
