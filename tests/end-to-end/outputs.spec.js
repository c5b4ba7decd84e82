// Features, scores and samples, from the command line and the API.
import { readFileSync } from 'node:fs';
import { decode } from 'fast-png';
import { createTrainer, features, reconstruct, sample, score } from 'rbm-lab';
import { command } from './commands.js';
import { expect, test } from './fixtures.js';

const path = (name) => test.info().outputPath(name);
const LABELLED = 'tests/fixtures/inputs/read/keras-layout.npz';
const UNLABELLED = 'tests/fixtures/inputs/read/uint8.npy';
const ROWS = readFileSync('tests/fixtures/inputs/expected.txt', 'utf8')
  .trim()
  .split('\n')
  .map((line) => [...line].map(Number));

async function written(verb, model, name, ...flags) {
  const { status, stderr } = await command(verb, model, ...flags, '--out', path(name));
  expect(status, stderr).toBe(0);
  return readFileSync(path(name));
}
const cellsOf = (file) =>
  String(file)
    .trim()
    .split('\r\n')
    .map((line) => line.split(','));
const floatsOf = (file) => [...new Float32Array(new Uint8Array(file.subarray(128)).buffer)];
const train = async (name, ...flags) => {
  const { status, stderr } = await command(
    'train',
    '--data',
    'mnist-test',
    '--rows',
    '200',
    '--updates',
    '30',
    ...flags,
    '--out',
    path(name),
  );
  expect(status, stderr).toBe(0);
  return path(name);
};
const sum = (values) => values.reduce((total, value) => total + value, 0);
const sigmoid = (x) => 1 / (1 + Math.exp(-x));
const closeTo = (values, digits) => values.map((value) => expect.closeTo(value, digits));

test('features and scores are those of the plain formulas, in order and with their labels', async () => {
  const model = await train('m', '--hidden', '5');
  const trainer = await createTrainer({ from: readFileSync(model) });
  const { weights, visibleBias, hiddenBias } = await trainer.parameters().finally(() => trainer.close());
  const inputs = ROWS.map((v) =>
    [...hiddenBias].map((bias, i) => bias + sum(v.map((on, j) => on * weights[784 * i + j]))),
  );
  const hidden = inputs.map((row) => row.map(sigmoid));
  const rebuilt = hidden.map((h) =>
    [...visibleBias].map((bias, j) => sigmoid(bias + sum(h.map((p, i) => p * weights[784 * i + j])))),
  );

  const npy = await written('features', model, 'f.npy', '--data', LABELLED);
  expect(npy.toString('latin1', 10, 128)).toMatch(
    /^\{'descr': '<f4', 'fortran_order': False, 'shape': \(6, 5\)\} +\n$/,
  );
  expect(floatsOf(npy)).toEqual(closeTo(hidden.flat(), 4));
  const [names, ...lines] = cellsOf(await written('features', model, 'f.csv', '--data', LABELLED));
  expect(names).toEqual(['h0', 'h1', 'h2', 'h3', 'h4', 'label']);
  expect(lines.map((line) => line.map(Number))).toEqual(
    hidden.map((h, row) => [...closeTo(h, 4), [7, 2, 1, 0, 4, 1][row]]),
  );

  const [columns, ...scores] = cellsOf(await written('score', model, 's.csv', '--data', UNLABELLED));
  expect(columns).toEqual(['free_energy', 'reconstruction_error']);
  const energy = (v, row) =>
    -sum(v.map((on, j) => on * visibleBias[j])) - sum(inputs[row].map((x) => Math.log1p(Math.exp(x))));
  const error = (v, row) => sum(v.map((on, j) => (on - rebuilt[row][j]) ** 2));
  expect(scores.map((line) => line.map(Number))).toEqual(
    ROWS.map((v, row) => closeTo([energy(v, row), error(v, row)], 2)),
  );

  expect([...(await features(readFileSync(model), { data: LABELLED })).values]).toEqual(floatsOf(npy));
  expect([...(await reconstruct(readFileSync(model), { data: LABELLED })).values]).toEqual(closeTo(rebuilt.flat(), 4));
});

test('a stack with labels predicts unlabelled rows, evaluates under its own name, and dreams pixels alone', async () => {
  const stack = await train(
    'stack',
    '--on',
    await train('first', '--hidden', '9'),
    '--hidden',
    '7',
    '--label-units',
    'true',
  );
  expect(cellsOf(await written('score', stack, 's.csv', '--data', UNLABELLED))[0]).toEqual([
    'free_energy',
    'reconstruction_error',
    'predicted',
    'confidence',
  ]);
  expect(floatsOf(await written('features', stack, 'f.npy', '--rows', '1100'))).toHaveLength(1100 * 7);
  expect(JSON.parse((await command('eval', stack, '--rows', '50', '--json')).stdout)).toMatchObject({
    of: 'P(code, y)',
    rows: 50,
  });

  const flags = ['--count', '70', '--steps', '5', '--class', '3'];
  const dreams = floatsOf(await written('sample', stack, 'd.npy', ...flags));
  expect([dreams.length, new Set(dreams)]).toEqual([70 * 784, new Set([0, 1])]);
  expect([...(await sample(readFileSync(stack), { count: 70, steps: 5, class: 3 })).values]).toEqual(dreams);
  expect(floatsOf(await written('sample', stack, 'd.npy', ...flags, '--seed', '2'))).not.toEqual(dreams);
  const { width, data } = decode(await written('sample', stack, 'd.png', ...flags));
  expect(
    dreams.slice(784, 2 * 784).map((_, at) => 1 - data[Math.floor(at / 28) * width + 29 + (at % 28)] / 255),
  ).toEqual(dreams.slice(784, 2 * 784));
});

test('the preset deep trains every layer, also on a file, and goes on from a file that has the first', async () => {
  const deep = ['--preset', 'deep', '--hidden', '6', '--data', LABELLED, '--updates', '4'];
  const trained = async (name, ...flags) => (
    expect((await command('train', ...deep, ...flags, '--out', path(name))).status).toBe(0),
    readFileSync(path(name))
  );
  const whole = await trained('whole');
  expect(Object.keys(JSON.parse(whole.subarray(8, 8 + whole.readUInt32LE(0))))).toEqual(
    expect.arrayContaining(['layer1.weights', 'classes']),
  );
  await trained('first', '--updates', '0', '--save-run');
  expect(await trained('resumed', '--from', path('first'))).toEqual(whole);
});

test('what cannot work gets one line that says why', async () => {
  const [plain, labelled] = [
    await train('plain', '--hidden', '3'),
    await train('labelled', '--hidden', '3', '--label-units', 'true'),
  ];
  for (const [args, cause] of [
    [['train', '--data', UNLABELLED, '--label-units', 'true'], 'this has no labels'],
    [['train', '--data', 'shifter-4', '--on', plain], "784 visible units, but the data's rows have 11"],
    [['features', labelled, '--data', 'shifter-4'], "784 visible units, but the data's rows have 11"],
    [['sample', labelled, '--class', '12'], 'no class called "12"; it has 0, 1, 2'],
    [['sample', plain, '--class', '1'], 'it has no label units'],
    [['sample', plain, '--count', '0'], 'count must be a whole number from 1'],
    [['score', plain], 'a file that ends in .csv'],
  ]) {
    const { status, stderr } = await command(
      ...args,
      '--out',
      path(args[0] === 'train' ? 'out.safetensors' : 'out.npy'),
    );
    expect([status, stderr.trimEnd().split('\n')]).toEqual([2, [expect.stringContaining(cause)]]);
  }
});

test('the files of model format 2 open whole', async () => {
  const [model, run] = ['model', 'run'].map((kind) => readFileSync(`tests/fixtures/saved/${kind}-2.safetensors`));
  const trainer = await createTrainer({ from: run });
  expect([trainer.settings.precision, trainer.data.classes.length]).toEqual(['int16', 10]);
  expect(Buffer.from(await trainer.save())).toEqual(model);
  expect((await trainer.train({ updates: 1 }).finally(() => trainer.close())).updates).toBe(6);
  expect((await score(model, { rows: 3 })).predicted).toHaveLength(3);
});

test('int16 gives way to a method that needs float32, unless it is asked for along with that method', async () => {
  const small = { data: 'xor', hidden: 2, binarize: 'threshold' };
  const [ofRecipe, asked] = await Promise.all(
    [{ preset: 'quick' }, { precision: 'int16' }].map((options) => createTrainer({ ...small, ...options })),
  );
  await ofRecipe.change({ method: 'pt' });
  expect(ofRecipe.settings.precision).toBe('float32');
  await expect(asked.change({ method: 'pt', precision: 'int16' })).rejects.toThrow('set precision to float32');
  await asked.change({ method: 'pt' });
  expect(asked.settings.precision).toBe('float32');
  for (const trainer of [ofRecipe, asked]) trainer.close();
  const train = [
    'train',
    '--data',
    'xor',
    '--hidden',
    '2',
    '--method',
    'pt',
    '--updates',
    '1',
    '--out',
    test.info().outputPath('model'),
  ];
  expect((await command(...train, '--preset', 'quick')).status).toBe(0);
  expect((await command(...train, '--precision', 'int16')).status).toBe(2);
});
