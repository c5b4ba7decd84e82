// Each screen's parts.ts must say what the screen really has, since lessons are checked against it.
import { SCREENS } from '../../scripts/lessons.ts';
import { WARNINGS } from '../../www/engine/health.ts';
import { expect, settled, test } from './fixtures.js';
import { drawSeldom, END_ESTIMATES_EARLY } from './hurrying.js';

const SMALL = 'data=bars-and-stripes-3&hidden=4';
const DIGITS = 'data=mnist-test&rows=20&hidden=24';
const MAGNET = 'data=ising-4-2&hidden=4';
/** Weights so large that a first estimate is in doubt, and so large that plain annealing misses a mode. */
const [DOUBTFUL, MISSING_A_MODE] = [3, 10].map((spread) => `${DIGITS}&initialSpread=${spread}`);
const VIEWS = {
  watch: [
    ...['cd', 'pcd', 'pcd&rate=30', 'nce'].map((method) => `${SMALL}&method=${method}&at=3000`),
    `${DIGITS}&at=1`,
    `${MAGNET}&at=1`,
  ],
  train: [
    `${SMALL}&view.divergences=against-k`,
    `${MAGNET}&method=nce&at=1`,
    'hidden=4&rows=100&labelUnits=true&view.energies=accuracy',
    `${DOUBTFUL}&view.energies=likelihood`,
    `${MISSING_A_MODE}&view.energies=likelihood`,
  ],
  inspect: [
    ...[
      'slow-motion&method=pcd&k=2',
      'slow-motion&method=pt&view.stage=visible',
      'slow-motion&method=nce&view.stage=visible',
      'dreams',
      'path',
      'map&method=pcd',
      'health&rate=30&method=pcd',
    ].map((view) => `${SMALL}&at=30&view.inspect=${view}`),
    `${DIGITS}&view.code=true`,
    MAGNET,
  ],
  landscape: [
    ...[
      'phases&distribution=drawn&method=mcmc',
      'steps',
      'mixing',
      'chains',
      'bias',
      'cost&cost.hidden=15',
      'patterns',
      'derivation',
      'network&network.about=edge',
    ],
    'network&network.visible=4&network.hidden=3&network.innerEdges=true&network.look=factors',
  ].map((view) => `view=${view}`),
  play: ['draw&model=labels', 'draw', 'repair', 'dream&model=labels', 'dream', 'units', 'net&model=labels'].map(
    (view) => `view=${view}`,
  ),
  z: ['model=cd-16&steps=100&hide=later-steps', 'model=ising&steps=100&hide=later-steps'],
  sweep: [MAGNET, `${MISSING_A_MODE}&vary=rate=0&seeds=1&until=1`],
  compare: [`${MAGNET}&runs=k=1;k=2;k=3;k=4`, DOUBTFUL, MISSING_A_MODE],
};

/** Names that a screen's rules make, though nothing has them. They stay, because a lesson that names one must still open. */
const NEVER_THERE = {
  inspect: ['doubts', 'term-start', 'term-hidden-probabilities', 'term-fantasy-hidden'],
  landscape: [
    'doubts',
    'alone',
    'network.on',
    'network.about',
    'network.seed',
    'network.updates',
    'derivation.lines',
    'patterns.updates',
  ],
  play: ['doubts'],
};

for (const [screen, views] of Object.entries(VIEWS)) {
  test(`${screen} has the parts that it lists`, async ({ page }) => {
    await page.addInitScript(END_ESTIMATES_EARLY);
    await drawSeldom(page);
    // Chains then go straight to their last step.
    if (screen === 'play') await page.emulateMedia({ reducedMotion: 'reduce' });
    // Some parts are there only for a while.
    await page.addInitScript(() => {
      window.partsSeen = new Set();
      new MutationObserver(() => {
        for (const { dataset } of document.querySelectorAll('main [data-part]')) window.partsSeen.add(dataset.part);
      }).observe(document, { subtree: true, childList: true, attributeFilter: ['data-part'] });
    });
    for (const view of views) {
      await page.goto(`#/${screen}?${view}`);
      await page.locator('main .panel').first().waitFor();
      await settled(page);
      for (const folded of await page
        .locator('[data-part=more-settings], [data-part=settings], [data-part=run-1] [data-part=run-settings]')
        .all()) {
        await folded.click();
        await page.locator(':popover-open [data-part]').first().waitFor();
        for (const inner of await page.locator(':popover-open [data-part=more-settings]').all()) {
          await inner.click();
          await page.locator(':popover-open :popover-open [data-part]').first().waitFor();
          await page.keyboard.press('Escape');
        }
        await page.keyboard.press('Escape');
      }
    }
    const found = new Set(await page.evaluate(() => [...window.partsSeen]));
    const listed = [...SCREENS[screen].parts, ...SCREENS[screen].actions];
    // One line names every warning after its trouble, so one warning shows that each of the engine's troubles has its part.
    if (found.has('warning-dead')) for (const trouble of Object.keys(WARNINGS)) found.add(`warning-${trouble}`);
    expect([...found].filter((part) => !listed.includes(part))).toEqual([]);
    expect(listed.filter((part) => !found.has(part)).sort()).toEqual((NEVER_THERE[screen] ?? []).toSorted());
  });
}
