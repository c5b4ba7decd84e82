// Nothing may overflow, overlap or be tiny, on any display. lessons.spec.js checks the same of each lesson's steps.
import { displaysFor } from './displays.js';
import { expect, goByBar, test } from './fixtures.js';
import { findLayoutFaults } from './layout-faults.js';
import { checkNotStuck } from './page-checks.js';

/** A run with changes of settings so close together that their marks crowd the charts. */
const RUN = '#/train?hidden=32&at=60&changes=40:k=2;42:rate=0.05,momentum=0.5;44:method=pcd;46:k=1;58:rate=0.1';
/** The fullest that some views get. */
const CROWDED = [
  '#/train?rows=200&hidden=24&labelUnits=true&at=30',
  '#/play?model=deep&view=net',
  '#/sweep?data=xor&hidden=2&vary=rate=0.1,0.3,1,3&seeds=2&until=50',
  '#/watch?at=3000&rows=200&hidden=24',
  '#/watch?at=50&rows=200&hidden=16&method=nce&rate=3',
  '#/landscape?view=network&network.visible=4&network.hidden=3&network.innerEdges=true',
  '#/landscape?view=network&network.visible=4&network.hidden=3&network.look=factors',
  '#/landscape?view=network&network.visible=4&network.hidden=0&network.innerEdges=true',
];

test.use({ reducedMotion: 'reduce', measuresAll: true });

/** Gives `showOn`, and a check of whatever the page then shows. */
async function checksFor(page) {
  const { expectLegible, showOn } = await displaysFor(page);
  const check = async (title) => {
    await checkNotStuck(page);
    await expectLegible(title);
  };
  return { showOn, check };
}

test('every screen and every view is legible', async ({ page }) => {
  const { check, showOn } = await checksFor(page);
  await page.goto(RUN);
  await checkNotStuck(page);
  const screens = await page.locator('header nav a').allTextContents();
  expect(screens.length).toBeGreaterThan(5);
  for (const name of screens) {
    // A phone has the screens in a menu.
    await showOn('projector');
    await goByBar(page, name);
    await check(name);
    const tabs = page.locator('main .choice.tabs label');
    // Backwards, because a screen's first tabs can take its later ones away.
    for (const tab of (await tabs.filter({ hasNot: page.locator(':checked') }).allTextContents()).reverse()) {
      await tabs.getByRole('radio', { name: tab, exact: true }).check();
      await check(`${name}, ${tab}`);
    }
  }
});

test('the fullest views are legible', async ({ page }) => {
  const { check, showOn } = await checksFor(page);
  await page.goto('#/train?hidden=32');
  await showOn('phone');
  await page.locator('button.unfold').click();
  expect(await page.evaluate(findLayoutFaults), 'the settings, unfolded on a phone').toEqual([]);
  for (const link of CROWDED) {
    await page.goto(link);
    await check(link);
  }
});

test('each kind of fault is found when it is planted', async ({ page }) => {
  const { showOn } = await displaysFor(page);
  await page.goto('#/lessons');
  await checkNotStuck(page);
  await showOn('phone');
  const faultsWith = async (html, ...writings) => {
    await page.locator('main').evaluate(
      (main, [html, writings]) => {
        main.innerHTML = `<section class="panel" style="position: relative; width: 200px; height: 100px">${html}</section>`;
        const context = main.querySelector('canvas')?.getContext('2d');
        for (const [size, x] of writings) Object.assign(context, { font: `${size}px serif` }).fillText('word', x, 60);
      },
      [html, writings],
    );
    return (await page.evaluate(findLayoutFaults)).join('\n');
  };
  const canvas = '<canvas width="450" height="150" style="width: 150px; height: 50px"></canvas>';
  const svg = (inside) => `<svg width="150" height="50"><text x="10" y="20">word</text>${inside}</svg>`;
  const long = '<p style="white-space: nowrap">a line that is much too long for the panel that holds it</p>';

  expect(await faultsWith(`<p>word</p>${canvas}`, [36, 10], [36, 200])).toBe('');
  expect(await faultsWith(svg(''))).toBe('');
  for (const [planted, found] of [
    [['<p style="font-size: 9px">word</p>'], /^tiny/],
    [[svg('<text transform="scale(0.5)" y="90">small</text>')], /^tiny: "small"/],
    [[canvas, [12, 10]], /^tiny.* 4.0 px/],
    [['<select style="font-size: 14px !important"></select>'], /^tiny: select/],
    [[long], /^overflow.*right of its panel/],
    [[`<div style="overflow: auto">${long}</div>`], /^overflow.*right of its div/],
    [['<p style="margin-top: 120px">word</p>'], /^overflow.*bottom of its panel/],
    [['<input type="text" style="width: 30px" value="1000000">'], /^overflow.*its field/],
    [[canvas, [36, 420]], /^overflow.*right of its canvas/],
    [['<div style="width: 500px; height: 9px"></div>'], /^overflow: the page scrolls/],
    [['<p>word</p><p style="margin-top: -1.2em">other</p>'], /^overlap/],
    [[svg('<text x="20" y="22">other</text>')], /^overlap.*"other"/],
    [[svg('<rect x="25" width="40" height="40" fill="white" />')], /^overlap.*rect/],
    [[canvas, [36, 10], [36, 40]], /^overlap/],
  ]) {
    expect.soft(await faultsWith(...planted), planted[0]).toMatch(found);
  }
});
