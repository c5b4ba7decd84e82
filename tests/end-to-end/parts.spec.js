// Each screen's parts.ts must say what the screen really has, since lessons are checked against it.
import { SCREENS } from '../../scripts/lessons.ts';
import { expect, settled, test } from './fixtures.js';

const SMALL = 'data=bars-and-stripes-3&hidden=4';
const VIEWS = {
  watch: ['cd', 'pcd', 'pcd&rate=30'].map((method) => `${SMALL}&method=${method}&at=3000`),
  train: [`${SMALL}&view.divergences=against-k`, 'hidden=4&rows=100&labelUnits=true&view.energies=accuracy'],
  inspect: [
    'slow-motion&method=pcd&k=2',
    'slow-motion&view.code=true',
    'path',
    'map&method=pcd',
    'health&rate=30&method=pcd',
  ].map((view) => `${SMALL}&at=30&view.inspect=${view}`),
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
  sweep: [SMALL, `${SMALL}&vary=rate=1&seeds=1&until=1`],
  compare: [`${SMALL}&runs=k=1;k=2;k=3;k=4`],
};
/** Parts that need a trouble, labelled data or a long run, and names that the rules make but no control has. */
const NOT_SEEN =
  /^(doubts|missed-mode|mistakes|digits|stuck|warning-.*|term-(start|.*hidden.*)|alone|network\.(on|seed|updates|about)|derivation\.lines|patterns\.updates)$/;

for (const [screen, views] of Object.entries(VIEWS)) {
  test(`${screen} has the parts that it lists`, async ({ page }) => {
    const found = new Set();
    const look = async () => {
      const parts = await page.locator('main [data-part]').evaluateAll((all) => all.map(({ dataset }) => dataset.part));
      for (const part of parts) found.add(part);
    };
    for (const view of views) {
      await page.goto(`#/${screen}?${view}`);
      await page.locator('main .panel').first().waitFor();
      if (screen === 'play' && /repair|dream/.test(view)) await page.getByRole('button', { name: 'Pause' }).click();
      await settled(page);
      await look();
      for (const folded of await page
        .locator('[data-part=more-settings], [data-part=settings], [data-part=run-1] [data-part=run-settings]')
        .all()) {
        await folded.click();
        await page.locator(':popover-open [data-part]').first().waitFor();
        for (const inner of await page.locator(':popover-open [data-part=more-settings]').all()) {
          await inner.click();
          await page.locator(':popover-open :popover-open [data-part]').first().waitFor();
          await look();
          await page.keyboard.press('Escape');
        }
        await look();
        await page.keyboard.press('Escape');
      }
    }
    const listed = [...SCREENS[screen].parts, ...SCREENS[screen].actions];
    expect([...found].filter((part) => !listed.includes(part))).toEqual([]);
    expect(listed.filter((part) => !found.has(part) && !NOT_SEEN.test(part))).toEqual([]);
  });
}
