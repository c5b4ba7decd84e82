// What a lesson promises must not be the luck of one seed. tests/end-to-end/lesson-claims.js checks each promise on the
// screen with seed 1. This holds the numbers behind that screen to the same bounds with other seeds.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { loadAsset, loadOnce } from '../../www/engine/assets.ts';
import { Controller } from '../../www/engine/controller.ts';
import { loadSources } from '../../www/engine/datasets.ts';
import { openInspector } from '../../www/engine/health.ts';
import { layoutOf } from '../../www/engine/layout.ts';
import { compileModule } from '../../www/engine/wasm.ts';
import { likelihoodsOf } from '../../www/engine/sweep.ts';
import { replayFromParams } from '../../www/engine/link/plan-params.ts';
import TryItService from '../../www/engine/services/try-it.ts';
import { STOPS } from '../../www/features/finding-z/params.ts';
import { Rounds } from '../../www/features/finding-z/rounds.ts';
import { lineupFromParams } from '../../www/state/compare/lineup.ts';
import { until } from '../../www/state/waiting.ts';
import { PATTERNS } from '../../www/features/small-models/params.ts';
import { FIXED } from '../../www/features/small-models/patterns.tsx';
import { SmallModels } from '../../www/features/small-models/small-models.ts';
import { paramsIn, runStep, setUpStep } from '../../www/state/lessons/step.ts';
import { asDrawn } from '../../www/ui/unit-picture.ts';
import {
  dot,
  glowOnEdges,
  likeness,
  mean,
  OTHER_SEEDS,
  SEEDED_IN_THE_PAGE,
  sum,
} from '../end-to-end/lesson-measures.js';
import { smallLink, Tab } from './browser.js';

const PIXELS = 784;
const tilesOf = (values) =>
  Array.from({ length: values.length / PIXELS }, (_, tile) => [...values.subarray(tile * PIXELS, (tile + 1) * PIXELS)]);
const median = (values) => mean([0, 1].map((up) => values.toSorted((a, b) => a - b)[(values.length - 1 + up) >> 1]));

/** A step on the Small models screen. `around` gives a view's picture before and after the step is run. */
async function smallModels(step, seed) {
  const tab = await new Tab().load(smallLink());
  const workspace = setUpStep(step, seed, tab.page, tab.life.signal);
  const [models, patterns] = [workspace.get(SmallModels), workspace.params(PATTERNS)];
  const { line, screen } = models;
  const counters = { phases: line.phases.value === 'both' ? line.updates : line.alone, patterns: patterns.updates };
  const questions = {
    phases: () => [models.lineRecipe, line.updates.value, line.phases.value === 'positive', line.alone.value],
    steps: () => [models.lineRecipe, line.updates.value],
    bias: () => [models.lineRecipe, line.updates.value, Number(line.steps.value)],
    chains: () => [models.lineRecipe, line.updates.value, line.chains.value, line.burnIn.value, line.draw.value],
    patterns() {
      const { updates, ...chosen } = Object.fromEntries(
        Object.entries(patterns).map(([name, { value }]) => [name, value]),
      );
      return [{ ...FIXED, ...chosen }, updates];
    },
  };
  const picture = async (name) => {
    for (;;) {
      const answer = await models.service[name](...questions[name]());
      if (answer.done) return { ...answer.picture, k: Number(line.steps.value) };
    }
  };
  const around = async (name) => {
    const before = await picture(name);
    await runStep(step, seed, workspace, tab.page.focus);
    if (screen.playTo.value > 0) (counters[name] ?? line.updates).value = screen.playTo.value;
    const after = await picture(name);
    expect(tab.errors).toEqual([]);
    return [before, after];
  };
  return { line, picture, around };
}

/** A step on the Train or Inspect screen. `play` goes on to the link's `until`. */
async function training(step, seed) {
  const params = paramsIn(step.link, seed);
  const plan = replayFromParams(params, expect.unreachable);
  const life = new AbortController();
  onTestFinished(() => life.abort());
  const controller = await Controller.start(plan, life.signal);
  await controller.play({ updates: plan.at });
  const { service, meter, data } = controller.training;
  const read = async () => meter.read(await service.presentCopy());
  return {
    ask: controller.ask,
    play: () => controller.play({ updates: Number(params.until) }),
    read,
    overfitting: () => read().then((point) => point.heldOutFreeEnergy.value - point.dataFreeEnergy.value),
    async filters() {
      const { weights } = await controller.ask('snapshot', 0);
      const count = plan.settings.hidden;
      return tilesOf(asDrawn(weights, layoutOf(data.summary, data.below), count, true).values);
    },
    /** The Dreams view, with chains that start as the step leaves them. */
    async dreams() {
      const from = { ...params, ...paramsIn(step.run.set ?? '', seed) }['view.dreams'] ?? 'noise';
      const { model } = await service.presentCopy();
      return openInspector(data, life.signal).dreamStatistics(model, undefined, from, true, seed);
    },
    likelihoods: async () => likelihoodsOf(await service.presentCopy(), meter, Infinity),
  };
}

/** A step on the Try it screen. It gives the chains as they start before the step is run, and after. */
function tryIt(step, seed) {
  const start = async ({ model, start = 'noise', seed, temperature = 1, class: wanted }, count) => {
    const file = await loadAsset(`models/${model}.safetensors${['cd', 'pcd'].includes(model) ? '' : '.gz'}`);
    const service = new TryItService(
      await compileModule('extras'),
      file,
      await loadSources({ data: 'mnist', binarize: 'threshold' }),
    );
    service.startDreams(start, count, Number(seed), wanted);
    return { dreamsAt: (steps) => service.dreamsAt(steps, Number(temperature)), service };
  };
  const params = paramsIn(step.link, seed);
  return {
    before: (count = 16) => start(params, count),
    after: (count = 16) => start({ ...params, ...paramsIn(step.run.set, seed) }, count),
  };
}

/** A step on Finding Z: the round that it has come to once it is run. */
async function findingZ(step, seed) {
  const { model, steps } = { ...paramsIn(step.link, seed), ...paramsIn(step.run.set, seed) };
  const tab = await new Tab().load(smallLink());
  const rounds = new Rounds(model, seed, tab.page.workspace, tab.life.signal);
  rounds.wanted.value = STOPS.indexOf(Number(steps)) + 1;
  await until(() => !rounds.isBehind, tab.life.signal);
  const { exact, cooling, melting, searched, shares } = rounds.done.value.at(-1);
  return {
    exact,
    cooling: cooling.logZ.value,
    melting: melting.value,
    search: searched?.estimate.logZ.value,
    heaviest: shares[0],
  };
}

/** Two steps race the same runs. */
const heldOutScoreOf = loadOnce(async (link) => {
  const run = await training({ link });
  await run.play();
  return (await run.likelihoods()).heldOut.value;
});

/** A step on Compare. It gives the exact held-out log-likelihood of one of its runs at an update. */
function racing(step, seed) {
  const { runs, hidden } = paramsIn(step.link, seed);
  return async (method, until) => {
    const { rate } = lineupFromParams({ runs }, expect.unreachable).find(
      (run) => run.settings.method === method,
    ).settings;
    return heldOutScoreOf(String(new URLSearchParams({ method, rate, hidden, seed, until })));
  };
}

const STAGES = {
  compare: racing,
  z: findingZ,
  landscape: smallModels,
  train: training,
  inspect: training,
  play: tryIt,
};

/** Where the slider of Gibbs steps stands. */
const rungOf = ({ ladder, k }) => ladder.indexOf(k);
const klOf = ({ history }) => history.at(-1).klDataModel;

async function learnsTheBumps({ around }) {
  const [before, after] = (await around('phases')).map(klOf);
  expect(after).toBeGreaterThan(0);
  expect(after).toBeLessThan(before / 4);
}

/** The shares of the dreams whose spins are mostly down, and mostly up. */
const phasesOf = ({ unitsOn: { places, dreams } }) =>
  [-1, 1].map((side) => sum(dreams.filter((_, bin) => side * places[bin] > 0.5)));

/** By lesson and step. */
const CLAIMS = {
  'partition-function 4': learnsTheBumps,

  async 'two-phases 1'({ around }) {
    const [before, after] = await around('phases');
    expect(after.logZ).toBeGreaterThan(before.logZ + 20);
    expect(klOf(after)).toBeGreaterThan(Math.log(32));
  },
  async 'two-phases 2'({ around }) {
    const [before, { logZ, model }] = await around('phases');
    expect(logZ).toBeLessThan(before.logZ - 1);
    expect(model.indexOf(Math.max(...model))).toBe(0);
  },
  'two-phases 3': learnsTheBumps,

  async 'sampling 1'({ around }) {
    const [before, after] = (await around('steps')).map((picture) => picture.fromNoise.distances[rungOf(picture)]);
    expect(before).toBeGreaterThan(0.3);
    expect(after).toBeLessThan(0.001);
  },
  async 'sampling 2'({ around }) {
    const [before, after] = (await around('steps')).map(
      ({ fromNoise, ladder }) => fromNoise.mixingTime ?? ladder.at(-1),
    );
    expect(before).toBeLessThanOrEqual(10);
    expect(after).toBeGreaterThan(5 * before);
  },
  async 'sampling 3'({ around, picture, line }) {
    const [young, { independentDistance }] = await around('chains');
    expect(Math.max(young.one.distance, young.many.distance) / young.independentDistance).toBeLessThan(1.5);
    const draws = [];
    while (draws.length < 12) {
      line.draw.value++;
      draws.push(await picture('chains'));
    }
    const [one, many] = ['one', 'many'].map((way) => draws.map((draw) => draw[way].distance));
    const spread = (errors) => Math.max(...errors) - Math.min(...errors);
    expect(spread(one)).toBeGreaterThan(2 * spread(many));
    for (const errors of [one, many]) expect(mean(errors)).toBeGreaterThan(1.5 * independentDistance);
  },

  async 'cd-k 1'({ around }) {
    const [, after] = await around('steps');
    expect(after.fromData.distances[rungOf(after)]).toBeLessThan(after.fromNoise.distances[rungOf(after)] / 2);
  },
  async 'cd-k 2'({ ask }) {
    await ask('trace');
    const { data, gibbs } = await ask('traceFrame', { particle: 0, gibbs: 1, unit: 0 });
    const [[digit], [rebuilt]] = [data, gibbs.visible].map(tilesOf);
    expect(likeness(digit, rebuilt)).toBeGreaterThan(0.6);
    expect(rebuilt).not.toEqual(digit);
  },
  'cd-k 3': learnsTheBumps,

  async 'contrastive-divergence 2'({ around }) {
    const [before, after] = await around('steps');
    const sidesAt = (rung) => ['contrastiveDivergence', 'klDataK'].map((key) => after.divergences.at(rung)[key]);
    expect(sidesAt(rungOf(before))).toEqual([expect.closeTo(0, 9), expect.closeTo(0, 9)]);
    const [left, right] = sidesAt(rungOf(after));
    expect(Math.abs(left - right)).toBeGreaterThan(0.1 * left);
    expect(sidesAt(-1)[0]).toBeCloseTo(sidesAt(-1)[1], 6);
  },
  async 'contrastive-divergence 3'({ around }) {
    const [before, after] = (await around('bias')).map(({ errors, k }) => errors.find((error) => error.k === k));
    expect(after.bias).toBeLessThan(before.bias / 100);
    expect(after.noise).toBeGreaterThan(0.8 * before.noise);
  },

  async 'digits 2'({ play, filters, overfitting }) {
    await play();
    const all = await filters();
    expect(mean(all.slice(1).map((filter, index) => likeness(filter, all[index])))).toBeLessThan(0.3);
    expect(mean(all.map((filter) => likeness(filter.slice(1), filter.slice(0, -1))))).toBeGreaterThan(0.5);
    expect(Math.abs(await overfitting())).toBeLessThan(10);
  },
  async 'digits 3'({ play, overfitting }) {
    expect(await overfitting()).toBeLessThan(20);
    await play();
    expect(await overfitting()).toBeGreaterThan(4 * 20);
  },

  async 'when-cd-misleads 1'({ around }) {
    const pictures = await around('patterns');
    const [before, after] = pictures.map(({ history }) => history.at(-1));
    expect(after.logLikelihood).toBeLessThan(before.logLikelihood);
    for (const key of ['klDataK', 'reconstructionError']) expect(after[key].value).toBeLessThan(before[key].value);
    expect(pictures[1].mostProbable[0].probability).toBeGreaterThan(3 / 30);
  },
  async 'when-cd-misleads 2'({ before, after }) {
    const [ofCd, ofPcd] = [await before(), await after()].map(({ dreamsAt }) => median(dreamsAt(1000).distances));
    expect(ofPcd).toBeLessThan(0.8 * ofCd);
  },
  async 'when-cd-misleads 3'({ around }) {
    const [ofCd, ofPt] = (await around('patterns')).map(({ history }) => history.at(-1).logLikelihood);
    expect(ofCd).toBeLessThan(-4.5);
    expect(ofPt).toBeGreaterThan(-4.2);
    expect(ofPt).toBeLessThan(-Math.log(30));
  },
  async 'when-cd-misleads 4'({ play, likelihoods }) {
    await play();
    expect((await likelihoods()).missedMode.share).toBeGreaterThanOrEqual(0.5);
  },

  async 'memory 2'({ before, after }) {
    const moves = ({ dreamsAt }) => {
      const [then, now] = [1000, 1001].map((steps) => tilesOf(dreamsAt(steps).samples).map(String));
      return now.filter((picture, index) => picture !== then[index]).length;
    };
    expect([moves(await before()), moves(await after())]).toEqual([0, 16]);
  },

  async 'recognising 2'({ after }) {
    const { probabilities, nearest } = (await after()).dreamsAt(1000);
    const labelsOf = (dream) =>
      [...Array(10).keys()].filter((label) => probabilities[dream * 794 + PIXELS + label] > 0.5);
    expect([...Array(16).keys()].map(labelsOf)).toEqual(Array(16).fill([3]));
    expect(new Set(tilesOf(nearest).map(String)).size).toBeGreaterThan(12);
  },
  async 'recognising 3'({ play, read }) {
    await play();
    expect((await read()).accuracy.value).toBeGreaterThan(88);
  },

  'estimating-z 1': ({ exact, cooling, heaviest }) =>
    expect([Math.abs(cooling - exact) < 0.5, heaviest < 0.1]).toEqual([true, true]),
  'estimating-z 2': ({ exact, cooling, heaviest }) =>
    expect([cooling < exact - 20, heaviest > 0.3]).toEqual([true, true]),
  'estimating-z 3': ({ exact, cooling, heaviest }) =>
    expect([Math.abs(cooling - exact) < 1, heaviest < 0.4]).toEqual([true, true]),
  'estimating-z 5': ({ exact, cooling }) => expect(cooling).toBeLessThan(exact - 3),
  'estimating-z 6': ({ cooling, melting }) => expect(Math.abs(melting - cooling)).toBeLessThan(2),
  'estimating-z 7': ({ exact, cooling, melting, search }) =>
    expect([Math.abs(melting - cooling) < 3, search > cooling + 3, Math.abs(search - exact) < 1]).toEqual([
      true,
      true,
      true,
    ]),

  async 'learning-without-z 1'({ play, ask }) {
    await play();
    const { pictures, glow } = (await ask('snapshot', 0)).last.particleWeights;
    expect(mean(tilesOf(pictures).map((ink, row) => glowOnEdges(ink, tilesOf(glow)[row])))).toBeGreaterThan(3);
  },
  async 'learning-without-z 3'({ around, picture, line }) {
    const [, after] = await around('phases');
    expect([after.model[16] < after.sample[16] / 4, klOf(after) > 0.3]).toEqual([true, true]);
    line.method.value = 'exact';
    expect(klOf(await picture('phases'))).toBeLessThan(0.1);
  },
  async 'learning-without-z 4'({ play, ask }) {
    await play();
    expect(mean([...(await ask('snapshot', 0)).last.particleWeights.ofRows])).toBeLessThan(0.1);
  },
  async 'learning-without-z 5'(scoreOf) {
    const [cd, pcd, pl, nce] = await Promise.all(['cd', 'pcd', 'pl', 'nce'].map((method) => scoreOf(method, 500)));
    expect([pl > Math.max(cd, pcd) + 5, nce < Math.min(cd, pcd) - 5]).toEqual([true, true]);
  },
  'learning-without-z 6': async (scoreOf) =>
    expect(await scoreOf('pcd', 3000)).toBeGreaterThan(await scoreOf('pl', 500)),
  async 'learning-without-z 7'({ after }) {
    const { probabilities } = (await after()).dreamsAt(1000);
    expect(mean(tilesOf(probabilities).map((tile) => likeness(tile.slice(1), tile.slice(0, -1))))).toBeGreaterThan(0.7);
  },

  async 'magnets 2'({ play, dreams }) {
    expect(Math.abs((await dreams()).neighbours.dreamsMean.value)).toBeLessThan(0.05);
    await play();
    const { dataMean, dreamsMean } = (await dreams()).neighbours;
    expect(Math.abs(dreamsMean.value / dataMean.value - 1)).toBeLessThan(0.25);
  },
  async 'magnets 3'({ play, dreams }) {
    await play();
    const found = await dreams();
    expect(Math.min(...phasesOf(found))).toBeGreaterThan(0.15);
    expect(found.neighbours.dreamsMean.value).toBeGreaterThan(found.neighbours.dataMean.value);
  },
  async 'magnets 4'({ play, dreams }) {
    await play();
    const phases = phasesOf(await dreams());
    expect([Math.min(...phases) > 0.15, sum(phases) > 0.9]).toEqual([true, true]);
  },
  async 'magnets 5'({ dreams }) {
    const found = await dreams();
    expect(Math.min(...phasesOf(found))).toBeLessThan(0.03);
    expect(Math.abs(found.neighbours.dreamsMean.value - found.neighbours.dataMean.value)).toBeLessThan(0.1);
  },
  'magnets 6': async ({ dreams }) => expect(Math.min(...phasesOf(await dreams()))).toBeGreaterThan(0.15),

  async 'going-deep 1'({ play, filters }) {
    await play();
    const reach = (filter) => dot(filter, filter) ** 2 / sum(filter.map((weight) => weight ** 4));
    expect(mean((await filters()).map(reach))).toBeGreaterThan(80);
  },
  async 'going-deep 2'({ before, after }) {
    const [seven, four] = [await before(1), await after(1)].map(({ service }) => service.descentAt(500).layers[0]);
    expect(four).not.toEqual(seven);
  },
};

const seeded = readdirSync('lessons').flatMap((file) =>
  JSON.parse(readFileSync(`lessons/${file}`, 'utf8'))
    .steps.map((step, index) => [`${file.replace(/^\d+-|\.json$/g, '')} ${index + 1}`, step])
    .filter(([, { link }]) => link.includes('{seed}')),
);

test('every step that takes a seed has its other seeds checked, here or in the page', () => {
  expect([...Object.keys(CLAIMS), ...SEEDED_IN_THE_PAGE].sort()).toEqual(seeded.map(([name]) => name).sort());
});

describe.each(OTHER_SEEDS)('with seed %i', (seed) => {
  test.each(seeded.filter(([name]) => CLAIMS[name]))('%s comes out as it says', async (name, step) => {
    await CLAIMS[name](await STAGES[step.screen](step, seed));
  });
});
