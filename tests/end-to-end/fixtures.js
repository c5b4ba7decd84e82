import { once } from 'node:events';
import { createRequire } from 'node:module';
import { test as base, expect } from '@playwright/test';
import { startCli } from './commands.js';
import { MEASURE_SELDOM } from './hurrying.js';
import { WarmBrowser } from './warm-browser.js';

export { expect };

async function newContext(browser, savesData, options) {
  const context = await browser.newContext(options);
  if (savesData)
    await context.addInitScript(() => Object.defineProperty(navigator.connection, 'saveData', { value: true }));
  return context;
}

/**
 * A test with this tag gets a profile that nobody has used, and that nobody uses after it. It needs one if it watches
 * downloads, leaves the served page's origin, or changes the whole profile: its clock, quota or network.
 */
export const FIRST_VISIT = { tag: '@first-visit' };

export const test = base.extend({
  /** The URL of the built page, served by `rbm-lab` itself. */
  served: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern to learn what a fixture needs
    async ({}, use) => {
      const server = startCli('--port', '0', '--no-open');
      const [line] = await once(server.stdout, 'data');
      await use(/http\S+/.exec(line)[0]);
      server.kill();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ served }, use) => use(served),
  /** The page then fetches nothing ahead of need, so what a test downloads does not depend on how long it takes. */
  savesData: [true, { option: true }],
  /** Whether the page measures every point of a chart's past. */
  measuresAll: [false, { option: true }],
  /** The worker's warm profiles by name, each from the first test that needs it. */
  // eslint-disable-next-line no-empty-pattern -- as above
  profiles: [({}, use) => use({}), { scope: 'worker' }],
  /** Hands a warm profile to a function, and empties it afterwards. */
  borrow: ({ browser, profiles, served }, use, { project }) =>
    use(async (name, useContext) => {
      const usual = { viewport: project.use.viewport, reducedMotion: 'no-preference' };
      const warm = (profiles[name] ??= await WarmBrowser.open(await newContext(browser, true, usual), served));
      await useContext(warm.context);
      await warm.forgetTest();
      expect(warm.strayedTo, 'this test needs FIRST_VISIT').toEqual([]);
    }),
  context: async ({ browser, borrow, savesData, hasTouch, javaScriptEnabled }, use, { tags }) => {
    if (!tags.includes(FIRST_VISIT.tag) && savesData && !hasTouch && javaScriptEnabled) return borrow('own', use);
    const context = await newContext(browser, savesData);
    await use(context);
    await context.close();
  },
  /** A page in someone else's browser, which shares no storage with `page`. */
  elsewhere: ({ borrow }, use) => borrow('other', async (context) => use(await context.newPage())),
  /** Any uncaught error fails the test. */
  page: async ({ context, viewport, reducedMotion, measuresAll }, use) => {
    const page = await context.newPage();
    await Promise.all([
      page.setViewportSize(viewport),
      page.emulateMedia({ reducedMotion }),
      measuresAll || page.addInitScript(MEASURE_SELDOM),
    ]);
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
    await use(page);
    expect(errors).toEqual([]);
  },
});

/** The number that a text begins with. */
export async function numberIn(locator) {
  return parseFloat((await locator.innerText()).replaceAll(',', '').replace('−', '-'));
}

export function updates(page) {
  return numberIn(page.getByTestId('updates'));
}

/** Waits until the session's run is at exactly that update. */
export async function atUpdate(page, update) {
  const counter = page.getByTestId('updates');
  // While an element is missing, each try of an assertion describes the whole page.
  await counter.waitFor({ state: 'attached' });
  await expect(counter).toHaveText(update.toLocaleString('en'));
}

/** Waits until the page says that nothing more will change by itself: not the pictures, the address or the autosave. */
export function settled(page, timeout = 150_000) {
  return page.locator('html[data-settled]').waitFor({ state: 'attached', timeout });
}

export function pictureOf(canvas) {
  return canvas.evaluate((element) => element.toDataURL());
}

export async function enter(field, text) {
  await field.fill(text);
  await field.press('Enter');
}

export async function expectAccessible(page) {
  const path = createRequire(import.meta.url).resolve('axe-core/axe.min.js');
  if (!(await page.evaluate(() => 'axe' in window))) await page.addScriptTag({ path });
  // Halfway through a change of theme, colours have a contrast that they will not keep.
  await page.waitForFunction(() => !document.getAnimations().some((each) => each instanceof CSSTransition));
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  expect(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 160)).join(' | ')}`),
  ).toEqual([]);
}

/** The page learns of a new window size only at its next frame, and until then has the old size's layout. */
export async function expectNoSidewaysScroll(page) {
  const excess = await page.evaluate(async () => {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    return document.documentElement.scrollWidth - innerWidth;
  });
  expect(excess).toBeLessThanOrEqual(0);
}

export const SCREEN_NAMES = ['Watch', 'Lessons', 'Train', 'Inspect', 'Small models', 'Finding Z', 'Try it', 'Compare'];

/** Goes to a screen by the top bar, in which the experiments have to be unfolded first. Gives its link. */
export async function goByBar(page, name) {
  const link = (wanted) => page.getByRole('navigation').getByRole('link', { name: wanted, exact: true });
  await link('Watch').waitFor();
  if (!(await link(name).isVisible())) await link('Experiment').click();
  await link(name).click();
  return link(name);
}

/** A notice takes room from the screen, which changes its tiles and its ticks. With this it does not, so two can be compared. */
export function floatNotices(page) {
  return page.addStyleTag({ content: '.notices { position: fixed !important; inset: auto 0 0 }' });
}
