import { defineConfig } from '@playwright/test';
import { findChrome, findHeadlessShell, QUIET_CHROME_FLAGS } from './scripts/browsers.ts';

export default defineConfig({
  testDir: 'tests/end-to-end',
  // Generous, because no test may depend on how fast the machine is.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  // Many tests wait for paced animations, so a second worker nearly halves the time even on two cores.
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  use: {
    viewport: { width: 1280, height: 720 },
    locale: 'en-GB',
    actionTimeout: 30_000,
    launchOptions: {
      executablePath: findHeadlessShell() ?? findChrome(),
      // With its own default, the headless shell gives text other widths than the whole browser does.
      args: [...QUIET_CHROME_FLAGS, '--font-render-hinting=none'],
    },
  },
});
