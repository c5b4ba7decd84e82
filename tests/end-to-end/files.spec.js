import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { command } from './commands.js';
import { atUpdate, expect, expectAccessible, test } from './fixtures.js';
import {
  drop,
  modelOn,
  openFromMenu,
  saveFromMenu,
  SMALL,
  smallLink,
  step,
  uninterrupted,
  untilKept,
  useOwnData,
} from './keeping.js';

const DIGITS = 'tests/fixtures/reference/digits-16.safetensors';
const curvesOn = async (page) => String((await saveFromMenu(page, 'Export the curves')).buffer);
const measuredAt = (page, update) => expect(page.locator('[data-part=divergences]')).toContainText(`update ${update}`);

// The curves are compared point by point.
test.use({ measuresAll: true });

test('a saved run opens with its charts, goes on bit for bit, and rewinds', async ({ page }) => {
  await page.goto(smallLink({ changes: '20:k=3', at: 50 }));
  await measuredAt(page, 50);
  const [curves, run] = [await curvesOn(page), await saveFromMenu(page, 'Save the run')];
  expect(run.name).toBe('rbm-run-50.safetensors');

  await page.goto('#/train?data=bars-and-stripes-3');
  await atUpdate(page, 0);
  await openFromMenu(page, run);
  await atUpdate(page, 50);
  expect(await curvesOn(page)).toBe(curves);
  await step(page, 2);
  expect(await modelOn(page)).toEqual(await uninterrupted(SMALL, [{}, 20], [{ k: 3 }, 32]));
  await page.getByRole('slider', { name: 'Rewind' }).press('Home');
  await atUpdate(page, 0);
  await step(page, 1);
  expect(await modelOn(page)).toEqual(await uninterrupted(SMALL, [{}, 1]));
});

test('the files of format 1 open whole', async ({ page }) => {
  await page.goto(smallLink());
  await atUpdate(page, 0);
  await drop(page, 'tests/fixtures/saved/run-1.safetensors');
  await atUpdate(page, 5);
  await expect(page).toHaveURL(/data=own:crosses.csv.*changes=2:k=3/);
  // KL at update 5 and log Z at update 1, as the file has them: neither is measured again.
  const curves = await curvesOn(page);
  for (const value of ['18.584693505494144', '33.959360015296696']) expect(curves).toContain(value);
  await step(page, 1);
  await measuredAt(page, 6);
  expect(String((await saveFromMenu(page, 'Save the run')).buffer)).toContain('33.959360015296696');

  await drop(page, 'tests/fixtures/saved/model-1.safetensors');
  await expect(page.getByText('a 36 × 30 model. Training goes on from it, with crosses.csv')).toBeVisible();
  await step(page, 1);
});

test('a model from NumPy finds its data, trains on, and rewinds to itself', async ({ page }) => {
  await page.goto(smallLink());
  await atUpdate(page, 0);
  await drop(page, DIGITS);
  await expect(page.getByRole('status')).toContainText('a 784 × 16 model. Training goes on from it, with MNIST');
  const opened = await modelOn(page);
  const weights = readFileSync(DIGITS).subarray(-2000, -1000);
  expect(opened.includes(weights)).toBe(true);
  await step(page, 2);
  expect(await modelOn(page)).toEqual(await uninterrupted({ from: opened }, [{}, 2]));
  await page.getByRole('slider', { name: 'Rewind' }).press('Home');
  await atUpdate(page, 0);
  expect(await modelOn(page)).toEqual(opened);
  await page.getByRole('button', { name: 'Share' }).click();
  await expect(page.getByRole('dialog')).toContainText(/whoever opens it is asked for .*\.safetensors/);
});

test('a run carries its own data, through a reload and beside another set of the same name', async ({ page }) => {
  const path = test.info().outputPath('=rows.csv');
  const settings = { ...SMALL, data: path };
  writeFileSync(path, '1,0,0,1,1\n0,1,1,0,1\n1,1,0,0,0\n0,0,0,1,1\n');
  const [first, third] = [await uninterrupted(settings, [{}, 1]), await uninterrupted(settings, [{}, 3])];
  await page.goto(smallLink());
  await atUpdate(page, 0);
  await useOwnData(page, path);
  await step(page, 2);
  await page.getByRole('button', { name: 'Share' }).click();
  await expect(page.getByRole('dialog')).toContainText('whoever opens it is asked for =rows.csv.');
  await page.keyboard.press('Escape');
  expect(await curvesOn(page)).toContain(",'=rows.csv,");
  const run = await saveFromMenu(page, 'Save the run');
  await untilKept(page, 2);

  await page.reload();
  await page.getByRole('button', { name: 'Resume' }).click();
  await atUpdate(page, 2);
  await step(page, 1);
  expect(await modelOn(page)).toEqual(third);

  writeFileSync(path, '1,1,1,1,1\n0,1,0,0,0\n');
  expect(await uninterrupted({ from: run.buffer }, [{}, 1])).toEqual(third);
  await useOwnData(page, path);
  await atUpdate(page, 0);
  await openFromMenu(page, run);
  await atUpdate(page, 2);
  await page.locator('[data-part=reset]').click();
  await atUpdate(page, 0);
  await step(page, 1);
  expect(await modelOn(page)).toEqual(first);
});

test('a bad file names its cause and leaves the run alone', async ({ page }) => {
  await page.goto(smallLink({ at: 10 }));
  await atUpdate(page, 10);
  const run = await saveFromMenu(page, 'Save the run');
  const swapped = (from, to) => Buffer.from(run.buffer.toString('latin1').replace(from, to), 'latin1');
  for (const [buffer, cause] of [
    [Buffer.from('0,1,1\n1,0,1\n'), 'not a model or a run'],
    [run.buffer.subarray(0, -10), 'not a model file'],
    [swapped('"rbm_lab_run_format":"1"', '"rbm_lab_run_format":"7"'), 'format version 7'],
    [swapped('bars-and-stripes-4', 'bars-and-stripes-3'), 'the model has 16 visible units'],
    [swapped('bars-and-stripes-4', 'notes/pictures.csv'), 'neither built in nor in the file'],
  ]) {
    await openFromMenu(page, { ...run, buffer });
    await expect(page.getByRole('alert').last()).toContainText(new RegExp(cause, 'i'));
  }
  await step(page, 1);
  expect(await modelOn(page)).toEqual(await uninterrupted(SMALL, [{}, 11]));

  await openFromMenu(page, { ...run, buffer: swapped(/klDataK/g, 'klDataQ') });
  await atUpdate(page, 10);
  await step(page, 1);
  await measuredAt(page, 11);
});

test('the curves are a table with the numbers on screen and their kinds', async ({ page }) => {
  await page.goto(smallLink({ changes: '20:rate=0.02', at: 40 }));
  await measuredAt(page, 40);
  const [columns, ...lines] = (await curvesOn(page))
    .trim()
    .split('\r\n')
    .map((line) => line.split(','));
  expect(lines.every((line) => line.length === columns.length)).toBe(true);
  const rows = lines.map((line) => Object.fromEntries(columns.map((column, index) => [column, line[index]])));
  expect(rows[0]).toMatchObject({ update: '0', rate: '0.1', method: 'pcd', fantasy_free_energy: '' });
  expect(rows.at(-1)).toMatchObject({ update: '40', rate: '0.02', log_likelihood_kind: 'exact' });
  expect(Number(rows.at(-1).kl_data_k)).toBeCloseTo(parseFloat(await page.getByTestId('kl-data-k').innerText()), 1);
  await page.getByRole('button', { name: 'File', exact: true }).click();
  await expectAccessible(page);
});

test('train resumes a run bit for bit, and refuses what cannot change', async () => {
  const path = (name) => test.info().outputPath(name);
  const small = Object.entries(SMALL).map(([name, value]) => `--${name}=${value}`);
  await command('train', ...small, '--updates', '70', '--out', path('whole'));
  await command('train', ...small, '--updates', '30', '--save-run', '--out', path('half'));
  const { stdout } = await command(
    'train',
    '--from',
    path('half'),
    '--updates',
    '40',
    '--json',
    '--out',
    path('resumed'),
  );
  expect(JSON.parse(stdout)).toMatchObject({ updates: 70, settings: SMALL });
  expect(readFileSync(path('resumed'))).toEqual(readFileSync(path('whole')));

  for (const [flags, cause] of [
    [['--from', path('half'), '--seed', '5'], 'seed cannot change'],
    [['--from', path('whole')], "16 visible units, but the data's rows have 784"],
    [['--from', path('nothing')], 'cannot read'],
    [['--from', 'package.json'], 'not a model or a run'],
  ]) {
    const refusal = await command('train', ...flags, '--out', path('refused'));
    expect(refusal).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  }
  expect(existsSync(path('refused'))).toBe(false);
});
