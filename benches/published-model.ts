// Checks `rbm-lab eval`, by its default settings, against the figures published for the CD25(500) model of
// Ruslan Salakhutdinov and Iain Murray (2008). The model is theirs, so give its path. Build first.
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';

const PUBLISHED = { log_z: 451.28, log_likelihood: -86.34 };
const TOLERANCE = 0.7;
const MAX_SECONDS = 60;

const [model, ...flags] = process.argv.slice(2);
if (!model) {
  console.error('usage: npx tsx benches/published-model.ts PATH/cd25-500.safetensors [more flags for eval]');
  process.exit(2);
}

const bin = fileURLToPath(new URL('../bin/rbm-lab.js', import.meta.url));
const args = [bin, 'eval', model, '--data', 'mnist-test', '--binarize', 'sample', '--json', ...flags];
const start = performance.now();
const output = execFileSync(process.execPath, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
const seconds = (performance.now() - start) / 1000;
const found = JSON.parse(output) as Record<keyof typeof PUBLISHED, Record<'value' | 'low' | 'high', number>>;

function check(passed: boolean, line: string): void {
  console.log(`${passed ? 'ok  ' : 'FAIL'}  ${line}`);
  if (!passed) process.exitCode = 1;
}

for (const [key, published] of Object.entries(PUBLISHED)) {
  const { value, low, high } = found[key as keyof typeof PUBLISHED];
  const range = `${low.toFixed(2)} to ${high.toFixed(2)}`;
  check(Math.abs(value - published) <= TOLERANCE, `${key} ${value.toFixed(2)} (${range}); published ${published}`);
}
check(seconds < MAX_SECONDS, `${seconds.toFixed(1)} s on ${cpus()[0]?.model}, Node ${process.version}`);
