// Finds the browsers that the tests drive, and installs them where that needs no password.
import { fail, findProgram, run } from './shell.ts';

/** A path in the environment variable CHROME or FIREFOX wins. */
export function findChrome(): string | undefined {
  return (
    process.env.CHROME ??
    findProgram(
      'chromium',
      'chromium-browser',
      'google-chrome',
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    )
  );
}

/** Chromium without its windows and toolbars, which every test would otherwise build anew. */
export function findHeadlessShell(): string | undefined {
  return process.env.CHROME ? undefined : findProgram('chromium-headless-shell');
}

export function findFirefox(): string | undefined {
  return (
    process.env.FIREFOX ??
    findProgram(
      'firefox',
      'firefox-esr',
      '/Applications/Firefox.app/Contents/MacOS/firefox',
      'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
    )
  );
}

/** WebKitGTK's WebDriver server, and the virtual screen that it needs because it has no headless mode. */
export function findWebKit(): { driver: string; xvfb: string } | undefined {
  const [driver, xvfb] = [findProgram('WebKitWebDriver'), findProgram('Xvfb')];
  return driver && xvfb ? { driver, xvfb } : undefined;
}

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

function installWithApt(packages: string[]): void {
  console.log(`Installing ${packages.join(', ')} with apt-get`);
  run('apt-get', ['update', '-qq']);
  run('apt-get', ['install', '-y', '-qq', ...packages], { DEBIAN_FRONTEND: 'noninteractive' });
}

export function setUpBrowsers(): { chrome: string; firefox: string } {
  const hasChromeAndFirefox = findChrome() && findFirefox() && findProgram('chromedriver');
  const usual = ['chromium', 'chromium-driver', 'chromium-headless-shell', 'firefox-esr'];
  const missing = [
    ...(hasChromeAndFirefox ? [] : [...usual, 'fonts-liberation', 'fonts-noto-cjk']),
    ...(findWebKit() ? [] : ['webkit2gtk-driver', 'xvfb']),
  ];
  if (missing.length > 0 && IS_ROOT && findProgram('apt-get')) installWithApt(missing);
  const [chrome, firefox] = [findChrome(), findFirefox()];
  if (!chrome || !firefox) {
    fail('The tests need Chrome or Chromium, and Firefox. Install them, or give their paths in CHROME and FIREFOX.');
  }
  return { chrome, firefox };
}
