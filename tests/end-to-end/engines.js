// One small way to drive each browser engine. Playwright itself drives only its own patched Firefox and WebKit.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import puppeteer from 'puppeteer-core';
import {
  findChrome,
  findFirefox,
  findHeadlessShell,
  findWebKit,
  IS_ROOT,
  QUIET_CHROME_FLAGS,
} from '../../scripts/browsers.ts';
import { expect } from './fixtures.js';

const WINDOW = { width: 1280, height: 720 };

export function launchFirefox(preferences) {
  return puppeteer.launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    timeout: 0,
    defaultViewport: WINDOW,
    // Puppeteer turns this off, and then a page on a disk may do what it otherwise could not.
    extraPrefsFirefox: { 'security.fileuri.strict_origin_policy': true, ...preferences },
  });
}

function launchChromium() {
  const args = [...QUIET_CHROME_FLAGS, ...(IS_ROOT ? ['--no-sandbox'] : [])];
  return puppeteer.launch({
    executablePath: findHeadlessShell() ?? findChrome(),
    args,
    timeout: 0,
    defaultViewport: WINDOW,
  });
}

async function throughPuppeteer(browser) {
  const page = await browser.newPage();
  return {
    goTo: (url) => page.goto(url, { timeout: 0 }),
    evaluate: (script, ...args) => page.evaluate(script, ...args),
    click: (selector) => page.click(selector),
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Speaks W3C WebDriver, which is JSON over HTTP. */
async function startWebKit() {
  const { driver, xvfb } = findWebKit();
  const screenArgs = ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1400x900x24'];
  const screen = spawn(xvfb, screenArgs, { stdio: ['ignore', 'pipe', 'ignore'] });
  const [[display], port] = [await once(screen.stdout, 'data'), await freePort()];
  // A virtual screen has no GPU, and imitating one is slow.
  const env = { DISPLAY: `:${parseInt(display)}`, GDK_BACKEND: 'x11', WEBKIT_DISABLE_COMPOSITING_MODE: '1' };
  const server = spawn(driver, [`--port=${port}`], { stdio: 'ignore', env: { ...process.env, ...env } });
  // The browser ends with its screen.
  const stop = () => [server, screen].forEach((child) => child.kill());
  process.once('exit', stop);
  const send = async (method, path, body) => {
    // Well within a test's own limit, so that a browser that hangs is still ended.
    const request = { method, body: JSON.stringify(body), signal: AbortSignal.timeout(60_000) };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  };
  try {
    await expect(() => send('GET', '/status')).toPass({ timeout: 60_000, intervals: [100] });
    const session = `/session/${(await send('POST', '/session', { capabilities: {} })).sessionId}`;
    const post = (path, body = {}) => send('POST', session + path, body);
    const evaluate = (script, ...args) => post('/execute/sync', { script: `return (${script})(...arguments)`, args });
    const toolbar = await evaluate(() => outerHeight - innerHeight);
    await post('/window/rect', { ...WINDOW, height: WINDOW.height + toolbar });
    return {
      goTo: (url) => post('/url', { url }),
      evaluate,
      async click(value) {
        const [element] = Object.values(await post('/element', { using: 'css selector', value }));
        await post(`/element/${element}/click`);
      },
      close: () => send('DELETE', session).finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}

/** Each starts a browser and gives `goTo(url)`, `evaluate(script, ...args)`, `click(selector)` and `close()`. */
export const ENGINES = {
  Chromium: async () => throughPuppeteer(await launchChromium()),
  Firefox: async () => throughPuppeteer(await launchFirefox()),
  WebKit: startWebKit,
};
