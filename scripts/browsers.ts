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

export function setUpBrowsers(): { chrome: string; firefox: string } {
  const allFound = findChrome() && findFirefox() && findProgram('chromedriver');
  if (!allFound && IS_ROOT && findProgram('apt-get')) {
    const packages = ['chromium', 'chromium-driver', 'firefox-esr', 'fonts-liberation', 'fonts-noto-cjk'];
    console.log(`Installing ${packages.join(', ')} with apt-get`);
    run('apt-get', ['update', '-qq']);
    run('apt-get', ['install', '-y', '-qq', ...packages], { DEBIAN_FRONTEND: 'noninteractive' });
  }
  const [chrome, firefox] = [findChrome(), findFirefox()];
  if (!chrome || !firefox) {
    fail('The tests need Chrome or Chromium, and Firefox. Install them, or give their paths in CHROME and FIREFOX.');
  }
  return { chrome, firefox };
}
