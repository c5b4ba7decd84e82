import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { command } from './commands.js';
import { expect, test } from './fixtures.js';

const INPUTS = 'tests/fixtures/inputs';
const EXPECTED = readFileSync(`${INPUTS}/expected.txt`, 'utf8');

test('every example prints the same rows', async () => {
  const names = readdirSync(`${INPUTS}/read`);
  expect(names.length).toBeGreaterThan(15);
  for (const name of names) {
    expect(await command('data', `${INPUTS}/read/${name}`, '--rows'), name).toMatchObject({
      stdout: EXPECTED,
      stderr: '',
    });
  }
});

test('a bad file gives one line that names it, and status 2', async () => {
  for (const name of [...readdirSync(`${INPUTS}/refuse`), 'not-there.csv']) {
    const { status, stdout, stderr } = await command('data', `${INPUTS}/refuse/${name}`);
    expect([status, stdout, stderr.trimEnd().split('\n').length], name).toEqual([2, '', 1]);
    expect(stderr).toContain(name);
  }
});

test('the description says what was understood', async () => {
  const { stdout } = await command('data', `${INPUTS}/read/keras-layout.npz`);
  expect(stdout).toContain('6 rows of 784 visible units: pictures of 28 × 28');
  expect(stdout).toContain('Labels: keras-layout.npz/y_train.npy');
  expect(stdout).toContain('Held out for testing: keras-layout.npz/x_test.npy');
  expect((await command('data', 'mnist')).stdout).toContain('10,000 more rows are held out');
});

test('flags correct a file, and are refused for a built-in set', async () => {
  const path = test.info().outputPath('small.csv');
  writeFileSync(path, '0,0.2,0.9,1,0,0.4\n');
  const rows = async (...flags) => (await command('data', path, '--rows', ...flags)).stdout;
  expect(await rows()).toBe('001100\n');
  expect(await rows('--threshold', '0.3', '--invert')).toBe('110010\n');
  expect(await rows('--shape', '3x2', '--transpose')).toBe('010010\n');
  expect(await rows('--label', 'last')).toBe('00110\n');
  expect((await command('data', path, '--shape', '2x2')).stderr).toContain('does not fit rows of 6 values');
  expect((await command('data', 'mnist', '--invert')).status).toBe(2);
});

test('the MNIST file trains to the same weights as the built-in set, with either binarization', async () => {
  const train = async (data, binarize) => {
    const out = test.info().outputPath('model.safetensors');
    const flags = ['--data', data, '--binarize', binarize, '--hidden', '8', '--updates', '5', '--out', out];
    expect((await command('train', ...flags)).status).toBe(0);
    const file = readFileSync(out);
    return file.subarray(8 + file.readUInt32LE(0)).toString('base64');
  };
  const results = new Set();
  for (const binarize of ['threshold', 'sample']) {
    const weights = await train('data/mnist/t10k-images-idx3-ubyte.gz', binarize);
    expect(weights === (await train('mnist-test', binarize))).toBe(true);
    results.add(weights);
  }
  expect(results.size).toBe(2);
});

test('drawn patterns are read from their name', async () => {
  expect((await command('data', 'drawn-3x3-e00-928', '--rows')).stdout).toBe('111000000\n100100101\n');
  expect((await command('data', 'drawn-3x3-e00-9')).stderr).toContain('incomplete');
});

test('train says what it leaves out, and its model reads later files alike unless a flag says otherwise', async () => {
  const [table, model] = ['table.csv', 'model.safetensors'].map((name) => test.info().outputPath(name));
  writeFileSync(table, 'id,a,b,c,d,kind\n7,1,1,0,0,cat\n3,1,1,0,1,dog\n9,0,1,0,0,cat\n');
  const turned = ['--shape', '2x2', '--transpose'];
  const { stderr } = await command(
    'train',
    '--data',
    table,
    ...turned,
    '--hidden',
    '2',
    '--updates',
    '200',
    '--out',
    model,
  );
  expect(stderr).toMatch(/rows start on line 2.*\n.*Labels: column 6 \(kind\).*\n.*Left out: column 1 \(id\)/);

  const likelihood = async (...flags) =>
    JSON.parse((await command('eval', model, '--data', table, '--json', ...flags)).stdout).log_likelihood.value;
  expect(await likelihood()).toBe(await likelihood(...turned));
  expect(await likelihood('--transpose', 'false')).toBeLessThan((await likelihood()) - 1);
  for (const args of [
    ['eval', model],
    ['train', '--from', model, '--out', `${model}.2`],
  ]) {
    expect(await command(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining('data of your own') });
  }
});

test('a question names flags that answer it', async () => {
  const path = `${INPUTS}/meaning/two-scales.npz`;
  expect(await command('data', path)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Set test-scale to 0..1'),
  });
  expect((await command('data', path, '--test-scale', '0..1')).stdout).toContain('Held out for testing');

  const spins = ['eval', `${INPUTS}/meaning/models/spin-units.npz`, '--data', `${INPUTS}/meaning/models/spins.csv`];
  const [, reading] = /or (\d+) for [^;]* units of -1 and 1/.exec((await command(...spins)).stderr);
  expect(JSON.parse((await command(...spins, '--reading', reading, '--json')).stdout).log_likelihood.value).toBeCloseTo(
    -7.3262,
    3,
  );
});
