// RANDOM_PRESSES=2000 RANDOM_SEEDS=1,2,3 makes this long. The seed fixes the choices, though not what is on offer when.
import { atUpdate, expect, floatNotices, settled, test } from './fixtures.js';
import { openFromMenu, saveFromMenu, smallLink, step } from './keeping.js';
import { checkItSteps, checkNoError, checkNotStale, checkNotStuck } from './page-checks.js';
import { RandomUser } from './random-user.js';
import { TrainedRuns } from './trained-runs.js';
import { deafen, kill, watchWorkers } from './workers.js';

const PRESSES = Number(process.env.RANDOM_PRESSES ?? 120);
const SEEDS = (process.env.RANDOM_SEEDS ?? '1').split(',').map(Number);
/** Each round is on one screen. One with a link begins there, on a small run, so that the time goes into pressing. */
const ROUNDS = [
  ['train', smallLink({ at: 40, pace: 100 })],
  ['inspect'],
  ['watch'],
  ['compare', '#/compare?data=bars-and-stripes-3&hidden=4'],
  ['landscape', '#/landscape'],
  ['play'],
  ['lessons'],
  ['train', '#/train?rows=100&layer1.hidden=9&layer1.at=20&hidden=6&labelUnits=true&precision=int16&at=9&pace=100'],
  ['play', '#/play?model=train&view=net'],
  ['compare', '#/sweep?data=xor&hidden=2&vary=k=1,2&seeds=2&until=50'],
  ['editor'],
];
const RUN_SCREENS = ['train', 'inspect', 'watch'];
/** No link holds how far the chains of Try it or the step of a lesson have got. Every other round is compared. */
const NEVER_COMPARED = ['play', 'lessons', 'editor'];
const MOST_TRIES = 8;
const PRESSES_PER_ROUND = Math.min(75, Math.ceil(PRESSES / ROUNDS.length));

test.use({ measuresAll: true });

async function openEditor(page) {
  await page.goto(smallLink({ at: 5 }));
  await atUpdate(page, 5);
  await page.locator('[data-part=share]').dispatchEvent('click');
  await page.getByRole('button', { name: /^(Add this view as a step|把此画面加为一步)$/ }).click();
}

function playIfOffered(page) {
  return page.evaluate(() => document.querySelector('main [data-testid=play]')?.click());
}

async function killTrainerAndRecover(page) {
  await playIfOffered(page);
  await kill(page, 'training');
  await page.locator('.notice[role=alert] .primary').click();
  await checkNotStuck(page);
}

for (const seed of SEEDS) {
  test(`a random user breaks nothing (seed ${seed})`, async ({ page, elsewhere: twin }, { timeout }) => {
    test.setTimeout(timeout * Math.ceil(PRESSES / 100));
    const user = new RandomUser(page, seed);
    const trained = new TrainedRuns(page);
    let compared = 0;
    await watchWorkers(page);
    try {
      for (let round = 0, tries = 1; round * PRESSES_PER_ROUND < PRESSES;) {
        const [screen, link] = ROUNDS[round % ROUNDS.length];
        user.note(screen);
        if (screen === 'editor') await openEditor(page);
        else if (tries > 1) await page.goto(user.note(link ?? smallLink({ at: 40 }).replace('train', screen)));
        else if (link && (round < ROUNDS.length || user.random() < 0.7)) await page.goto(user.note(link));
        else {
          const inBar = (route) => page.locator(`nav a[href^="#/${route}"]`);
          // The experiments unfold once one of them is open.
          if ((await inBar(screen).count()) === 0) await inBar('train').dispatchEvent('click');
          await inBar(screen).dispatchEvent('click');
        }
        await page.locator('main :is(.panel, a)').first().waitFor({ state: 'attached' });
        for (let press = 0; press < PRESSES_PER_ROUND; press++) {
          await user.act();
          await checkNoError(page);
          await trained.note();
          await user.choosing;
        }
        // Adding a view to a lesson leaves for the editor, and a run that was playing can be paused only on its own screen.
        if (RUN_SCREENS.includes(screen) && page.url().includes('#/lessons'))
          await page.locator('nav a[href^="#/train"]').dispatchEvent('click');
        await checkNotStuck(page);
        if (user.random() < 0.25) await killTrainerAndRecover(page);
        const wasCompared = await checkNotStale(page, twin);
        if (wasCompared) compared++;
        // A round that has ended on another screen, or on something that no link gives, is played again.
        const isOnScreen = (await page.locator(`nav a[href^="#/${screen}"][aria-current]`).count()) > 0;
        if ((wasCompared && isOnScreen) || NEVER_COMPARED.includes(screen)) [round, tries] = [round + 1, 1];
        else expect(tries++, `tries at a round on ${screen} that can be compared`).toBeLessThan(MOST_TRIES);
        await checkItSteps(page);
        await settled(page);
        await trained.note();
        await checkNoError(page);
        if (PRESSES > 500) console.log(`Seed ${seed}: ${round * PRESSES_PER_ROUND} presses`);
        // The next screen then finds this one at work. Train's run would go on behind a screen that cannot pause it.
        const [next] = ROUNDS[round % ROUNDS.length];
        if (!/#\/(train|inspect)/.test(page.url()) || RUN_SCREENS.includes(next)) await playIfOffered(page);
      }
      await checkNotStuck(page);
      await trained.checkAllComeBack();
    } catch (error) {
      console.log([...user.diary.slice(-2 * PRESSES_PER_ROUND), page.url()].join('\n'));
      await page.screenshot({ path: test.info().outputPath('last.png') });
      throw error;
    }
    console.log(
      `Seed ${seed}: ${PRESSES} presses, ${compared} screens compared with a new page, ${trained.count} runs had back`,
    );
    expect(trained.count).toBeGreaterThan(0);
  });
}

test('each check fails when its fault is planted', async ({ page, elsewhere: twin }) => {
  await watchWorkers(page);
  await page.goto(smallLink({ at: 10 }));
  await atUpdate(page, 10);
  expect(await checkNotStale(page, twin)).toBe(true);

  // The same pixels in another order, which no sum of them would tell apart.
  const mirror = (canvas) => {
    const context = canvas.getContext('2d');
    const line = context.getImageData(0, 0, 4, 1);
    new Uint32Array(line.data.buffer).reverse();
    context.putImageData(line, 0, 0);
  };
  await page.getByTestId('weights').evaluate(mirror);
  await expect(checkNotStale(page, twin, 3000)).rejects.toThrow(/stale[^]*weights/);

  await deafen(page, 'measuring');
  await checkItSteps(page);
  await expect(checkNotStale(page, twin, 3000)).rejects.toThrow(/stale[^]*energies/);

  await checkNoError(page);
  await page.evaluate(() => (URL.createObjectURL = undefined));
  await page.getByRole('button', { name: 'File', exact: true }).click();
  await page.getByRole('button', { name: 'Save the model' }).click();
  await page.getByRole('alert').waitFor();
  await expect(checkNoError(page)).rejects.toThrow('Something went wrong');

  await page.reload();
  await checkNotStuck(page);
  await deafen(page, 'training');
  await expect(checkItSteps(page, 500)).rejects.toThrow('stuck');
  await expect(checkNotStuck(page, 500)).rejects.toThrow('stuck');
});

test('slow measurements, the map and a resumed run’s next update are compared too', async ({
  page,
  elsewhere: twin,
}) => {
  const expectFound = async (testId, plant) => {
    // The comparison does this too, and the redrawing would wipe out what was planted.
    await floatNotices(page);
    await checkNotStuck(page);
    await page.getByTestId(testId).evaluate(plant);
    await expect(checkNotStale(page, twin, 3000)).rejects.toThrow(new RegExp(`stale[^]*${testId} 1`));
  };
  const blot = (canvas) => canvas.getContext('2d').fillRect(0, 0, 3, 3);

  await page.goto(smallLink({ data: 'xor', hidden: 2, at: 3, 'view.divergences': 'evaluation' }));
  await atUpdate(page, 3);
  await openFromMenu(page, await saveFromMenu(page, 'Save the run'));
  await page.getByText('Next update:').first().waitFor();
  await expectFound('fantasy-particles', blot);
  await expectFound('evaluation', (list) => list.append('0'));
  await page.goto(smallLink({ data: 'xor', hidden: 2, at: 5, 'view.inspect': 'map' }).replace('train', 'inspect'));
  await page.reload();
  // The particles may still be gliding to their places, and each frame would wipe out a plain blot.
  await expectFound('map-fantasy', (canvas) => {
    const context = canvas.getContext('2d');
    const clear = context.clearRect.bind(context);
    context.clearRect = (...box) => (clear(...box), context.fillRect(0, 0, 3, 3));
    context.fillRect(0, 0, 3, 3);
  });
});

test('the check for lost runs fails when a record goes missing', async ({ page }) => {
  const trained = new TrainedRuns(page);
  await page.goto(smallLink());
  await atUpdate(page, 0);
  await step(page, 2);
  await settled(page);
  await trained.note();
  expect(trained.count).toBe(1);
  await page.locator('[data-part=reset]').click();
  await atUpdate(page, 0);
  await trained.checkAllComeBack();
  await page.locator('[data-part=reset]').click();
  await atUpdate(page, 0);
  await page.getByRole('button', { name: 'File', exact: true }).click();
  await page.getByRole('button', { name: /^Forget/ }).click();
  await expect(page.locator('.kept-run')).toHaveCount(0);
  await expect(trained.checkAllComeBack()).rejects.toThrow('lost');
});
