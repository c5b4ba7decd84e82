// Starts the contestants, each in a process of its own but for rbm-lab in Node.
import { spawn } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import puppeteer from 'puppeteer-core';
import { findFirefox } from '../../scripts/browsers.ts';
import { setUpPython, setUpPyTorch } from '../../scripts/python.ts';
import type * as Api from '../../www/api/index.ts';
import { serveFolder } from '../../www/cli/static-files.ts';
import { launchChromium, listen } from '../site.ts';
import type { Player } from './contestant.ts';
import { FOLDER, TENSORFLOW_SCRIPTS } from './materials.ts';
import { rbmLab } from './rbm-lab.ts';

export const OURS = ['Chromium', 'Firefox', 'Node'] as const;
export const RIVALS = ['scikit-learn', 'PyTorch', 'TensorFlow.js'] as const;
export type Name = (typeof OURS)[number] | (typeof RIVALS)[number];
export type LineUp = Record<Name, Player>;

/** What Playwright's pages and Puppeteer's have in common. */
interface Tab {
  goto(url: string): Promise<unknown>;
  addScriptTag(script: { url: string }): Promise<unknown>;
  evaluate(code: string): Promise<unknown>;
}

function remote(call: (method: string, args: unknown[]) => Promise<unknown>): Player {
  // `then` must stay undefined, or awaiting the player would call it.
  const get = (_: unknown, method: string): unknown =>
    method === 'then' ? undefined : (...args: unknown[]) => call(method, args);
  return new Proxy({}, { get }) as Player;
}

async function inTab(tab: Tab, origin: string, start: string, scripts: string[] = []): Promise<Player> {
  await tab.goto(`${origin}bench/`);
  for (const script of scripts) await tab.addScriptTag({ url: basename(script) });
  await tab.evaluate(`import('/bench/in-page.js').then(async (it) => void (globalThis.player = await it.${start}))`);
  return remote((method, args) => tab.evaluate(`player.${method}(...${JSON.stringify(args)})`));
}

export function inPython<Script = Player>(python: string, script: string, closers: (() => unknown)[]): Script {
  // These two variables hold OpenBLAS back on some machines.
  const env = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };
  const child = spawn(python, ['-B', `benches/versus/${script}`, FOLDER], { env, stdio: ['pipe', 'pipe', 'inherit'] });
  closers.push(() => child.kill());
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  return remote(async (method, args) => {
    child.stdin.write(`${JSON.stringify([method, ...args])}\n`);
    const answer = await answers.next();
    if (answer.done) throw new Error(`${script} has failed`);
    return JSON.parse(answer.value) as unknown;
  }) as Script;
}

export async function withLineUp(contest: (players: LineUp) => Promise<void>): Promise<void> {
  const [scikitLearn, pyTorch] = [setUpPython(), setUpPyTorch()];
  const [site, materials] = await Promise.all([serveFolder('dist'), serveFolder(FOLDER)]);
  const origin = await listen((request, response) => {
    if (!request.url?.startsWith('/bench/')) return site(request, response);
    materials(Object.assign(request, { url: request.url.slice('/bench'.length) }), response);
  });
  const closers: (() => unknown)[] = [];
  try {
    const chromium = await launchChromium();
    closers.push(() => chromium.close());
    const firefox = await puppeteer.launch({ browser: 'firefox', executablePath: findFirefox(), timeout: 0 });
    closers.push(() => firefox.close());
    const api = (await import(pathToFileURL(resolve('dist/api/node.js')).href)) as typeof Api;
    const firefoxVersion = (await firefox.version()).replace(/.*\//, '');
    await contest({
      Chromium: await inTab(await chromium.newPage(), origin, `startRbmLab('Chromium ${chromium.version()}')`),
      Firefox: await inTab(await firefox.newPage(), origin, `startRbmLab('Firefox ${firefoxVersion}')`),
      Node: await rbmLab(api, (name) => readFile(join(FOLDER, name)), `Node ${process.versions.node}`),
      'scikit-learn': inPython(scikitLearn, 'scikit_learn.py', closers),
      PyTorch: inPython(pyTorch, 'pytorch.py', closers),
      'TensorFlow.js': await inTab(await chromium.newPage(), origin, 'startTensorFlow()', TENSORFLOW_SCRIPTS),
    });
  } finally {
    await Promise.all(closers.map((close) => close()));
  }
}
