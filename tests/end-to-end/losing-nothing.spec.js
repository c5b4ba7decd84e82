// No command, and no mistake in calling the API, costs the user their work.
import { once } from 'node:events';
import { copyFileSync, existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createTrainer, evaluate, readData } from 'rbm-lab';
import { command, startCli } from './commands.js';
import { expect, test } from './fixtures.js';

const SMALL = { data: 'bars-and-stripes-4', hidden: 9, batch: 7 };
const FLAGS = Object.entries(SMALL).flatMap(([name, value]) => [`--${name}`, String(value)]);
const path = (name) => test.info().outputPath(name);
const trained = async (...args) => JSON.parse((await command('train', ...args, '--json')).stdout);

for (const signal of ['SIGINT', 'SIGTERM']) {
  test(`${signal} saves a run that goes on bit for bit, and spoils no output`, async () => {
    writeFileSync(path('m.safetensors'), 'precious');
    const training = startCli('train', ...FLAGS, '--updates', '1000000000', '--out', path('m.safetensors'));
    let said = '';
    training.stderr.on('data', (text) => (said += text));
    await once(training.stderr, 'data');
    training.kill(signal);
    expect(await once(training, 'close')).toEqual([signal === 'SIGINT' ? 130 : 143, null]);
    expect(said).toContain(`The run is saved in ${path('m.unfinished.safetensors')}`);
    expect(readFileSync(path('m.safetensors'), 'utf8')).toBe('precious');

    const { updates } = await trained(
      '--from',
      path('m.unfinished.safetensors'),
      '--updates',
      '5',
      '--out',
      path('resumed'),
    );
    expect(said).toContain(`--updates ${1e9 - (updates - 5)}`);
    await trained(...FLAGS, '--updates', String(updates), '--out', path('straight'));
    expect(readFileSync(path('resumed')).equals(readFileSync(path('straight')))).toBe(true);
  });
}

test('a closed standard error does not end training', async () => {
  const training = startCli('train', ...FLAGS, '--updates', '60000', '--out', path('model'));
  training.stderr.destroy();
  expect(await once(training, 'close')).toEqual([0, null]);
  expect(existsSync(path('model'))).toBe(true);
});

test('an output that is the data, or that cannot be written, is refused before training', async () => {
  copyFileSync('tests/fixtures/inputs/read/uint8.npy', path('d.npy'));
  symlinkSync(path('d.npy'), path('link'));
  for (const [out, cause] of [
    [path('d.npy'), 'would overwrite the data'],
    [path('link'), 'would overwrite the data'],
    [`${path('new')}/`, 'names a folder'],
    [path('x'.repeat(300)), 'too long'],
  ]) {
    const refusal = await command('train', '--data', path('d.npy'), '--updates', '1000000000', '--out', out);
    expect(refusal).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  }
  expect(readFileSync(path('d.npy')).equals(readFileSync('tests/fixtures/inputs/read/uint8.npy'))).toBe(true);
});

test('a resumed run takes a preset, and says when its rate has faded', async () => {
  await trained(...FLAGS, '--seed', '5', '--fade-to', '20', '--updates', '20', '--save-run', '--out', path('run'));
  const more = ['--from', path('run'), '--updates', '3', '--out', path('more')];
  expect((await trained(...more, '--preset', 'dreams')).settings).toMatchObject({
    data: SMALL.data,
    seed: 5,
    method: 'pcd',
  });
  expect((await command('train', ...more)).stderr).toContain(
    'later updates learn nothing; to go on, add --fade-to 0 --rate 0.01',
  );
  expect((await command('train', ...more, '--fade-to', '0', '--rate', '0.01')).stderr).not.toContain('learn nothing');
});

test('control characters in names and labels never reach the terminal', async () => {
  const name = path('bad\x1b[2J.csv');
  writeFileSync(name, 'label,a,b\n\x1b[31mred,0,1\nblue\x07,1,0\n');
  for (const { stdout, stderr } of [
    await command('data', name),
    await command('data', `${name}x`),
    await command('eval', `${name}x`),
  ]) {
    expect(stdout + stderr).toContain('bad');
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]/u);
  }
});

test('a mistaken call is refused by name, and leaves the trainer whole', async () => {
  const trainer = await createTrainer(SMALL);
  await expect(trainer.change(undefined)).rejects.toThrow('change takes an object');
  await expect(trainer.train({ epoch: 50 })).rejects.toThrow('no option called "epoch"');
  const onProgress = () => {
    throw new Error('my own mistake');
  };
  await expect(trainer.train({ updates: 1e9, onProgress })).rejects.toThrow('my own mistake');
  await expect(readData('data/mnist/t10k-images-idx3-ubyte.gz', { onProgress })).rejects.toThrow('my own mistake');
  await expect(evaluate('model.safetensors')).rejects.toThrow('not its path');

  const { updates } = await trainer.train({ updates: 0 });
  const both = await Promise.all([trainer.train({ updates: 3000 }), trainer.train({ updates: 10 })]);
  expect(both.map((progress) => progress.updates - updates)).toEqual([3000, 3010]);
  expect((await trainer.saveRun()).length).toBeGreaterThan(1000);
  trainer.close();
});
