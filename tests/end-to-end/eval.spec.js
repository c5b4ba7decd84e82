import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { command, startCli } from './commands.js';
import { expect, test } from './fixtures.js';

const DIGITS = 'tests/fixtures/reference/digits-16.safetensors';
const KEYS = [
  'log_z',
  'log_likelihood',
  'kl_data_model',
  'kl_data_k',
  'kl_k_model',
  'contrastive_divergence',
  'free_energy_gap',
];

const api = () => import('../../dist/api/node.js');

async function evaluated(...args) {
  const { status, stdout, stderr } = await command('eval', ...args, '--json');
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

async function trained(...args) {
  const path = test.info().outputPath('model.safetensors');
  expect((await command('train', ...args, '--out', path)).status).toBe(0);
  return path;
}

test('eval gives the reference values of a digit model', async () => {
  const reference = JSON.parse(readFileSync('tests/fixtures/reference/digits-16.json', 'utf8'));
  const found = await evaluated(DIGITS);
  expect(found.log_z).toEqual({ value: expect.closeTo(reference.log_z, 4), kind: 'exact' });
  expect(found.log_likelihood).toEqual({ value: expect.closeTo(reference.log_likelihood_test, 4), kind: 'exact' });
  expect(found).toMatchObject({ k: 1, rows: 10000, probe_rows: 64, data: 'mnist-test', binarize: 'threshold' });

  const first32 = (await evaluated(DIGITS, '--data', 'mnist', '--rows', '32')).kl_data_k;
  expect(first32).toEqual({ value: expect.closeTo(reference.kl_data_1_on_first_32_training_digits, 4), kind: 'exact' });
  expect((await command('eval', DIGITS)).stdout).toMatch(/^log-likelihood +-170\.3178 +exact$/m);
});

test('everything about a small model is exact', async () => {
  const model = await trained('--data', 'bars-and-stripes-3', '--hidden', '6', '--method', 'exact', '--updates', '500');
  const found = await evaluated(model, '--data', 'bars-and-stripes-3', '--k', '3');
  expect(KEYS.map((key) => found[key].kind)).toEqual(KEYS.map(() => 'exact'));
  expect(found.kl_data_model.value).toBeCloseTo(-Math.log(14) - found.log_likelihood.value, 9);
  expect(found.contrastive_divergence.value).toBeCloseTo(found.kl_data_model.value - found.kl_k_model.value, 9);
});

test('a larger model gets ranges, and warnings when it is hurried', async () => {
  const model = await trained('--hidden', '64', '--method', 'pcd', '--updates', '1000');
  const found = await evaluated(model, '--steps', '12', '--reverse');
  for (const key of ['log_z', 'log_likelihood', 'reverse_log_likelihood', 'contrastive_divergence']) {
    const { kind, low, value, high } = found[key];
    expect([kind, low < value, value < high], key).toEqual(['estimate', true, true]);
  }
  expect(found.kl_data_k.kind).toBe('upper-bound');
  expect(found.warnings.map(({ doubt }) => doubt.code)).toContain('schedule-too-short');

  const fromApi = await (await api()).evaluate(readFileSync(model), { steps: 12, reverse: true });
  expect(fromApi.logLikelihood).toEqual(found.log_likelihood);
});

test('the estimate settles by itself, to the same numbers on any number of cores', async () => {
  const model = readFileSync(await trained('--hidden', '24', '--method', 'pcd', '--updates', '600'));
  const [{ evaluate }, ranges] = [await api(), []];
  const onEstimate = ({ logZ }) => ranges.push(logZ.high - logZ.value);
  const found = await evaluate(model, { rows: 500, cores: 3, onEstimate });
  expect(found).toMatchObject({ annealing: { status: 'settled' }, warnings: [] });
  // A shorter round would have been made without the other threads.
  expect(found.annealing.steps).toBeGreaterThanOrEqual(1000);
  expect([ranges[0] > 0.75, ranges.at(-1) <= 0.75, found.rowMargin > 1]).toEqual([true, true, true]);
  expect(await evaluate(model, { rows: 500, cores: 1 })).toEqual(found);
});

test('Ctrl-C prints the best estimate so far, with both of its ranges', async () => {
  const running = startCli('eval', 'data/models/pcd.safetensors', '--rows', '100', '--steps', '1000000');
  const said = { stdout: '', stderr: '' };
  for (const name of Object.keys(said)) running[name].on('data', (text) => (said[name] += text));
  await expect.poll(() => said.stderr).toMatch(/log Z [\d.]+ ± [\d.]+ after \d+ steps/);
  running.kill('SIGINT');
  expect((await once(running, 'close'))[0]).toBe(130);
  expect(said.stdout).toMatch(
    /estimate, \S+ to \S+ by the error of log Z\n +± [\d.]+ by the choice of rows[^]*stopped early/,
  );
});

test('evaluate reports progress and can be cancelled', async () => {
  const { createTrainer, evaluate } = await api();
  const trainer = await createTrainer({ data: 'mnist-test' });
  const model = await trainer.save();
  trainer.close();
  const [stop, shares] = [new AbortController(), []];
  const onProgress = (share) => shares.push(share) === 3 && stop.abort();
  const work = evaluate(model, { steps: 1_000_000, onProgress, signal: stop.signal });
  await expect(work).rejects.toMatchObject({ name: 'AbortError' });
  expect(shares).toHaveLength(3);
  expect(shares[2]).toBeGreaterThan(shares[0]);
});

test('bad input gives one line and exit status 2', async () => {
  const cutShort = test.info().outputPath('cut-short.safetensors');
  writeFileSync(cutShort, readFileSync(DIGITS).subarray(0, 999));
  for (const [args, message] of [
    [[], 'needs a model file'],
    [['missing.safetensors'], 'there is no such file'],
    [['tests'], 'it is not a file'],
    [[cutShort], 'not a model file'],
    [[DIGITS, '--data', 'bars-and-stripes-3'], "784 visible units, but the data's rows have 9"],
    [[DIGITS, '--k', '0'], 'k must be a whole number from 1 to 1000'],
    [[DIGITS, '--runs', '-1'], 'runs must be a whole number from 8 to 1024'],
  ]) {
    const { status, stdout, stderr } = await command('eval', ...args);
    expect([status, stdout, stderr.trimEnd().split('\n')]).toEqual([2, '', [expect.stringContaining(message)]]);
  }
});

test('eval measures on a file, with its corrections', async () => {
  const args = [DIGITS, '--data', 'tests/fixtures/inputs/read/uint8.npy'];
  const [plain, inverted] = [await evaluated(...args), await evaluated(...args, '--invert')];
  expect(plain).toMatchObject({ rows: 6, probe_rows: 6, log_likelihood: { kind: 'exact' } });
  expect(inverted.log_likelihood.value).toBeLessThan(plain.log_likelihood.value - 1000);
});

test('eval names the part that it scores, and scores the held-out part too', async () => {
  const args = [DIGITS, '--data', 'tests/fixtures/inputs/read/keras-layout.npz'];
  const [both, ofTest] = [await evaluated(...args), await evaluated(...args, '--part', 'x_test')];
  expect(both).toMatchObject({
    part: 'keras-layout.npz/x_train.npy',
    held_out: { part: 'keras-layout.npz/x_test.npy', log_likelihood: ofTest.log_likelihood },
  });
  expect(both.log_likelihood).not.toEqual(ofTest.log_likelihood);
});

test("other programs' models evaluate as ours does, and can be trained on from", async () => {
  const [folder, data] = ['tests/fixtures/inputs/more/models', ['--data', 'bars-and-stripes-3']];
  const ours = await evaluated(`${folder}/ours.safetensors`, ...data);
  for (const name of ['float16.safetensors', 'other-names.safetensors', 'numpy.npz', 'matlab.mat']) {
    expect(await evaluated(`${folder}/${name}`, ...data), name).toEqual(ours);
  }
  expect(await evaluated(await trained('--from', `${folder}/numpy.npz`, ...data, '--updates', '0'), ...data)).toEqual(
    ours,
  );
});

test('many models get a line each, and a bad one costs only its own', async () => {
  const [other, out] = [
    await trained('--hidden', '4', '--rows', '100', '--updates', '5'),
    test.info().outputPath('marks.csv'),
  ];
  const flags = ['--rows', '50'];
  const { status, stdout, stderr } = await command('eval', 'gone.safetensors', DIGITS, other, ...flags, '--out', out);
  expect([status, stderr]).toEqual([2, expect.stringContaining('1 of 3 models could not be measured')]);
  expect(stdout.trim().split('\n')).toEqual(
    [/^model/, /^gone.* failed: /, /exact/, /exact/].map((line) => expect.stringMatching(line)),
  );
  const [names, ...rows] = readFileSync(out, 'utf8')
    .trim()
    .split('\r\n')
    .map((line) => line.split(','));
  const [gone, ...good] = rows.map((cells) => Object.fromEntries(names.map((name, index) => [name, cells[index]])));
  expect(gone).toMatchObject({
    model: 'gone.safetensors',
    log_likelihood: '',
    error: expect.stringContaining('no such file'),
  });
  for (const [index, model] of [DIGITS, other].entries()) {
    const alone = await evaluated(model, ...flags);
    expect(good[index]).toMatchObject({
      model,
      error: '',
      ...Object.fromEntries(KEYS.map((key) => [key, String(alone[key].value)])),
    });
  }
  const lines = (await command('eval', DIGITS, other, ...flags, '--json')).stdout.trim().split('\n');
  expect(lines.map((line) => String(JSON.parse(line).log_z.value))).toEqual(good.map(({ log_z }) => log_z));

  // A fault that all share is said once, and the table of before stays.
  const table = readFileSync(out, 'utf8');
  const refused = await command('eval', DIGITS, other, '--k', '-1', '--out', out);
  expect([refused.status, refused.stdout, readFileSync(out, 'utf8')]).toEqual([2, '', table]);
});
