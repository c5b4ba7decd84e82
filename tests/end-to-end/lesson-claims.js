// For each step of each lesson: runs it, and checks on the screen what its words promise.
// tests/unit/lesson-seeds.test.js holds other seeds to the same bounds.
import { readFileSync } from 'node:fs';
import { atUpdate, expect, numberIn, pictureOf, settled as atRest } from './fixtures.js';
import { dot, glowOnEdges, likeness, mean, sum } from './lesson-measures.js';

/** The last bold number inside an element, which is how results are shown. */
const result = (element) => numberIn(element.locator('b').last());
const shown = (page, testId) => numberIn(page.getByTestId(testId));

const showEverything = (page) => page.getByRole('checkbox', { name: 'Show everything' }).check();

/** Waits until the SmallModels screen has worked out that update. */
async function settled(part, update) {
  await expect(part('updates').locator('b')).toHaveText(update.toLocaleString('en'));
  await expect(part('updates')).toHaveAttribute('aria-busy', 'false');
}

/** Reads some results of the network before and after the step, once its graph has changed. */
async function aroundChange({ part, run }, names) {
  const read = async () =>
    Object.fromEntries(await Promise.all(names.map(async (name) => [name, await result(part(name))])));
  const graph = () => part('network').locator('.graph').textContent();
  const [before, drawn] = [await read(), await graph()];
  await run();
  await expect.poll(graph).not.toBe(drawn);
  return [before, await read()];
}

/** Reads a value before and after the SmallModels screen plays from one update to another. */
async function aroundPlaying({ part, run }, [from, to], read) {
  await settled(part, from);
  const before = await read();
  await run();
  await settled(part, to);
  return [before, await read()];
}

async function moveSliderTo({ part, run }, k) {
  await run();
  await expect(part('steps')).toContainText(`k = ${k}`);
}

/**
 * Each value of a canvas of tiles, from −1 to 1: how far its colour is towards orange (+) or blue (−). Weights are
 * grey, and zero has a red of 136.
 */
function tilesOf(canvas, isGrey = false) {
  // As one string, since Playwright is slow to carry a hundred thousand numbers one by one.
  const read = (element, isGrey) => {
    const side = 28;
    const tiles = [];
    for (let top = 0; top < element.height; top += side + 1) {
      for (let left = 0; left < element.width; left += side + 1) {
        const { data } = element.getContext('2d').getImageData(left, top, side, side);
        const valueAt = (at) => (isGrey ? (136 - data[at]) / 110 : (data[at] - data[at + 2]) / 255);
        if (data[3] > 0) tiles.push(Array.from({ length: side * side }, (_, pixel) => valueAt(4 * pixel)));
      }
    }
    return JSON.stringify(tiles);
  };
  return canvas.evaluate(read, isGrey).then(JSON.parse);
}

const isInk = (value) => Number(Math.abs(value) > 0.3);

const logZ = async (part) => Number(/log Z = (\S+),/.exec(await part('z').innerText())[1].replace('−', '-'));
const distanceFrom = async (part, start) =>
  parseFloat(
    /(\S+)%/.exec(await part(`from-${start}`).locator('svg[role=img]').getAttribute('aria-label'))[1].replace('−', '-'),
  );
const mixingTime = async (part) => Number(/\d+/.exec(await part('mixing-from-noise').locator('b').innerText()));

async function overfitting(part) {
  const energy = (name) => result(part('energies').locator('.readout', { hasText: new RegExp(`^\\s*${name}`) }));
  return (await energy('held-out')) - (await energy('data'));
}

async function learnsTheBumps(step) {
  const [before, after] = await aroundPlaying(step, [0, 400], () => shown(step.page, 'kl-data-model'));
  expect(after).toBeGreaterThan(0);
  expect(after).toBeLessThan(before / 4);
}

const afterSteps = (part, steps) => expect(part('steps').locator('b')).toHaveText(steps.toLocaleString('en'));
const picturesOf = async (canvases) => Promise.all((await canvases.all()).map(pictureOf));

/** Runs a step, and waits for a counter to leave its value. The page watches, since it may soon be back there. */
async function runUntilChanged({ page, run }, counter) {
  const watch = await page.evaluateHandle((selector) => {
    const read = () => document.querySelector(selector)?.textContent;
    const [before, seen] = [read(), { hasChanged: false }];
    const note = () => (seen.hasChanged ||= read() !== before);
    new MutationObserver(note).observe(document, { subtree: true, childList: true, characterData: true });
    return seen;
  }, `.lesson-stage [data-part=${counter}] b`);
  await run();
  await expect.poll(() => watch.evaluate(({ hasChanged }) => hasChanged), `${counter} changes`).toBe(true);
}

/** Runs a step that starts the chains again, and waits for their end. */
async function restartChains(step, steps) {
  await afterSteps(step.part, steps);
  await runUntilChanged(step, 'steps');
  await afterSteps(step.part, steps);
}

/** Every press shows one more line, and all have the same value. */
const derivation =
  (lines) =>
  async ({ page }) => {
    const values = page.getByTestId('line-value').filter({ visible: true });
    for (let shown = 1; shown < lines; shown++) {
      await expect(values).toHaveCount(shown);
      await page.keyboard.press('PageDown');
    }
    await expect(values).toHaveText(Array(lines).fill(await values.first().innerText()));
    expect(await values.first().innerText()).toMatch(/[1-9]/);
  };

/** Runs a step of Finding Z, and gives what its chart's legend and its shares then say. */
async function annealed({ page, part, run }, steps) {
  await run();
  await expect(part('estimate')).toBeVisible();
  await expect(page.locator('.lesson-stage [data-part=steps] b')).toHaveText(steps.toLocaleString('en'));
  await atRest(page);
  const legend = [...(await part('estimate').locator('.legend').innerText()).matchAll(/(\w+) ([\d.]+)/g)];
  const heaviest = async () =>
    parseFloat(/has (\S+)%/.exec(await part('shares').getByRole('img').getAttribute('aria-label'))[1]);
  return { ...Object.fromEntries(legend.map(([, name, value]) => [name, Number(value)])), heaviest };
}

/** Runs a race to its end, and gives each run's likelihood. */
async function raced({ page, part, run }, update) {
  await run();
  await expect(part('runs')).toContainText(`Update ${update.toLocaleString('en')} `);
  await atRest(page);
  const readouts = part('likelihood').locator('.readout');
  await expect(readouts).toHaveText(Array(4).fill(/exact/));
  return Promise.all((await readouts.all()).map(result));
}

/** Runs a step of the Dreams view. `sides` are the shares of its dreams that have a magnetisation beyond ±0.5. */
async function dreamt({ page, part, run }) {
  await run();
  await expect(page.getByTestId('dream-statistics')).toHaveAttribute('data-update', '2000');
  await atRest(page);
  const path = await part('units-on').locator('path.shape[style*=fantasy]').getAttribute('d');
  const bars = [...path.matchAll(/M(\S+) (\S+?)V(\S+?)H/g)].map(([, x, bottom, top]) => [Number(x), bottom - top]);
  const [left, right] = [bars[0][0], bars.at(-1)[0]];
  const shareOn = (side) =>
    sum(bars.filter(([x]) => (side * (2 * x - left - right)) / (right - left) > 0.5).map(([, height]) => height)) /
    sum(bars.map(([, height]) => height));
  const [data, dreams] = await Promise.all(['data', 'dreams'].map((set) => shown(page, `neighbours-${set}`)));
  return { sides: [-1, 1].map(shareOn), energy: { data, dreams } };
}

async function movesTheWeight({ page, part, run }) {
  const numbers = async () =>
    (await page.getByTestId('edge-sum').innerText()).match(/−?\d\.\d+/g).map((text) => +text.replace('−', '-'));
  const [weight, , data, model, next] = await numbers();
  expect([data > model, next > weight]).toEqual([true, true]);
  await run();
  await expect.poll(async () => (await numbers())[0]).toBe(next);
  await expect(part('factor-v2h2')).toHaveText(next.toFixed(2).replace('-', '−').replace(/0$/, ''));
}

export const CLAIMS = {
  'learning-without-z': [
    async ({ page, run }) => {
      await run();
      await atUpdate(page, 200);
      await atRest(page);
      const [data, fantasy] = await Promise.all(
        ['data', 'fantasy'].map((name) => tilesOf(page.getByTestId(`${name}-particles`))),
      );
      const blueOf = (tile) => tile.map((value) => Number(value < -0.3));
      expect(mean(fantasy.map((tile, row) => glowOnEdges(data[row].map(isInk), blueOf(tile))))).toBeGreaterThan(3);
    },
    async ({ page, part, run }) => {
      await atUpdate(page, 200);
      const before = await part('weighing').locator('math').allTextContents();
      await run();
      await expect.poll(() => part('weighing').locator('math').allTextContents()).not.toEqual(before);
    },
    async (step) => {
      const [before, after] = await aroundPlaying(step, [0, 400], () => shown(step.page, 'kl-data-model'));
      expect([after < before, after > 0.3]).toEqual([true, true]);
    },
    async ({ page, run }) => {
      await run();
      await atUpdate(page, 300);
      await atRest(page);
      const tiles = await tilesOf(page.getByTestId('fantasy-particles'));
      const specks = tiles.map((tile) => Math.min(...tile));
      expect(mean(specks)).toBeGreaterThan(-0.2);
    },
    async (step) => {
      const [cd, pcd, pl, nce] = await raced(step, 500);
      expect([pl > Math.max(cd, pcd) + 5, nce < Math.min(cd, pcd) - 5]).toEqual([true, true]);
    },
    // Which run gets how far depends on the machine, so the promise itself is checked by updates, with the other seeds.
    async (step) => {
      for (const score of await raced(step, 3000)) expect(score).toBeGreaterThan(-200);
    },
    async (step) => {
      await restartChains(step, 1000);
      const tiles = await tilesOf(step.page.getByTestId('dream').first());
      expect(likeness(tiles[0].slice(1), tiles[0].slice(0, -1))).toBeGreaterThan(0.6);
    },
  ],

  magnets: [
    async (step) => {
      await showEverything(step.page);
      const [before, after] = await aroundChange(step, ['partition', 'marginal']);
      // All on and all off have an energy of 0, and the six other states one of 3.
      expect([before.partition, before.marginal]).toEqual([8, 0.125]);
      expect(after.partition).toBeCloseTo(2 + 6 * Math.exp(-3), 2);
      expect(after.marginal).toBeCloseTo(Math.exp(-3) / after.partition, 3);
    },
    async (step) => {
      const { data, dreams } = (await dreamt(step)).energy;
      expect(Math.abs(dreams / data - 1)).toBeLessThan(0.25);
    },
    async (step) => {
      const { sides, energy } = await dreamt(step);
      expect([Math.min(...sides) > 0.15, energy.dreams > energy.data]).toEqual([true, true]);
    },
    async (step) => {
      const { sides } = await dreamt(step);
      expect([Math.min(...sides) > 0.15, sum(sides) > 0.9]).toEqual([true, true]);
    },
    async (step) => expect(Math.min(...(await dreamt(step)).sides)).toBeLessThan(0.03),
    async (step) => expect(Math.min(...(await dreamt(step)).sides)).toBeGreaterThan(0.15),
  ],

  'estimating-z': [
    async (step) => {
      const { exact, cooling, heaviest } = await annealed(step, 1);
      expect([Math.abs(cooling - exact) < 0.5, (await heaviest()) < 10]).toEqual([true, true]);
    },
    async (step) => {
      const { exact, cooling, heaviest } = await annealed(step, 1);
      expect([cooling < exact - 20, (await heaviest()) > 30]).toEqual([true, true]);
    },
    async (step) => {
      const { exact, cooling, heaviest } = await annealed(step, 1000);
      expect([Math.abs(cooling - exact) < 1, (await heaviest()) < 40]).toEqual([true, true]);
    },
    derivation(5),
    async (step) => {
      const before = await shown(step.page, 'log-p');
      const { exact, cooling } = await annealed(step, 3);
      expect(cooling).toBeLessThan(exact - 3);
      expect(await shown(step.page, 'log-p')).toBeGreaterThan(before + 3);
    },
    async (step) => {
      const { cooling, melting } = await annealed(step, 3000);
      expect(Math.abs(melting - cooling)).toBeLessThan(2);
    },
    async (step) => {
      const { exact, cooling, melting, search } = await annealed(step, 1000);
      expect([Math.abs(melting - cooling) < 3, search > cooling + 3, Math.abs(search - exact) < 1]).toEqual([
        true,
        true,
        true,
      ]);
      await expect(step.part('missed-mode')).toBeVisible();
    },
    async ({ page, part, run }) => {
      const ladder = () =>
        part('swaps')
          .getByRole('img', { name: /swaps were accepted/ })
          .innerHTML();
      const before = await ladder();
      await run();
      await atUpdate(page, 301);
      await expect.poll(ladder).not.toBe(before);
      await expect(part('swaps')).toContainText('✓');
    },
  ],

  'first-look': [
    async ({ page, run }) => {
      const likeness = async () => {
        const [data, fantasy] = await Promise.all(
          ['data', 'fantasy'].map((kind) => tilesOf(page.getByTestId(`${kind}-particles`))),
        );
        const [a, b] = [data[0], fantasy[0]].map((tile) => tile.map(isInk));
        return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
      };
      await atUpdate(page, 1);
      await run();
      await atUpdate(page, 600);
      await expect.poll(likeness).toBeGreaterThan(0.65);
    },
    async (step) => {
      await restartChains(step, 1000);
      const distances = (await step.part('dreams').innerText()).match(/\d+(?= pixels apart)/g).map(Number);
      // Noise is hundreds of pixels from any digit.
      expect([Math.min(...distances) > 0, sum(distances) / distances.length < 80]).toEqual([true, true]);
    },
    async (step) => {
      await restartChains(step, 300);
      const endings = (await tilesOf(step.page.getByTestId('repairs'))).map((tile) => tile.slice(16 * 28).map(isInk));
      expect(sum(endings.flat())).toBeGreaterThan(9 * 10);
    },
  ],

  derivations: [
    ...[5, 5, 4, 4, 3, 5].map(derivation),
    movesTheWeight,
    async ({ page, part }) => {
      const lit = part('code').locator('[aria-current]');
      await expect(lit).toContainText('a batch of data');
      for (let press = 0; press < 10; press++) await page.keyboard.press('PageDown');
      await expect(lit).toHaveText([/^W←W/, /^α←α/, /^β←β/]);
      await page.keyboard.press('PageUp');
      await expect(lit).toHaveText([/^ΔW←/]);
      await page.keyboard.press('PageDown');
      await expect(lit).toHaveCount(3);
    },
  ],

  energy: [
    async (step) => {
      const [before, after] = await aroundChange(step, ['energy', 'marginal']);
      expect(after.energy).toBeCloseTo(before.energy - 3);
      expect(after.marginal).toBeGreaterThan(before.marginal);
    },
    async (step) => {
      const [before, after] = await aroundChange(step, ['conditional']);
      expect(Math.abs(after.conditional - before.conditional)).toBeGreaterThan(0.1);
      await expect(step.part('block-gibbs')).toBeDisabled();
    },
    async (step) => {
      const [before, after] = await aroundChange(step, ['conditional']);
      expect(after).toEqual(before);
      await expect(step.part('block-gibbs')).toBeEnabled();
    },
    async (step) => {
      const [before, after] = await aroundChange(step, ['energy', 'free-energy']);
      expect(after.energy).not.toBe(before.energy);
      expect(after['free-energy']).toBe(before['free-energy']);
    },
  ],

  'partition-function': [
    async (step) => {
      const [before, after] = await aroundChange(step, ['energy', 'partition', 'marginal']);
      expect(after.energy).toBe(before.energy);
      expect(after.partition).toBeGreaterThan(before.partition);
      expect(after.marginal).toBeLessThan(before.marginal);
    },
    async ({ part, run }) => {
      await expect(part('terms')).toContainText('32,768');
      await run();
      await expect(part('terms')).toContainText((32 * 32_768).toLocaleString('en'));
    },
    async ({ part, run }) => {
      await run();
      // Even at a trillion terms a second it would be 10¹⁹ years, so no machine can fail this.
      await expect(part('time')).toContainText(/10[¹²³][⁰¹²³⁴⁵⁶⁷⁸⁹] years/);
      await expect(part('time')).not.toContainText('10¹⁰');
    },
    async (step) => {
      // One path has the pixels that are on. Each square starts at its bin's x and its pixel's y.
      const path = await step.part('bits').locator('path').last().getAttribute('d');
      const squares = [...path.matchAll(/M(\S+) (\S+?)V/g)].map(([, x, y]) => ({ x, y }));
      const pictures = [...new Set(squares.map(({ x }) => x))].map((bin) =>
        squares
          .filter(({ x }) => x === bin)
          .map(({ y }) => y)
          .join(),
      );
      // The first picture is blank.
      expect([new Set(pictures).size, new Set(squares.map(({ y }) => y)).size]).toEqual([31, 5]);
      await showEverything(step.page);
      await learnsTheBumps(step);
    },
  ],

  'two-phases': [
    async (step) => {
      const [before, after] = await aroundPlaying(step, [20, 50], () => logZ(step.part));
      expect(after).toBeGreaterThan(before + 20);
      await showEverything(step.page);
      // Worse than spreading the probability evenly over the 32 bins could ever be.
      expect(await shown(step.page, 'kl-data-model')).toBeGreaterThan(Math.log(32));
    },
    async (step) => {
      const [before, after] = await aroundPlaying(step, [20, 50], () => logZ(step.part));
      expect(after).toBeLessThan(before - 1);
      await expect(step.part('pushes').getByRole('img')).toHaveAccessibleName(/the model at bin 1\./);
    },
    learnsTheBumps,
    movesTheWeight,
  ],

  sampling: [
    async (step) => {
      await settled(step.part, 300);
      expect(await distanceFrom(step.part, 'noise')).toBeGreaterThan(30);
      await moveSliderTo(step, 1000);
      expect(await distanceFrom(step.part, 'noise')).toBeLessThan(0.1);
    },
    async (step) => {
      const [before, after] = await aroundPlaying(step, [20, 400], () => mixingTime(step.part));
      expect(before).toBeLessThanOrEqual(10);
      expect(after).toBeGreaterThan(5 * before);
    },
    async (step) => {
      const read = () => Promise.all(['one', 'many'].map((way) => result(step.part(`${way}-distance`))));
      const perfect = () => result(step.part('independent-distance'));
      const [young] = await aroundPlaying(
        step,
        [20, 1500],
        async () => Math.max(...(await read())) / (await perfect()),
      );
      expect(young).toBeLessThan(1.5);
      const draws = [];
      while (draws.length < 12) {
        const picture = await step.part('many-chains').innerHTML();
        await step.part('draw').click();
        await expect.poll(() => step.part('many-chains').innerHTML(), { intervals: [20] }).not.toBe(picture);
        draws.push(await read());
      }
      const [one, many] = [0, 1].map((way) => draws.map((draw) => draw[way]));
      const spread = (errors) => Math.max(...errors) - Math.min(...errors);
      expect(spread(one)).toBeGreaterThan(2 * spread(many));
      for (const errors of [one, many]) expect(sum(errors) / errors.length).toBeGreaterThan(1.5 * (await perfect()));
    },
  ],

  'cd-k': [
    async (step) => {
      await settled(step.part, 400);
      await moveSliderTo(step, 1);
      expect(await distanceFrom(step.part, 'data')).toBeLessThan((await distanceFrom(step.part, 'noise')) / 2);
    },
    async ({ page, part, run }) => {
      await atUpdate(page, 1000);
      await expect(part('stage-visible').locator('canvas')).toBeHidden();
      await run();
      await expect(part('stage-visible')).toHaveAttribute('data-when', 'now');
      const ink = async (stage) => (await tilesOf(part(stage).locator('canvas')))[0].map(isInk);
      await expect.poll(async () => likeness(await ink('stage-data'), await ink('stage-visible'))).toBeGreaterThan(0.6);
      expect(await ink('stage-visible')).not.toEqual(await ink('stage-data'));
    },
    learnsTheBumps,
    // tests/course/test_lesson_code.py runs the code, and tries the slip that the question is about.
    async ({ page, part }) => {
      await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
      await part('code').getByRole('button', { name: 'Copy' }).click();
      await expect(part('code').getByRole('button', { name: 'Copied' })).toBeVisible();
      expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
        readFileSync('www/features/inspect/slow-motion/cd-in-numpy.txt', 'utf8'),
      );
    },
  ],

  'contrastive-divergence': [
    async (step) => {
      await settled(step.part, 0);
      await moveSliderTo(step, 2);
      expect(await shown(step.page, 'contrastiveDivergence')).toBeGreaterThan(0);
      let last = Infinity;
      for (let stop = 0; stop < 6; stop++) {
        const remaining = await shown(step.page, 'klKModel');
        expect(remaining).toBeLessThanOrEqual(last);
        last = remaining;
        await step.part('steps').getByRole('slider').press('ArrowRight');
      }
    },
    async (step) => {
      await settled(step.part, 0);
      const sides = () => Promise.all(['contrastiveDivergence', 'klDataK'].map((key) => shown(step.page, key)));
      expect(await sides()).toEqual([0, 0]);
      await moveSliderTo(step, 1);
      const [left, right] = await sides();
      expect(Math.abs(left - right)).toBeGreaterThan(0.1 * left);
      await step.part('steps').getByRole('slider').press('End');
      await expect.poll(async () => new Set(await sides()).size).toBe(1);
    },
    async (step) => {
      await settled(step.part, 15);
      const noise = () => result(step.part('noise'));
      const [bias, firstNoise] = [await shown(step.page, 'bias'), await noise()];
      await moveSliderTo(step, 20);
      await expect.poll(() => shown(step.page, 'bias')).toBeLessThan(bias / 100);
      expect(await noise()).toBeGreaterThan(0.8 * firstNoise);
    },
  ],

  digits: [
    async ({ page, run }) => {
      await run();
      await expect(page.getByText(/of the batch/)).toBeVisible();
      const [data, fantasy] = await Promise.all(
        ['data', 'fantasy'].map((name) => tilesOf(page.getByTestId(`${name}-particles`))),
      );
      const inMiddle = (_, at) => [at % 28, Math.floor(at / 28)].every((place) => place >= 4 && place < 24);
      const inkOf = (keep) => sum(fantasy.map((tile) => sum(tile.map(isInk).filter(keep))));
      expect(inkOf(inMiddle) / inkOf(() => true)).toBeGreaterThan(0.9);
      const copying = fantasy.map((tile, index) => likeness(tile.map(isInk), data[index].map(isInk)));
      expect(sum(copying) / copying.length).toBeLessThan(0.45);
    },
    async ({ page, part, run }) => {
      await run();
      await atUpdate(page, 2000);
      const filters = await tilesOf(page.getByTestId('weights'), true);
      const pairs = filters.slice(1).map((filter, index) => likeness(filter, filters[index]));
      expect(sum(pairs) / pairs.length).toBeLessThan(0.3);
      // Unlike noise, a pattern has neighbouring pixels that agree.
      const smoothness = filters.map((filter) => likeness(filter.slice(1), filter.slice(0, -1)));
      expect(sum(smoothness) / smoothness.length).toBeGreaterThan(0.5);
      // The next step says that with every digit to train on, there is no overfitting.
      await showEverything(page);
      await page.getByRole('radio', { name: 'Free energy', exact: true }).check();
      expect(Math.abs(await overfitting(part))).toBeLessThan(10);
    },
    async ({ page, part, run }) => {
      await atUpdate(page, 10);
      expect(await overfitting(part)).toBeLessThan(20);
      await run();
      await atUpdate(page, 1500);
      await expect.poll(() => overfitting(part)).toBeGreaterThan(4 * 20);
    },
  ],

  'when-cd-misleads': [
    async (step) => {
      const standIn = (index) => result(step.part('stand-ins').locator('.readout').nth(index));
      const read = () => Promise.all([shown(step.page, 'log-likelihood'), standIn(0), standIn(1)]);
      const [before, after] = await aroundPlaying(step, [2000, 60_000], read);
      after.forEach((value, index) => expect(value).toBeLessThan(before[index]));
      const shares = await step.part('most-probable').locator('text').allTextContents();
      expect(parseFloat(shares[0])).toBeGreaterThan((3 * 100) / 30);
    },
    async (step) => {
      await showEverything(step.page);
      await afterSteps(step.part, 1000);
      const ofCd = await shown(step.page, 'distance');
      await restartChains(step, 1000);
      expect(await shown(step.page, 'distance')).toBeLessThan(0.8 * ofCd);
    },
    async (step) => {
      await settled(step.part, 4000);
      const ofCd = await shown(step.page, 'log-likelihood');
      await runUntilChanged(step, 'updates');
      await settled(step.part, 4000);
      const after = await shown(step.page, 'log-likelihood');
      expect(ofCd).toBeLessThan(-4.5);
      expect(after).toBeGreaterThan(-4.2);
      expect(after).toBeLessThan(-Math.log(30));
    },
    async ({ page, part, run }) => {
      await atUpdate(page, 100);
      await run();
      // Training at full pace and then AIS make this the longest wait of any lesson.
      await expect(part('energies')).toContainText('at update 15,000', { timeout: 300_000 });
      await expect(part('missed-mode')).toContainText(/(≈ [5-9]\d|> 99)% of the probability/);
    },
  ],

  memory: [
    async (step) => {
      const [before, after] = await aroundChange(step, ['energy']);
      expect([before.energy, after.energy]).toEqual([5, -2]);
    },
    async ({ page, part, run }) => {
      const moves = async () => {
        await afterSteps(part, 1000);
        const before = await picturesOf(page.getByTestId('dream'));
        await part('step').click();
        await afterSteps(part, 1001);
        return (await picturesOf(page.getByTestId('dream'))).filter((picture, index) => picture !== before[index])
          .length;
      };
      expect(await moves()).toBe(0);
      await run();
      expect(await moves()).toBe(16);
    },
    async (step) => {
      await restartChains(step, 300);
      const endings = (await tilesOf(step.page.getByTestId('repairs'))).map((tile) => tile.slice(16 * 28).map(isInk));
      expect(new Set(endings.map(String)).size).toBeGreaterThan(6);
      // Noise would ink half of it.
      for (const ending of endings) expect(sum(ending) / ending.length).toBeLessThan(0.3);
      expect(sum(endings.flat())).toBeGreaterThan(9 * 10);
    },
  ],

  recognising: [
    async ({ page, part, run }) => {
      // The labels of MNIST's test digits 0 and 100.
      await expect(page.getByTestId('answer')).toHaveText('7');
      await run();
      await expect(page.getByTestId('answer')).toHaveText('6');
      await expect(part('recognition').getByRole('listitem')).toHaveCount(10);
    },
    async (step) => {
      await restartChains(step, 1000);
      await expect(step.part('dreams').locator('.tile-label')).toHaveText(Array(16).fill('3'));
      expect(new Set(await picturesOf(step.page.getByTestId('nearest'))).size).toBeGreaterThan(12);
    },
    async ({ page, part, run }) => {
      await run();
      await expect(part('energies')).toContainText('at update 1,000');
      expect(await shown(page, 'accuracy')).toBeGreaterThan(88);
    },
  ],

  'going-deep': [
    async ({ page, run }) => {
      await atUpdate(page, 0);
      await run();
      await atUpdate(page, 1500);
      const filters = await tilesOf(page.getByTestId('weights'), true);
      // How many pixels, in effect, share a filter's weight.
      const reach = filters.map((filter) => dot(filter, filter) ** 2 / sum(filter.map((weight) => weight ** 4)));
      expect(sum(reach) / reach.length).toBeGreaterThan(80);
    },
    async (step) => {
      await afterSteps(step.part, 500);
      const seven = await pictureOf(step.page.getByTestId('descended'));
      await restartChains(step, 500);
      await expect(step.part('class').getByRole('button', { pressed: true })).toHaveText('4');
      expect(await pictureOf(step.page.getByTestId('descended'))).not.toBe(seven);
    },
    // labels.spec.js checks the two error rates.
    async ({ page, run }) => {
      await expect(page.getByTestId('answer')).toHaveText('6');
      await run();
      await expect(page.getByTestId('answer')).toHaveText('0');
    },
  ],
};
