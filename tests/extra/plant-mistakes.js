// Checks the tests: plants each of mistakes.js in a copy of the crate, and sees that a test fails.
// All are compiled in at once, and an environment variable switches one on, which saves a build for each.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setUpToolchain } from '../../scripts/toolchain.ts';
import { MISTAKES } from './mistakes.js';

const COPY = 'build/planted';
/** Its fingerprints notice any change at all, right or wrong. */
const NOT_COUNTED = 'determinism';

function plant() {
  for (const part of ['Cargo.toml', 'Cargo.lock', 'src', 'tests', 'benches', 'data']) {
    rmSync(join(COPY, part), { recursive: true, force: true });
    cpSync(part, join(COPY, part), { recursive: true });
  }
  const switchedOn = `static ON: std::sync::LazyLock<Option<usize>> = std::sync::LazyLock::new(|| std::env::var("MISTAKE").ok()?.parse().ok());`;
  const root = join(COPY, 'src/lib.rs');
  writeFileSync(root, `#![allow(unused_parens)]\n${readFileSync(root, 'utf8')}${switchedOn}`);
  // The wrong code goes in last, so that one mistake can stand inside another.
  for (const [number, [name, file, , right]] of MISTAKES.entries()) {
    const path = join(COPY, 'src', file);
    const parts = readFileSync(path, 'utf8').split(right);
    if (parts.length !== 2) throw new Error(`${name}: "${right}" must stand once in src/${file}`);
    writeFileSync(path, parts.join(`(if *crate::ON == Some(${number}) { WRONG_${number}_ } else { ${right} })`));
  }
  for (const [number, [, file, , , wrong]] of MISTAKES.entries()) {
    const path = join(COPY, 'src', file);
    writeFileSync(path, readFileSync(path, 'utf8').replace(`WRONG_${number}_`, wrong));
  }
}

function buildTests() {
  const flags = [
    'test',
    '--quiet',
    '--locked',
    '--test',
    'engine',
    '--no-run',
    '--message-format=json-render-diagnostics',
  ];
  const messages = execFileSync('cargo', flags, {
    cwd: COPY,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const built = messages
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return built.find(({ executable }) => executable);
}

function failuresIn({ executable }, mistake, only) {
  const env = { ...process.env, MISTAKE: String(mistake) };
  const { stdout } = spawnSync(executable, only, { cwd: COPY, env, encoding: 'utf8' });
  return [...stdout.matchAll(/^test (\S+) \.\.\. FAILED/gm)].map(([, name]) => name);
}

/** The name of a test that fails with the mistake and passes without it. */
function catcherOf(number, suite, likeliest) {
  for (const only of [[`${likeliest}::`], ['--skip', `${NOT_COUNTED}::`]]) {
    const catcher = failuresIn(suite, number, only).find(
      (name) => failuresIn(suite, 'none', ['--exact', name]).length === 0,
    );
    if (catcher) return catcher;
  }
  return undefined;
}

setUpToolchain();
plant();
const suite = buildTests();
const wanted = process.argv[2] ?? '';
for (const [number, [name, , likeliest]] of MISTAKES.entries()) {
  if (!name.includes(wanted)) continue;
  const catcher = catcherOf(number, suite, likeliest);
  console.log(catcher ? `caught  ${name}: ${catcher}` : `MISSED  ${name}`);
  if (!catcher) process.exitCode = 1;
}
