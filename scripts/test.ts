// Every check, quickest first.
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { IS_ROOT, QUIET_CHROME_FLAGS, setUpBrowsers } from './browsers.ts';
import { outputOf, run, runPackage } from './shell.ts';
import { setUpToolchain, WASM_TARGET } from './toolchain.ts';

const { wasmPackMode } = setUpToolchain();
const { chrome, firefox } = setUpBrowsers();
if (outputOf('cargo', ['clippy', '--version']) === undefined || outputOf('cargo', ['fmt', '--version']) === undefined) {
  console.log('Installing clippy and rustfmt with rustup');
  run('rustup', ['component', 'add', 'clippy', 'rustfmt']);
}

function step(title: string, check: () => void): void {
  console.log(`\n== ${title}`);
  check();
}

step('rustfmt', () => run('cargo', ['fmt', '--check']));
step('clippy', () => {
  for (const target of [[], ['--target', WASM_TARGET]]) {
    run('cargo', ['clippy', '--locked', '--all-targets', '--all-features', ...target, '--', '-D', 'warnings']);
  }
});
step('build', () => runPackage('tsx/dist/cli.mjs', ['scripts/build.ts']));
step('Prettier', () => runPackage('prettier/bin/prettier.cjs', ['--check', '--log-level', 'warn', '.']));
step('tsc', () => runPackage('typescript/bin/tsc', []));
step('ESLint', () => runPackage('eslint/bin/eslint.js', ['--max-warnings', '0']));
step('cargo test', () => run('cargo', ['test', '--locked', '--all-features']));
step('wasm-pack test', () => {
  const capabilities = resolve('build/webdriver.json');
  const args = [...QUIET_CHROME_FLAGS, ...(IS_ROOT ? ['--no-sandbox'] : [])];
  const options = { 'goog:chromeOptions': { binary: chrome, args }, 'moz:firefoxOptions': { binary: firefox } };
  writeFileSync(capabilities, JSON.stringify(options));
  for (const browser of ['--chrome', '--firefox']) {
    run('wasm-pack', ['test', '--headless', browser, '--mode', wasmPackMode, '--test', 'browser'], {
      WASM_BINDGEN_TEST_WEBDRIVER_JSON: capabilities,
      WASM_BINDGEN_TEST_TIMEOUT: '120',
    });
  }
});
step('end-to-end tests', () => runPackage('@playwright/test/cli.js', ['test']));
