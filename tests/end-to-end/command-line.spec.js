import { readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { createTrainer } from 'rbm-lab';
import { cli, command } from './commands.js';
import { expect, test } from './fixtures.js';

const SMALL = { data: 'bars-and-stripes-4', hidden: 9, method: 'pcd', batch: 7, seed: 3 };
const flags = (settings) => Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
const outPath = () => test.info().outputPath('model.safetensors');

test('train writes a safetensors model and reports its totals', async () => {
  const { status, stdout, stderr } = await command(
    'train',
    '--hidden',
    '16',
    '--epochs',
    '1',
    '--json',
    '--out',
    outPath(),
  );
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ examples: 60_000, updates: 938, seconds: expect.any(Number) });
  expect(stderr).toMatch(/\[#+\] 100%/);
  const file = readFileSync(outPath());
  expect(JSON.parse(file.subarray(8, 8 + file.readUInt32LE(0)))).toMatchObject({
    weights: { dtype: 'F32', shape: [16, 784] },
    visible_bias: { dtype: 'F32', shape: [784] },
    hidden_bias: { dtype: 'F32', shape: [16] },
  });
});

test('as a program of its own, every command ends by itself, with the status and words that it has in a test', async () => {
  const [model, table] = [outPath(), test.info().outputPath('out.csv')];
  const [tiny, ofFile] = [
    ['--data', 'xor', '--hidden', '2', '--updates', '2'],
    ['--data', 'xor', '--out', table],
  ];
  const withoutTimes = ({ status, stdout }) => [status, stdout.replace(/[\d.]+ s, .*/, '')];
  for (const [status, ...args] of [
    [0, 'train', ...tiny, '--out', model],
    [0, 'eval', model, '--data', 'xor'],
    [0, 'features', model, ...ofFile],
    [0, 'score', model, ...ofFile],
    [0, 'sample', model, '--count', '2', '--out', table],
    [0, 'sweep', ...tiny, '--vary', 'k=1,2', '--seeds', '1', '--out', table],
    [0, 'replay', '#/train?data=xor&hidden=2&at=2', '--out', model],
    [0, 'data', 'tests/fixtures/inputs/read/uint8.npy', '--rows'],
    [2, 'data', 'tests/fixtures/inputs/refuse/empty.csv'],
  ]) {
    const alone = cli(...args);
    expect(alone.status, alone.stderr).toBe(status);
    expect(withoutTimes(alone)).toEqual(withoutTimes(await command(...args)));
  }
});

test('a flag beside a preset wins', async () => {
  const { stdout } = await command(
    'train',
    '--preset',
    'bars',
    '--hidden',
    '3',
    '--updates',
    '2',
    '--json',
    '--out',
    outPath(),
  );
  expect(JSON.parse(stdout)).toMatchObject({ examples: 60, settings: { data: 'bars-and-stripes-4', hidden: 3 } });
});

test('a recipe whose rate fades runs to its end, unless told otherwise', async () => {
  const train = async (...args) =>
    JSON.parse((await command('train', ...flags(SMALL), ...args, '--json', '--out', outPath())).stdout);
  expect(await train('--preset', 'best', '--fade-to', '77')).toMatchObject({ updates: 77, settings: { k: 8 } });
  expect(await train('--preset', 'quick')).toMatchObject({ updates: 9000, settings: { fadeTo: 9000 } });
  expect((await train('--preset', 'best', '--updates', '5')).updates).toBe(5);
  expect((await train('--fade-to', '7')).examples).toBe(300);
});

test('bad input gets one line and status 2, and spoils no file', async () => {
  writeFileSync(outPath(), 'precious');
  for (const [args, message] of [
    [['--k', '0'], 'k must be a whole number from 1 to 1000, not "0"'],
    [['--rate', '-1'], 'rate must be a number from 0 to 100, not "-1"'],
    [['--epochs', 'many'], 'epochs must be a number from 0'],
    [['--method', 'adam'], 'method must be one of cd, pcd'],
    [['--preset', 'nope'], 'preset must be one of'],
    [['--hiden', '3'], '--hiden'],
    [['--data', 'no-such-set'], 'no-such-set'],
    [['--data', 'bars-and-stripes-3', '--rate', '99', '--weight-decay', '1', '--epochs', '9999'], 'about to overflow'],
  ]) {
    const { status, stdout, stderr } = await command('train', ...args, '--out', outPath());
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toMatch(/^rbm-lab: .*\n$/);
    expect(stderr).toContain(message);
  }
  expect(readFileSync(outPath(), 'utf8')).toBe('precious');
  expect((await command('train')).stderr).toContain('needs --out');
  expect((await command('train', '--out', `${outPath()}.d/model`)).stderr).toContain('there is no folder');
  expect((await command('--port', '70000')).stderr).toContain('port must be a whole number from 0 to 65535');
  expect(await command('trian')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no command called "trian"'),
  });
});

test('the server listens on loopback and serves only its own files', async ({ baseURL }) => {
  const { hostname, port } = new URL(baseURL);
  const statusOf = (path) =>
    new Promise((resolve) => get({ hostname, port, path }, (reply) => resolve(reply.resume().statusCode)));
  expect(hostname).toBe('127.0.0.1');
  expect(await Promise.all(['/', '/../package.json', '/%2e%2e/package.json', '/%'].map(statusOf))).toEqual([
    200, 404, 404, 404,
  ]);
  expect(cli('--port', port, '--no-open')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('in use'),
  });
});

test('the command line, the API in Node and the API in a page give the same file', async ({ page }) => {
  await command('train', ...flags(SMALL), '--updates', '120', '--out', outPath());
  const expected = [...readFileSync(outPath())];

  const trainer = await createTrainer(SMALL);
  await trainer.train({ updates: 50 });
  // Measuring must not disturb the run.
  expect((await trainer.measure()).klDataK.value).toBeGreaterThan(0);
  expect(await trainer.train({ updates: 70 })).toMatchObject({ updates: 120 });
  expect([...(await trainer.save())]).toEqual(expected);
  expect((await trainer.parameters()).weights).toHaveLength(9 * 16);
  trainer.close();

  await page.goto('#/lessons');
  const inPage = await page.evaluate(async (settings) => {
    const { createTrainer } = await import('./api/browser.js');
    const trainer = await createTrainer(settings);
    await trainer.train({ updates: 120 });
    return [...(await trainer.save())];
  }, SMALL);
  expect(inPage).toEqual(expected);
});

test('the API refuses bad values, changes live settings, and can be stopped', async () => {
  await expect(createTrainer({ hidden: 0 })).rejects.toThrow('hidden must be a whole number from 1 to 2048');
  const trainer = await createTrainer(SMALL);
  await expect(trainer.change({ seed: 4 })).rejects.toThrow('seed cannot change during a run');
  await trainer.change({ k: 2 });
  expect(trainer.settings).toMatchObject({ k: 2, seed: 3 });

  const stopper = new AbortController();
  const { updates } = await trainer.train({ epochs: 1e9, signal: stopper.signal, onProgress: () => stopper.abort() });
  expect(await trainer.train({ updates: 1 })).toMatchObject({ updates: updates + 1 });
  trainer.close();
  await expect(trainer.save()).rejects.toThrow('stopped');
});

test('train ends with the health of its run, and its advice helps', async () => {
  const out = test.info().outputPath('model.safetensors');
  const train = (...flags) =>
    command('train', '--data', 'bars-and-stripes-4', '--hidden', '16', '--updates', '3000', '--out', out, ...flags);
  const ruined = await train('--rate', '30');
  expect(ruined.stderr).toMatch(/-22\.\d+ nats, exact.*\n.*warning: .*worse than independent pixels/);
  const { health } = JSON.parse(
    (await train(...ruined.stderr.match(/train again with (.+)/)[1].split(' '), '--json')).stdout,
  );
  expect(health.fit.logLikelihood.value).toBeGreaterThan(-5);
  expect(health.remedy).toBeUndefined();
});
