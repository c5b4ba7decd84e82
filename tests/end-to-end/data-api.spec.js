import { readFileSync } from 'node:fs';
import { createTrainer, readData } from 'rbm-lab';
import { command } from './commands.js';
import { expect, test } from './fixtures.js';

const CSV = 'tests/fixtures/inputs/read/label-first.csv';

test('a path, bytes and a Blob give the same set, which trains', async () => {
  const weights = [];
  for (const input of [CSV, readFileSync(CSV), [new Blob([readFileSync(CSV)])]]) {
    const data = await readData(input);
    expect(data).toMatchObject({ rows: 6, columns: 784, shape: { width: 28, height: 28 }, warnings: [] });
    expect(data.classes[1]).toEqual({ number: 1, name: '1', rows: 2 });
    const trainer = await createTrainer({ data: data.name, hidden: 4, digits: '17' });
    data.close();
    expect(trainer.data.rows).toBe(3);
    await trainer.train({ updates: 3 });
    weights.push(await trainer.parameters());
    trainer.close();
    await expect(createTrainer({ data: data.name })).rejects.toMatchObject({ problem: { code: 'own-data-gone' } });
  }
  expect(weights.slice(1)).toEqual([weights[0], weights[0]]);
});

test('rows in memory are read, and bad input names its cause', async () => {
  const rows = [[0, 1, 1, 0], Uint8Array.of(1, 0, 0, 1)];
  expect(await readData({ rows }, { shape: '2x2' })).toMatchObject({ rows: 2, shape: { width: 2, height: 2 } });
  await expect(readData({ rows: [...rows, [1]] })).rejects.toThrow('row 3 has 1 values');
  await expect(readData({ rows: [[0, 'x']] })).rejects.toThrow('row 1, column 2');
  await expect(readData(rows)).rejects.toThrow('{ rows }');
  await expect(readData(CSV, { lable: 'first' })).rejects.toThrow('no correction called "lable"');
});

test('reading reports its progress and can be cancelled', async () => {
  const controller = new AbortController();
  const bytes = Buffer.from('0,1,0,0,1,1,0,1\n'.repeat(1_000_000));
  const reading = readData(bytes, { signal: controller.signal, onProgress: () => controller.abort() });
  await expect(reading).rejects.toMatchObject({ name: 'AbortError' });
});

test('train takes the corrections too', async () => {
  const out = test.info().outputPath('model.safetensors');
  const { stdout } = await command('train', '--data', CSV, '--label', 'none', '--hidden', '4', '--out', out);
  expect(stdout).toContain('785 × 4');
});
