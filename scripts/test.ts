// Every check, in two lanes. The end-to-end tests come last, because a page that shares a core draws more frames for
// the same work, and the quick checks should fail first.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { findWebKit, NO_FIREFOX, NO_WEBKIT, setUpBrowsers } from './browsers.ts';
import { NO_PYTHON, setUpPythonChecks } from './python.ts';
import { fail, failWith, packageCommand, runHeld, type Command } from './shell.ts';
import { hashOfCrate } from './source-hash.ts';
import { say, step } from './steps.ts';
import { setUpWasmPackTests } from './test-tools.ts';
import { CACHE, setUpRustLinters, setUpToolchain, WASM_TARGET } from './toolchain.ts';
import { BINDGEN_SOURCE } from './tools.ts';

type Check = [title: string, command: Command];

setUpToolchain();
setUpRustLinters();
const { chrome, firefox } = await setUpBrowsers().catch(failWith);
const wasmPackTests = await setUpWasmPackTests(chrome, firefox).catch(failWith);
const python = setUpPythonChecks();

const untested = [!firefox && NO_FIREFOX, !findWebKit() && NO_WEBKIT, !python && NO_PYTHON].filter(Boolean);
// These are the last lines whether or not the checks pass, so that nobody misses them.
process.on('exit', () => untested.forEach((notice) => console.log(notice)));

function clippy(...options: string[]): Command {
  return ['cargo', 'clippy', '--locked', '--all-targets', '--all-features', ...options, '--', '-D', 'warnings'];
}
const tool = ['--manifest-path', join(BINDGEN_SOURCE, 'Cargo.toml')];
// The tool rarely changes and has many dependencies, so every clone shares the work of checking them.
const toolTarget = ['--target-dir', join(CACHE, `clippy-${hashOfCrate(BINDGEN_SOURCE)}`)];

// These two skip a file only if it has passed before with the same content. lint.ts does the like for ESLint.
const prettierCache = ['--cache', '--cache-strategy', 'content', '--cache-location', join(CACHE, 'prettier.json')];
const tscCache = ['--incremental', '--tsBuildInfoFile', join(CACHE, 'tsc.json')];

// Debug assertions slow the statistical tests down. A plain `cargo test` has them, and so does `wasm-pack test` below.
const likeTheProduct = ['opt-level=3', 'debug-assertions=false', 'overflow-checks=true'].map(
  (setting) => `--config=profile.test.package.rbm-lab.${setting}`,
);

function pythonChecks(program: string): Check[] {
  return [
    ['ruff', [program, '-m', 'ruff', 'check', '--no-cache']],
    ['ruff format', [program, '-m', 'ruff', 'format', '--check', '--no-cache']],
    ['mypy', [program, '-m', 'mypy', '--cache-dir', join(CACHE, 'mypy')]],
    ['pytest', [program, '-m', 'pytest', '--quiet']],
  ];
}

const BUILD: Check = ['build', packageCommand('tsx/dist/cli.mjs', 'scripts/build.ts')];
const OF_PAGE: Check[] = [
  ['Prettier', packageCommand('prettier/bin/prettier.cjs', '--check', '--log-level', 'warn', ...prettierCache, '.')],
  ['tsc', packageCommand('typescript/bin/tsc', ...tscCache)],
  ['ESLint', packageCommand('tsx/dist/cli.mjs', 'scripts/lint.ts')],
  ['unit tests', packageCommand('vitest/vitest.mjs', 'run')],
];
const OF_ENGINE: Check[] = [
  ['rustfmt', ['cargo', 'fmt', '--check']],
  ['clippy', clippy()],
  ['clippy for wasm32', clippy('--target', WASM_TARGET)],
  ['rustfmt for the build tool', ['cargo', 'fmt', '--check', ...tool]],
  ['clippy for the build tool', clippy(...tool, ...toolTarget)],
  ['cargo test', ['cargo', 'test', '--locked', '--all-features', ...likeTheProduct]],
  ...Object.entries(wasmPackTests).map(([browser, command]): Check => [`wasm-pack test in ${browser}`, command]),
];

const failed: string[] = [];
let interruptEndToEnd = (): void => undefined;

/** After any failure, no more checks are started, and the end-to-end tests are stopped. */
async function runInTurn(checks: Check[]): Promise<void> {
  for (const [title, command] of checks) {
    if (failed.length > 0) return;
    const start = Date.now();
    const { passed, output } = await step(`Running ${title}`, () => runHeld(command));
    if (!passed) {
      failed.push(title);
      interruptEndToEnd();
    }
    const seconds = Math.round((Date.now() - start) / 1000);
    console.log(`\n== ${title}: ${passed ? 'passed' : 'FAILED'} in ${seconds} s\n${output}`);
  }
}

/** These take longest, so their lines are shown as they come. */
async function runEndToEnd(): Promise<void> {
  if (failed.length > 0) return;
  say('Running the end-to-end tests');
  // A test says in its title if it needs one of these.
  const lacking = [!firefox && 'in Firefox', !python && 'from Python'].filter(Boolean);
  const leftOut = lacking.length > 0 ? ['--grep-invert', lacking.join('|')] : [];
  const [node, ...args] = packageCommand('@playwright/test/cli.js', 'test', ...leftOut);
  const playwright = spawn(node, args, { stdio: 'inherit' });
  interruptEndToEnd = () => playwright.kill('SIGINT');
  await once(playwright, 'close');
  if (playwright.exitCode !== 0 && !playwright.killed) failed.push('the end-to-end tests');
}

const built = runInTurn([BUILD]);
await Promise.all([
  Promise.all([runInTurn(OF_ENGINE), built]).then(() => runInTurn(python ? pythonChecks(python) : [])),
  built.then(() => runInTurn(OF_PAGE)).then(runEndToEnd),
]);
if (failed.length > 0) fail(`Failed: ${failed.join(', ')}`);
say(untested.length > 0 ? 'Every check that could run passed.' : 'Every check passed.');
