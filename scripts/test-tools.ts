// Sets up `wasm-pack test`, which runs tests/browser.rs in real browsers. Building needs none of this.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { IS_ROOT, QUIET_CHROME_FLAGS } from './browsers.ts';
import { putFirstOnPath, type Command } from './shell.ts';
import { installGeckodriver, installTestRunner, installWasmPack } from './tools.ts';

/** Gives the command for each browser that is there, by the browser's name. */
export async function setUpWasmPackTests(chrome: string, firefox?: string): Promise<Record<string, Command>> {
  // wasm-pack downloads a runner unless it finds the right one on the PATH.
  putFirstOnPath(dirname(await installTestRunner()));
  chooseBrowsers(chrome, firefox);
  const test: Command = [await installWasmPack(), 'test', '--headless'];
  const commands: Record<string, Command> = { Chromium: [...test, '--chrome'] };
  // On Windows, wasm-pack ignores a geckodriver on the PATH and downloads an old one, so ours is named.
  if (firefox) commands.Firefox = [...test, '--firefox', '--geckodriver', await installGeckodriver()];
  return commands;
}

/** Has the drivers start the same browsers as the end-to-end tests do. */
function chooseBrowsers(chrome: string, firefox?: string): void {
  const capabilities = {
    'goog:chromeOptions': { binary: chrome, args: [...QUIET_CHROME_FLAGS, ...(IS_ROOT ? ['--no-sandbox'] : [])] },
    'moz:firefoxOptions': { binary: firefox },
  };
  const file = resolve('build/webdriver.json');
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(capabilities));
  process.env.WASM_BINDGEN_TEST_WEBDRIVER_JSON = file;
}
