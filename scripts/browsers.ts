// Finds the browsers that the tests drive, and installs them where that needs no password.
import { fail, findProgram, runQuietly } from './shell.ts';
import { step } from './steps.ts';

/** A path in the browser's environment variable wins. If nothing is there, the browser counts as missing. */
function findBrowser(chosen: string | undefined, usual: string[]): string | undefined {
  return chosen ? findProgram(chosen) : findProgram(...usual);
}

export function findChrome(): string | undefined {
  return findBrowser(process.env.CHROME, [
    'chromium',
    'chromium-browser',
    'google-chrome',
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  ]);
}

/** Chromium without its windows and toolbars, which every test would otherwise build anew. */
export function findHeadlessShell(): string | undefined {
  return process.env.CHROME ? undefined : findProgram('chromium-headless-shell');
}

export function findFirefox(): string | undefined {
  return findBrowser(process.env.FIREFOX, [
    'firefox',
    'firefox-esr',
    '/Applications/Firefox.app/Contents/MacOS/firefox',
    'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
  ]);
}

/** WebKitGTK's WebDriver server, and the virtual screen that it needs because it has no headless mode. */
export function findWebKit(): { driver: string; xvfb: string } | undefined {
  const [driver, xvfb] = [findProgram('WebKitWebDriver'), findProgram('Xvfb')];
  return driver && xvfb ? { driver, xvfb } : undefined;
}

export const NO_FIREFOX = 'Firefox was NOT tested. Install it, or give its path in FIREFOX.';
export const NO_WEBKIT =
  'WebKit was NOT tested. That needs Linux, with WebKitWebDriver and Xvfb (on Debian: webkit2gtk-driver, xvfb).';

/** Keeps Chrome from calling home, which is slow on a closed network. */
export const QUIET_CHROME_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

export const IS_ROOT = process.getuid?.() === 0;

const IS_CI = !['', 'false', '0'].includes(process.env.CI ?? '');

/** The Debian packages of each browser that is missing. */
function missingPackages(): string[][] {
  const chromium = ['chromium', 'chromium-driver', 'chromium-headless-shell', 'fonts-liberation', 'fonts-noto-cjk'];
  const missing: string[][] = [];
  if (!process.env.CHROME && !(findChrome() && findProgram('chromedriver'))) missing.push(chromium);
  if (!process.env.FIREFOX && !findFirefox()) missing.push(['firefox-esr']);
  if (!findWebKit()) missing.push(['webkit2gtk-driver', 'xvfb']);
  return missing;
}

/** Outside CI a failure is only shown, since the other browsers can still be tested. */
async function installWithApt(packages: string[]): Promise<void> {
  try {
    await step(`Installing ${packages.join(', ')} with apt-get`, async () => {
      await runQuietly(['apt-get', 'update', '-qq']);
      await runQuietly(['apt-get', 'install', '-y', '-qq', ...packages], { DEBIAN_FRONTEND: 'noninteractive' });
    });
  } catch (error) {
    if (IS_CI) throw error;
    console.error(String(error));
  }
}

/** Chrome is always needed. Firefox is needed only in CI, where nobody would read that it had been left out. */
export async function setUpBrowsers(): Promise<{ chrome: string; firefox: string | undefined }> {
  if (IS_ROOT && findProgram('apt-get')) {
    for (const packages of missingPackages()) await installWithApt(packages);
  }
  const [chrome, firefox] = [findChrome(), findFirefox()];
  if (!chrome) fail('The tests need Chrome or Chromium. Install it, or give its path in CHROME.');
  if (!firefox && IS_CI) fail('In CI the tests need Firefox. Install it, or give its path in FIREFOX.');
  return { chrome, firefox };
}
