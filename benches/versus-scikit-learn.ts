// Examples per second over one epoch of thresholded MNIST, batch 64, one thread each, taking turns.
// Usage: npm run bench [-- HIDDEN...]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpus } from 'node:os';
import { createInterface } from 'node:readline';
import { chromium } from '@playwright/test';
import type * as Api from '../www/api/index.ts';
import { findChrome, QUIET_CHROME_FLAGS } from '../scripts/browsers.ts';
import { setUpPython } from '../scripts/python.ts';

const ROUNDS = 15;
const SHARED = { batch: 64, rate: 0.05 };
const METHODS: Record<string, Api.TrainerOptions> = {
  'CD-1, centred (the defaults)': { rate: 0.1 },
  "PCD-1, uncentred (scikit-learn's method)": { method: 'pcd', centring: false },
};

/** Runs in Node and, unchanged, in the page. */
async function timeEpoch([url, options]: [string, Api.TrainerOptions]): Promise<number> {
  const trainer = await ((await import(url)) as typeof Api).createTrainer(options);
  const { examples, seconds } = await trainer.train({ epochs: 1 });
  trainer.close();
  return examples / seconds;
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

// These two variables hold OpenBLAS back on some machines.
const env = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };
const digits = 'data/mnist/train-images-idx3-ubyte.gz';
const python = spawn(setUpPython(), ['benches/scikit_learn.py', digits], {
  env,
  stdio: ['pipe', 'pipe', 'inherit'],
});
const answers = createInterface(python.stdout);
const server = spawn(process.execPath, ['bin/rbm-lab.js', '--port', '0', '--no-open']);
const origin = /http\S+/.exec(String(await once(server.stdout, 'data')))?.[0] ?? '';
const browser = await chromium.launch({ executablePath: findChrome(), args: QUIET_CHROME_FLAGS });
const page = await browser.newPage();
await page.goto(`${origin}assets/mnist/README.md`);

const engines: Record<string, (options: Api.TrainerOptions) => Promise<number>> = {
  [`Node ${process.versions.node}`]: (options) =>
    timeEpoch([new URL('../dist/api/node.js', import.meta.url).href, options]),
  [`Chromium ${browser.version()}`]: (options) =>
    page.evaluate<number, [string, Api.TrainerOptions]>(timeEpoch, [`${origin}api/browser.js`, options]),
};

console.log(`${cpus()[0]?.model}; medians of ${ROUNDS} rounds`);
for (const hidden of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [128]) {
  const speeds = new Map<string, number[]>();
  const record = (name: string, speed: number): unknown => speeds.set(name, [...(speeds.get(name) ?? []), speed]);
  for (let round = 0; round < ROUNDS; round++) {
    python.stdin.write(`${JSON.stringify({ ...SHARED, hidden })}\n`);
    const theirs = JSON.parse(String(await once(answers, 'line'))) as { about: string; examplesPerSecond: number };
    record(theirs.about, theirs.examplesPerSecond);
    for (const [engine, time] of Object.entries(engines)) {
      for (const [method, options] of Object.entries(METHODS)) {
        record(`${engine}, ${method}`, await time({ ...SHARED, hidden, ...options }));
      }
    }
  }
  const [baseline = []] = speeds.values();
  console.log(`\n| 784 × ${hidden} | examples/s | times scikit-learn | range over rounds |\n|---|---|---|---|`);
  for (const [name, values] of speeds) {
    const ratios = values.map((speed, round) => speed / (baseline[round] ?? NaN));
    const range = `${Math.min(...ratios).toFixed(1)} to ${Math.max(...ratios).toFixed(1)}`;
    console.log(
      `| ${name} | ${Math.round(median(values)).toLocaleString('en')} | ${median(ratios).toFixed(1)} | ${range} |`,
    );
  }
}
await browser.close();
server.kill();
python.stdin.end();
