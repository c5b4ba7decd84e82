// One plan gives the same weights whoever carries it out.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Trainer } from '#engine';
import { createTrainer } from '../../www/api/trainer.ts';
import replay from '../../www/cli/commands/replay.ts';
import train from '../../www/cli/commands/train.ts';
import { catchInterruption } from '../../www/cli/interruption.ts';
import { flagFor } from '../../www/cli/setting-flags.ts';
import { tell } from '../../www/cli/terminal.ts';
import { planOfRecipe } from '../../www/engine/plan.ts';
import { Tab } from './browser.js';

vi.mock('../../www/cli/terminal.ts', { spy: true });
vi.mock('../../www/cli/interruption.ts', { spy: true });
vi.mock('../../www/cli/verdict.ts');

const folder = mkdtempSync(join(tmpdir(), 'rbm-lab-'));
let files = 0;
const newPath = () => join(folder, `${files++}.safetensors`);
afterAll(() => rmSync(folder, { recursive: true }));
beforeEach(() => {
  for (const stream of [process.stdout, process.stderr]) vi.spyOn(stream, 'write').mockReturnValue(true);
  catchInterruption.mockImplementation(() => new AbortController().signal);
});
afterEach(() => vi.restoreAllMocks());

const flagsOf = (settings) => Object.entries(settings).flatMap(([name, value]) => [`--${flagFor(name)}`, `${value}`]);
const read = (path) => new Uint8Array(readFileSync(path));

async function command(which, ...args) {
  const out = newPath();
  await which.run([...args, '--out', out]);
  return out;
}

/** Runs `train` with Ctrl-C pressed after so many updates, and then the command that it prints. */
async function interrupted(after, ...args) {
  const interruption = new AbortController();
  catchInterruption.mockReturnValueOnce(interruption.signal);
  const { advance } = Trainer.prototype;
  const oneAtATime = vi.spyOn(Trainer.prototype, 'advance').mockImplementation(function (slice) {
    advance.call(this, { ...slice, milliseconds: 0 });
    if (--after === 0) interruption.abort();
  });
  const out = await command(train, ...args);
  oneAtATime.mockRestore();
  expect(interruption.signal.aborted).toBe(true);
  const [, printed] = /rbm-lab train (.+)/.exec(tell.mock.lastCall[0]);
  await train.run(printed.split(' '));
  return out;
}

const live = {
  method: fc.constantFrom('cd', 'pcd', 'pt', 'mcmc', 'pl', 'rm', 'mpf', 'nce'),
  sampler: fc.constantFrom('block', 'single-unit'),
  k: fc.integer({ min: 1, max: 3 }),
  rate: fc.constantFrom(0.01, 0.3),
  momentum: fc.constantFrom(0, 0.5),
  batch: fc.constantFrom(3, 8, 'all'),
  centring: fc.boolean(),
};
const fixed = {
  data: fc.constantFrom('bars-and-stripes-3', 'shifter-4'),
  hidden: fc.integer({ min: 2, max: 5 }),
  seed: fc.nat(99),
  fadeTo: fc.integer({ min: 6, max: 14 }),
  ...Object.fromEntries(
    Object.entries({ labelUnits: false, chains: 4, burnIn: 2, temperatures: 3 }).map(([name, value]) => [
      name,
      fc.constant(value),
    ]),
  ),
};
const beside = fc.record({ ...fixed, ...live }, { requiredKeys: Object.keys(fixed), noNullPrototype: true });
/** After the recipe, the top layer goes on with these changes, each for so many updates. */
const legs = fc.array(
  fc.record({ changes: fc.record(live, { requiredKeys: ['rate'] }), updates: fc.integer({ min: 1, max: 5 }) }),
  { maxLength: 2 },
);
const plans = fc.record({
  preset: fc.constantFrom('deep', 'deep', 'quick', 'labels', 'dreams', undefined),
  beside,
  legs,
  stop: fc.nat(),
});

test('the page, the API, train, replay and a run that was interrupted all give the same weights', async () => {
  const property = fc.asyncProperty(plans, async ({ preset, beside, legs, stop }) => {
    const start = { ...beside, binarize: 'threshold', ...(preset && { preset }) };
    // Without a fading rate, the changes after the recipe's end have something to change.
    legs = legs.map(({ changes, updates }) => ({ changes: { ...changes, fadeTo: 0 }, updates }));
    const length = beside.fadeTo;
    const byLength = ['dreams', undefined].includes(preset) ? { updates: length } : {};

    const trainer = await createTrainer(start);
    await trainer.train(byLength);
    for (const { changes, updates } of legs) {
      await trainer.change(changes);
      await trainer.train({ updates });
    }
    const expected = await trainer.save();
    trainer.close();

    const tab = await new Tab().load(`#/train?${new URLSearchParams({ ...start, pace: 'max' })}`);
    await tab.trainTo(length);
    for (const { changes, updates } of legs) {
      await tab.session.apply(changes);
      await tab.trainTo(tab.updates + updates);
    }
    expect(await tab.run.ask('model'), 'the page').toEqual(expected);
    const shared = tab.page.hashToShare(true);
    tab.close();

    const pairs = (changes) => Object.entries(changes).map((pair) => pair.join('='));
    let at = length;
    const changes = legs.map((leg) => `${(at += leg.updates) - leg.updates}:${pairs(leg.changes)}`).join(';');
    const typed = `#/train?${new URLSearchParams({ ...start, at, ...(changes && { changes }) })}`;
    for (const link of [shared, typed]) expect(read(await command(replay, link)), link).toEqual(expected);

    const flags = [...flagsOf({ ...start, ...byLength }), '--save-run'];
    const total = (preset === 'deep' ? 2 : 1) * length;
    for (let run of [await command(train, ...flags), await interrupted(1 + (stop % total), ...flags)]) {
      for (const { changes, updates } of legs)
        run = await command(train, '--from', run, ...flagsOf({ ...changes, updates }), '--save-run');
      expect(read(await command(train, '--from', run, '--updates', '0')), 'train').toEqual(expected);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.RANDOM_PLANS ?? 10) });
}, 600_000);

const DEEP = { preset: 'deep', data: 'bars-and-stripes-3', hidden: 3, labelUnits: false };

test.each([
  [{ fadeTo: 9 }, 4],
  [{ fadeTo: 9 }, 9],
  [{ updates: 7 }, 2],
  [{ epochs: 30, batch: 64 }, 2],
])('a stack with %j that is stopped after %i updates is finished by the printed command', async (length, after) => {
  const flags = flagsOf({ ...DEEP, ...length });
  expect(read(await interrupted(after, ...flags))).toEqual(read(await command(train, ...flags)));
});

test('a run that switched to int16 can go on by a method that needs float32', async () => {
  let run = await command(train, '--data', 'xor', '--hidden', '2', '--updates', '2', '--save-run');
  run = await command(train, '--from', run, '--precision', 'int16', '--updates', '2', '--save-run');
  const trainer = await createTrainer({ from: read(run), method: 'pt' });
  expect(trainer.settings).toMatchObject({ method: 'pt', precision: 'float32' });
  trainer.close();
});

test('a recipe that the page was reloaded in goes on to its next layer', async () => {
  const tab = await new Tab().load('#/train?data=xor&pace=max');

  const { preset, ...given } = { ...DEEP, fadeTo: 9 };
  await tab.session.slot.replace([planOfRecipe(preset, given)]);
  await tab.trainTo(4);
  await tab.load('#/train?data=xor&pace=max');
  await tab.resume(tab.notice('last-run').record);
  await tab.trainTo(0);
  expect(await tab.run.ask('model')).toEqual(read(await command(train, ...flagsOf({ ...DEEP, fadeTo: 9 }))));
});
