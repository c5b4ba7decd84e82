// Every check. The page's and the engine's run side by side, since most of them use only one core.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { findWebKit, IS_ROOT, NO_WEBKIT, QUIET_CHROME_FLAGS, setUpBrowsers } from './browsers.ts';
import { fail, outputOf, run, runPackage } from './shell.ts';
import { setUpToolchain, WASM_TARGET } from './toolchain.ts';

type Check = [title: string, program: string, ...args: string[]];

const { wasmPackMode } = setUpToolchain();
const { chrome, firefox } = setUpBrowsers();
if (outputOf('cargo', ['clippy', '--version']) === undefined || outputOf('cargo', ['fmt', '--version']) === undefined) {
  console.log('Installing clippy and rustfmt with rustup');
  run('rustup', ['component', 'add', 'clippy', 'rustfmt']);
}

const capabilities = resolve('build/webdriver.json');
const options = {
  'goog:chromeOptions': { binary: chrome, args: [...QUIET_CHROME_FLAGS, ...(IS_ROOT ? ['--no-sandbox'] : [])] },
  'moz:firefoxOptions': { binary: firefox },
};
mkdirSync('build', { recursive: true });
writeFileSync(capabilities, JSON.stringify(options));
Object.assign(process.env, { WASM_BINDGEN_TEST_WEBDRIVER_JSON: capabilities, WASM_BINDGEN_TEST_TIMEOUT: '120' });

const npmPackage = (script: string): [string, string] => [process.execPath, join('node_modules', script)];
const clippy = ['cargo', 'clippy', '--locked', '--all-targets', '--all-features'] as const;
const wasmPackTest = ['wasm-pack', 'test', '--headless', '--mode', wasmPackMode] as const;

const OF_PAGE: Check[] = [
  ['Prettier', ...npmPackage('prettier/bin/prettier.cjs'), '--check', '--log-level', 'warn', '.'],
  ['build', ...npmPackage('tsx/dist/cli.mjs'), 'scripts/build.ts'],
  ['tsc', ...npmPackage('typescript/bin/tsc')],
  ['ESLint', ...npmPackage('eslint/bin/eslint.js'), '--max-warnings', '0'],
];
const OF_ENGINE: Check[] = [
  ['rustfmt', 'cargo', 'fmt', '--check'],
  ['clippy', ...clippy, '--', '-D', 'warnings'],
  ['clippy for wasm32', ...clippy, '--target', WASM_TARGET, '--', '-D', 'warnings'],
  ['cargo test', 'cargo', 'test', '--locked', '--all-features'],
  ['wasm-pack test in Chromium', ...wasmPackTest, '--chrome', '--test', 'browser'],
  ['wasm-pack test in Firefox', ...wasmPackTest, '--firefox', '--test', 'browser'],
];

const failed: string[] = [];

/** A check's output is held until it ends, so that two never mix. After any failure, no more are started. */
async function runInTurn(checks: Check[]): Promise<void> {
  for (const [title, program, ...args] of checks) {
    if (failed.length > 0) return;
    console.log(`Starting ${title}`);
    const [child, start] = [spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'] }), Date.now()];
    const output: Buffer[] = [];
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk: Buffer) => output.push(chunk));
    await once(child, 'close');
    if (child.exitCode !== 0) failed.push(title);
    const outcome = `${child.exitCode === 0 ? 'passed' : 'FAILED'} in ${Math.round((Date.now() - start) / 1000)} s`;
    console.log(`\n== ${title}: ${outcome}\n${Buffer.concat(output).toString()}`);
  }
}

await Promise.all([OF_PAGE, OF_ENGINE].map(runInTurn));
if (failed.length > 0) fail(`Failed: ${failed.join(', ')}`);

console.log('\n== end-to-end tests');
runPackage('@playwright/test/cli.js', ['test']);
console.log(findWebKit() ? '\nEvery check passed.' : `\n${NO_WEBKIT}\nEvery other check passed.`);
