// No command loses work, leaves litter, or writes a file that is not what its name says.
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { createTrainer } from 'rbm-lab';
import { command, startCli } from './commands.js';
import { expect, test } from './fixtures.js';

const path = (name) => test.info().outputPath(name);
const TINY = ['--data', 'bars-and-stripes-3', '--hidden', '4', '--updates', '20'];
const SWEEP = ['sweep', ...TINY, '--vary', 'k=1,2', '--seeds', '1'];

async function succeed(...args) {
  const { status, stderr } = await command(...args);
  expect(status, stderr).toBe(0);
}

async function train(name, ...flags) {
  await succeed('train', ...TINY, ...flags, '--out', path(name));
  return path(name);
}

/** Its first Chinese label comes long after the first block of rows. */
function labelledTable() {
  const rows = Array.from({ length: 700 }, (_, row) => `${row % 2},${(row >> 1) % 2},1,${row < 600 ? 'cat' : '狗'}`);
  writeFileSync(path('pets.csv'), ['a,b,c,label', ...rows].join('\n'));
  return path('pets.csv');
}

test('Ctrl-C while an output is being written leaves nothing behind', async () => {
  const model = await train('model');
  mkdirSync(path('out'));
  const sampling = startCli('sample', model, '--count', '1000000', '--steps', '100000', '--out', path('out/d.npy'));
  await expect.poll(() => readdirSync(path('out')).some((name) => name.endsWith('.partial'))).toBe(true);
  sampling.kill('SIGINT');
  expect(await once(sampling, 'exit')).toEqual([130, null]);
  expect(readdirSync(path('out'))).toEqual([]);
});

test('a sweep whose last write fails keeps its scores', async () => {
  test.skip(process.platform !== 'linux', 'It needs a device that is always full');
  symlinkSync('/dev/full', path('full.csv'));
  const { status, stderr } = await command(...SWEEP, '--out', path('ends.csv'), '--curves', path('full.csv'));
  expect([status, stderr]).toEqual([1, expect.stringContaining('the disk is full')]);
  const saved = readFileSync(/saved in (.+)/.exec(stderr)[1], 'utf8');
  await succeed(...SWEEP, '--out', path('ends.csv'), '--curves', path('all.csv'));
  expect(saved).toBe(readFileSync(path('all.csv'), 'utf8'));
});

test('no output replaces a model or another output, and none gets a name that misleads', async () => {
  const model = await train('model');
  const [before, alias] = [readFileSync(model), path('alias.csv')];
  symlinkSync(model, alias);
  symlinkSync(path('new.csv'), path('link.csv'));
  writeFileSync(path('theirs'), before.toString('latin1').replace('rbm_lab_format', 'somebody_elses'), 'latin1');
  for (const [args, cause] of [
    [['score', model, '--data', 'bars-and-stripes-3', '--out', alias], 'overwrite the model'],
    [['sample', model, '--out', alias], 'overwrite the model'],
    [['train', ...TINY, '--on', model, '--out', model], 'overwrite the model'],
    [['train', ...TINY, '--from', path('theirs'), '--out', path('theirs')], 'overwrite the model'],
    [[...SWEEP, '--out', path('new.csv'), '--curves', path('link.csv')], 'the same file'],
    [['train', ...TINY, '--out', path('model.mat')], 'cannot write a model as .mat'],
    [['train', ...TINY, '--save-run', '--out', path('run.npz')], 'cannot write a run as .npz'],
  ]) {
    expect(await command(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  }
  expect(readFileSync(model)).toEqual(before);
  expect(readdirSync(path('')).sort()).toEqual(['alias.csv', 'link.csv', 'model', 'theirs']);
});

test('a model saved as .npz is a zip of NumPy arrays', async () => {
  const arrays = unzipSync(readFileSync(await train('model.npz')));
  const trainer = await createTrainer({ data: 'bars-and-stripes-3', from: readFileSync(await train('model')) });
  const { weights, hiddenBias } = await trainer.parameters().finally(() => trainer.close());
  for (const [name, shape, values] of [
    ['weights', '(4, 9)', weights],
    ['hidden_bias', '(4,)', hiddenBias],
  ]) {
    const array = arrays[`${name}.npy`];
    expect(strFromU8(array.subarray(10, 128)).trim()).toBe(
      `{'descr': '<f4', 'fortran_order': False, 'shape': ${shape}}`,
    );
    expect(new Float32Array(array.slice(128).buffer)).toEqual(values);
  }
});

test('a square stack with labels comes back whole from its .npz', async () => {
  const data = ['--data', labelledTable()];
  const stack = [
    ...data,
    '--on',
    await train('first', ...data, '--hidden', '3'),
    '--label-units',
    'true',
    '--hidden',
    '5',
  ];
  await succeed(
    'train',
    '--from',
    await train('stack.npz', ...stack),
    ...data,
    '--updates',
    '0',
    '--out',
    path('back'),
  );
  expect(readFileSync(path('back'))).toEqual(readFileSync(await train('stack', ...stack)));
});

test('a CSV file has a byte order mark exactly when it has text that is not ASCII', async () => {
  const data = labelledTable();
  const model = await train('model', '--data', data);
  const isMarked = async (...args) => {
    await succeed(...args, '--out', path('out.csv'));
    return readFileSync(path('out.csv'), 'utf8').startsWith('\uFEFF');
  };
  expect(await isMarked('features', model, '--data', data)).toBe(true);
  expect(await isMarked('score', model, '--data', data)).toBe(true);
  expect(await isMarked('score', model, '--data', data, '--rows', '600')).toBe(false);
});

test('a sweep says when its runs outlast their rate, and when its scores rank nothing', async () => {
  const flags = ['--data', labelledTable(), '--fade-to', '10', '--vary', 'label-units=false,true'];
  const { stdout, stderr } = await command(...SWEEP, ...flags, '--out', path('ends.csv'));
  expect(stderr).toContain('give --fade-to 20');
  expect(stdout).toContain('do not rank them');
  expect(readFileSync(path('ends.csv'), 'utf8')).toMatch(/,of\r\n.*,P\(v\)\r\n.*,"P\(v, y\)"\r\n$/);
});
