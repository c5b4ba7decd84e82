import { defineConfig } from '@playwright/test';
import { findChrome, findHeadlessShell, QUIET_CHROME_FLAGS } from './scripts/browsers.ts';

export default defineConfig({
  testDir: 'tests/end-to-end',
  // Generous, because no test may depend on how fast the machine is.
  timeout: 420_000,
  expect: { timeout: 150_000 },
  // Many tests wait for paced animations, so it takes more workers than cores to keep two cores busy.
  workers: 3,
  fullyParallel: true,
  forbidOnly: true,
  reporter: 'list',
  use: {
    viewport: { width: 1280, height: 720 },
    locale: 'en-GB',
    actionTimeout: 60_000,
    launchOptions: {
      executablePath: findHeadlessShell() ?? findChrome(),
      args: [
        ...QUIET_CHROME_FLAGS,
        // With its own default, the headless shell gives text other widths than the whole browser does.
        '--font-render-hinting=none',
        // Frames and downloads then need not be passed to another process, which saves time.
        '--in-process-gpu',
        '--enable-features=NetworkServiceInProcess2',
        // See tests/end-to-end/warm-browser.js.
        '--process-per-site',
      ],
    },
  },
});
