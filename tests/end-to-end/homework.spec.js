// Sweeps, marking by replay, and the answers in docs/exercises.md.
import { existsSync, readFileSync } from 'node:fs';
import { command } from './commands.js';
import { atUpdate, enter, expect, expectAccessible, numberIn, settled, test } from './fixtures.js';
import { drawSeldom, useClock } from './hurrying.js';
import { downloaded, modelOn, smallLink } from './keeping.js';

const path = (name) => test.info().outputPath(name);
const tableOf = (text) => {
  const [names, ...rows] = String(text)
    .trim()
    .split('\r\n')
    .map((line) => line.split(','));
  return rows.map((cells) => Object.fromEntries(names.map((name, index) => [name, cells[index]])));
};

test('a sweep gives the same tables on the page as from the command, and its runs are those of train', async ({
  page,
}) => {
  await page.goto('#/sweep?data=parity-4&hidden=3&rate=0.5&seed=7&vary=initialSpread=0.5,2&seeds=2&until=300');
  await expect(page.getByTestId('runs-done')).toHaveText('4 / 4');
  await expectAccessible(page);
  const flags = '--data parity-4 --hidden 3 --rate 0.5 --updates 300'.split(' ');
  await command(
    'sweep',
    ...flags,
    '--seed',
    '7',
    '--vary',
    'initial-spread=0.5,2',
    '--seeds',
    '2',
    '--out',
    path('ends.csv'),
    '--curves',
    path('all.csv'),
  );
  for (const [part, file] of [
    ['results', 'ends.csv'],
    ['curves', 'all.csv'],
  ]) {
    const { buffer } = await downloaded(page, page.locator(`[data-part=${part}] [data-part=export]`));
    expect(String(buffer)).toBe(readFileSync(path(file), 'utf8'));
  }
  const ends = tableOf(readFileSync(path('ends.csv')));
  expect(ends.map((row) => Object.values(row).slice(0, 2).join())).toEqual(['0.5,7', '0.5,8', '2,7', '2,8']);
  await command('train', ...flags, '--seed', '8', '--initial-spread', '2', '--out', path('model'));
  const { log_likelihood: logLikelihood, kl_data_model: klDataModel } = JSON.parse(
    (await command('eval', path('model'), '--data', 'parity-4', '--json')).stdout,
  );
  expect(+ends[3].log_likelihood).toBeCloseTo(logLikelihood.value, 9);
  expect(+ends[3].kl_data_model).toBeCloseTo(klDataModel.value, 9);
  expect(await numberIn(page.getByTestId('result').last())).toBeCloseTo(
    (+ends[2].kl_data_model + +ends[3].kl_data_model) / 2,
    2,
  );

  // Other settings show no old results, and going back brings them back.
  await enter(page.getByLabel('Its values'), '1, 2');
  await expect(page.getByTestId('runs-done')).toHaveText('2 / 4');
  await enter(page.getByLabel('Its values'), '1, 1');
  await expect(page.getByRole('alert')).toContainText('different values');
  for (const vary of ['seed=1,2', 'hidden=0,1', 'hiden=1', 'hidden']) {
    expect((await command('sweep', '--vary', vary, '--out', path('bad.csv'))).status, vary).toBe(2);
  }
});

test("replay makes a student's model from their link, and refuses a link that would give another", async ({ page }) => {
  await page.goto(smallLink({ changes: '5:k=3', 'layer1.at': 9, 'layer1.hidden': 5, at: 40, theme: 'dark' }));
  await atUpdate(page, 40);
  await page.locator('[data-part=share]').click();
  const link = await page.locator('.share-link input').inputValue();
  await page.keyboard.press('Escape');
  expect((await command('replay', link, '--out', path('model'))).stdout).toContain('update 40');
  expect(readFileSync(path('model'))).toEqual(await modelOn(page));

  for (const [bad, cause] of [
    [link.slice(0, -20), 'cut short'],
    [link.replace('engine=2', 'engine=1'), 'engine version 1'],
    ['#/train?data=own:mine.csv&at=3', 'own data, "mine.csv"'],
    ['#/train?data=tests/fixtures/inputs/read/uint8.npy&at=3', 'own data'],
    ['#/train?hidden=0', 'hidden'],
    ['#/compare?hidden=4', 'to "compare"'],
  ]) {
    const { status, stderr } = await command('replay', bad, '--out', path('refused'));
    expect([status, stderr, existsSync(path('refused'))]).toEqual([2, expect.stringContaining(cause), false]);
  }
  const own = ['--data', 'tests/fixtures/inputs/read/uint8.npy'];
  await command('replay', '#/train?data=own:mine.npy&hidden=2&at=3', ...own, '--out', path('replayed'));
  await command('train', ...own, '--hidden', '2', '--updates', '3', '--out', path('trained'));
  expect(readFileSync(path('replayed'))).toEqual(readFileSync(path('trained')));
});

test.describe('the worked answers', () => {
  test.beforeEach(({ page }) => drawSeldom(page));
  const sections = readFileSync('docs/exercises.md', 'utf8').split(/^## /m);
  const linksOf = (number) => [...sections[number].matchAll(/`(#\/[^`]+)`/g)].map(([, link]) => link);
  const expectQuoted = async (page, number, link, values) => {
    await page.goto(link);
    await values.first().waitFor();
    await settled(page);
    for (const value of await values.allInnerTexts()) expect.soft(sections[number], link).toContain(`**${value}**`);
  };
  const inParts = (page, parts) => page.locator(parts.map((part) => `[data-part=${part}] .value`).join());

  test('1 and 4: by hand, and two divergences', async ({ page }) => {
    await expectQuoted(page, 1, linksOf(1)[0], inParts(page, ['energy', 'conditional', 'free-energy']));
    for (const link of linksOf(4))
      await expectQuoted(page, 4, link, inParts(page, ['kl-data-k', 'contrastive-divergence']));
  });

  test('5: the best so far', async ({ page }) => {
    for (const method of ['', '&patterns.k=10', '&patterns.method=pcd']) {
      await expectQuoted(page, 5, `${linksOf(5)[0]}${method}&patterns.updates=10000`, inParts(page, ['best-so-far']));
    }
  });

  test('6, 7 and 8: a race, two failures and XOR', async ({ page }) => {
    await useClock(page, 'slow');
    await page.goto(linksOf(6)[0]);
    await page.getByTestId('play').click();
    await atUpdate(page, 5000);
    await settled(page);
    for (const value of await page.locator('.standings .value').allInnerTexts())
      expect.soft(sections[6]).toContain(`**${value}**`);
    for (const [index, trouble] of ['dead', 'stuck'].entries()) {
      await page.goto(linksOf(7)[index]);
      await expect(page.locator(`[data-part=warning-${trouble}]`)).toBeVisible();
    }
    await expectQuoted(page, 8, linksOf(8)[0], page.getByTestId('result').locator('b'));
  });
});
