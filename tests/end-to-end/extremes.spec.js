// The oddest data and the ends of the settings' ranges, on the command line and in the page.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { command, startCli } from './commands.js';
import { atUpdate, expect, expectNoSidewaysScroll, test } from './fixtures.js';
import { step, useOwnData } from './keeping.js';
import { checkNoError, checkNotStuck } from './page-checks.js';

const path = (name) => test.info().outputPath(name);

/** Each is [rows, columns, whether a cell is on]. */
const SETS = {
  'one row': [1, 9, (_, column) => column % 2],
  'one column': [8, 1, (row) => row % 2],
  'all zero': [20, 9, () => 0],
  'all one': [20, 9, () => 1],
  'constant columns': [16, 9, (row, column) => (column < 4 ? (row >> column) & 1 : column > 6)],
  '1% ink': [100, 100, (row, column) => row === column],
};
/** The entropy of the data, and that of its columns taken one by one, in nats. */
const ENTROPIES = {
  'one column': [Math.LN2, Math.LN2],
  'constant columns': [4 * Math.LN2, 4 * Math.LN2],
  '1% ink': [Math.log(100), Math.log(100) - 99 * Math.log(0.99)],
};

function tableOf(name, [rows, columns, isOn] = SETS[name]) {
  const line = (_, row) => Array.from({ length: columns }, (_, column) => Number(isOn(row, column))).join();
  writeFileSync(path('set.csv'), Array.from({ length: rows }, line).join('\n'));
  return path('set.csv');
}

async function succeeds(...args) {
  const { status, stdout, stderr } = await command(...args, '--json');
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

async function trainAndEvaluate(data, flags) {
  await succeeds('train', '--data', data, '--updates', '50', ...flags.split(' '), '--out', path('model'));
  const found = await succeeds('eval', path('model'), '--data', data);
  // JSON writes NaN and the infinities as null.
  expect(JSON.stringify(found)).not.toContain('null');
  return found;
}

for (const name of Object.keys(SETS)) {
  test(`the command line learns data with ${name}`, async () => {
    const { value, kind } = (await trainAndEvaluate(tableOf(name), '--hidden 3')).log_likelihood;
    const [least, independent] = ENTROPIES[name] ?? [0, 0];
    expect(kind).toBe('exact');
    expect(-value).toBeGreaterThanOrEqual(least - 1e-6);
    expect(-value).toBeLessThan(independent + 0.1);
  });
}

for (const flags of ['--hidden 1', '--hidden 3 --k 1000', '--hidden 3 --rate 100 --momentum 0.99']) {
  test(`the command line gives true numbers with ${flags}`, async () => {
    const found = await trainAndEvaluate('bars-and-stripes-3', flags);
    // The set has 14 patterns.
    expect(found.kl_data_model.value).toBeGreaterThan(0);
    expect(found.log_likelihood.value).toBeCloseTo(-Math.log(14) - found.kl_data_model.value, 3);
  });
}

test('the largest model trains, and one column more is refused', async () => {
  const widest = (columns) => tableOf('widest', [2, columns, (row, column) => (row + column) % 2]);
  const flags = ['--hidden', '2048', '--updates', '2', '--out', path('model')];
  const training = startCli('train', '--data', widest(4096), ...flags);
  const [ended, said] = [once(training, 'close'), { text: '' }];
  training.stdout.on('data', (text) => (said.text += text));
  await expect.poll(() => said.text).toMatch(/Saved a 4096 × 2048 model.* 2 updates/);
  // Ctrl-C skips the check of its health, which takes many times as long.
  training.kill('SIGINT');
  await ended;
  const { size } = statSync(path('model'));
  expect(size).toBeGreaterThan(4 * 4096 * 2048);
  const refusal = await command('train', '--data', widest(4097), '--label', 'none', ...flags);
  expect(refusal).toMatchObject({ status: 2, stderr: expect.stringContaining('4096') });
  expect(statSync(path('model')).size).toBe(size);
});

test('a command that runs out of disk or of memory leaves the old output as it was', () => {
  writeFileSync(path('model'), 'precious');
  const train = ['bin/rbm-lab.js', 'train', '--data', 'mnist-test', '--updates', '1', '--out', path('model')];
  for (const [command, message] of [
    [['sh', '-c', 'ulimit -f 16; exec "$@"', 'sh', process.execPath, ...train], 'was there is unchanged'],
    [[process.execPath, '--wasm-max-mem-pages=320', ...train, '--hidden', '2048'], 'memory ran out'],
  ]) {
    const { status, stderr } = spawnSync(command[0], command.slice(1), { encoding: 'utf8' });
    expect({ status: status > 0, stderr }).toEqual({ status: true, stderr: expect.stringContaining(message) });
    expect(readFileSync(path('model'), 'utf8')).toBe('precious');
    expect(readdirSync(path(''))).toEqual(['model']);
  }
});

test('an output that is a link stays one, and a private file stays private', async () => {
  writeFileSync(path('model'), 'old');
  chmodSync(path('model'), 0o600);
  symlinkSync(path('model'), path('latest'));
  await succeeds('train', '--data', 'bars-and-stripes-3', '--updates', '1', '--out', path('latest'));
  expect(lstatSync(path('latest')).isSymbolicLink()).toBe(true);
  expect(readFileSync(path('model'), 'latin1')).toContain('hidden_bias');
  expect(statSync(path('model')).mode & 0o777).toBe(0o600);
});

/** The page is slow to go round, so it gets only the first case of each kind unless ALL_EXTREMES is set. */
const forThePage = (cases) => (process.env.ALL_EXTREMES ? cases : cases.slice(0, 1));

/** Every screen that shows the session's run must finish its work, with no number that is not one. */
async function lookAround(page) {
  const tabs = ['inspect', ...Array(3).fill('next tab'), 'watch', 'train'];
  for (const tab of tabs) {
    if (tab === 'next tab') await page.locator('[data-part=inspect-tabs] input:checked').press('ArrowRight');
    else await page.locator(`nav a[href^="#/${tab}"]`).click();
    await checkNotStuck(page);
    await checkNoError(page);
    await expectNoSidewaysScroll(page);
    await expect(page.getByRole('alert')).toHaveCount(0);
  }
}

for (const name of forThePage(Object.keys(SETS))) {
  test(`the page shows data with ${name}`, async ({ page }) => {
    await page.goto('#/train?data=bars-and-stripes-3&hidden=3');
    await atUpdate(page, 0);
    await useOwnData(page, tableOf(name));
    await step(page, 2);
    await lookAround(page);
  });
}

const LINKS = [
  'hidden=1&rate=100&momentum=0.99&at=50',
  'hidden=3&k=1000&at=2',
  'hidden=3&rate=100&weightDecay=1&at=14',
  'hidden=2048&at=2',
];
for (const link of forThePage(LINKS)) {
  test(`the page shows a run with ${link}`, async ({ page }) => {
    await page.goto(`#/train?data=bars-and-stripes-3&${link}`);
    await atUpdate(page, Number(link.split('at=')[1]));
    await lookAround(page);
  });
}
