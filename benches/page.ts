// The page's goals for speed, size and memory, on the Train and Watch screens at 1280 × 720 in Chromium.
// Usage: npm run build && npx tsx benches/page.ts
import { existsSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { Browser, Page } from '@playwright/test';
import type * as Api from '../www/api/index.ts';
import { serveFolder } from '../www/cli/static-files.ts';
import { sleep } from '../www/engine/pace.ts';
import { HARDWARE, median, printTable, ratios, rounded, withRange } from './figures.ts';
import { launchChromium, listen } from './site.ts';

const OPENINGS = 7;
const STORIES = 5;
/** A new window keeps two cores busy with the browser's own work for a moment. */
const SETTLING_MILLISECONDS = 1500;
const PACE = { rounds: 7, updates: 10_000 };
const FRAME_SECONDS = 10;
/** The checkpoints for rewinding have filled their allowance before the first stretch ends. */
const MEMORY = { stretches: 3, seconds: 10 };
const PLAY = '[data-testid=play]';

/** What was measured, its goal, the figure, and whether that meets the goal. */
type Finding = [measure: string, goal: string, figure: string, isMet: boolean];

const origin = await listen(await serveFolder('dist'));

const percent = (share: number): string => `${Math.round(100 * share)}%`;

/** Each tab has a profile of its own, so nothing is cached and no run is offered back. */
async function inNewTab<Result>(browser: Browser, work: (page: Page) => Promise<Result>): Promise<Result> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(300_000);
  await sleep(SETTLING_MILLISECONDS);
  return work(page).finally(() => page.close());
}

/** Runs in the page. Presses play as soon as there is a button, and gives the page's clock then and at that update. */
function playUntil([button, update]: [string, number]): Promise<[pressed: number, reached: number]> {
  return new Promise((resolve) => {
    let pressed: number | undefined;
    const observer = new MutationObserver(() => {
      const play = document.querySelector<HTMLElement>(button);
      if (play && pressed === undefined) {
        pressed = performance.now();
        play.click();
      }
      const shown = document.querySelector('[data-testid=updates]')?.textContent.replace(/\D/g, '');
      if (pressed === undefined || Number(shown) < update) return;
      observer.disconnect();
      resolve([pressed, performance.now()]);
    });
    observer.observe(document, { subtree: true, characterData: true, childList: true, attributes: true });
    document.documentElement?.setAttribute('data-watched', '');
  });
}

async function openTrainScreen(page: Page, query: string): Promise<void> {
  await page.goto(`${origin}#/train?${query}`);
  await page.getByTestId('kl-data-k').waitFor();
}

async function firstUpdate(browser: Browser): Promise<Finding[]> {
  const times: number[] = [];
  for (let round = 0; round < OPENINGS; round++) {
    const [, reached] = await inNewTab(browser, async (page) => {
      await page.addInitScript(`globalThis.played = (${String(playUntil)})(${JSON.stringify([PLAY, 1])})`);
      await page.goto(`${origin}#/train`, { waitUntil: 'commit' });
      return page.evaluate<[number, number]>('played');
    });
    times.push(reached / 1000);
  }
  const figure = `${withRange(times, (seconds) => seconds.toFixed(2))} s`;
  return [['From opening Train, uncached, to the first update shown', 'under 1 s', figure, median(times) < 1]];
}

/** Runs in the page. Gives the time of Watch's first picture and of its story's end, and the frames between them. */
function watchStory(): Promise<{ first: number; end: number; frames: number }> {
  return new Promise((resolve) => {
    let [first, frames] = [0, 0];
    const look = (): void => {
      const isDrawn = document.querySelector<HTMLCanvasElement>('[data-testid=terrain]')?.style.width;
      if (isDrawn && frames++ === 0) first = performance.now();
      if (document.querySelector('[data-testid=updates]')?.textContent === '9,000')
        resolve({ first, end: performance.now(), frames });
      else requestAnimationFrame(look);
    };
    look();
  });
}

async function story(browser: Browser): Promise<Finding[]> {
  const told: Awaited<ReturnType<typeof watchStory>>[] = [];
  while (told.length < STORIES) {
    await inNewTab(browser, async (page) => {
      // The bundler's helper for naming functions does not travel with them.
      await page.addInitScript(`globalThis.__name = (it) => it; globalThis.told = (${String(watchStory)})()`);
      await page.goto(origin, { waitUntil: 'commit' });
      told.push(await page.evaluate('told'));
    });
  }
  const [firsts, ends] = [told.map(({ first }) => first / 1000), told.map(({ end }) => end / 1000)];
  const rates = told.map(({ first, end, frames }) => (1000 * frames) / (end - first));
  const figure = (values: number[], decimals: number): string => withRange(values, (value) => value.toFixed(decimals));
  return [
    ['From opening Watch, uncached, to its first picture', 'under 1 s', `${figure(firsts, 2)} s`, median(firsts) < 1],
    ['To the end of its story', 'under 60 s', `${figure(ends, 1)} s`, median(ends) < 60],
    ['Frames/s meanwhile', '60', figure(rates, 1), Math.round(median(rates)) >= 60],
  ];
}

/** Runs in the page. */
async function timeEngineAlone([url, updates]: [string, number]): Promise<number> {
  const trainer = await ((await import(url)) as typeof Api).createTrainer();
  const start = performance.now();
  await trainer.train({ updates });
  return performance.now() - start;
}

async function fullPace(browser: Browser): Promise<Finding[]> {
  const [alone, onScreen]: [number[], number[]] = [[], []];
  const perSecond = (milliseconds: number): number => (1000 * PACE.updates) / milliseconds;
  for (let round = 0; round < PACE.rounds; round++) {
    await inNewTab(browser, async (page) => {
      await page.goto(`${origin}assets/mnist/README.md`);
      const args: [string, number] = [`${origin}api/browser.js`, PACE.updates];
      alone.push(perSecond(await page.evaluate<number, typeof args>(timeEngineAlone, args)));
    });
    await inNewTab(browser, async (page) => {
      await openTrainScreen(page, `pace=max&until=${PACE.updates}`);
      const args: [string, number] = [PLAY, PACE.updates];
      const [pressed, reached] = await page.evaluate<[number, number], typeof args>(playUntil, args);
      onScreen.push(perSecond(reached - pressed));
    });
  }
  const shares = ratios(onScreen, alone);
  const figure = `${withRange(shares, percent)}: ${rounded(median(onScreen))} against ${rounded(median(alone))} updates/s`;
  const measure = `The first ${rounded(PACE.updates)} updates at full pace, against the engine alone`;
  return [[measure, 'at least 80%', figure, median(shares) >= 0.8]];
}

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** In microseconds. */
  dur?: number;
}

async function mainThread(browser: Browser): Promise<Finding[]> {
  return inNewTab(browser, async (page) => {
    await openTrainScreen(page, 'pace=max&hidden=512');
    // A page is told only of tasks over 50 ms, and a trace has them all.
    await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline', 'blink.user_timing'] });
    const rate = await page.evaluate<number>(`new Promise((resolve) => {
      document.querySelector('${PLAY}').click();
      const start = performance.mark('playing').startTime;
      let frames = 0;
      const count = () => {
        const seconds = (performance.now() - start) / 1000;
        frames++;
        if (seconds < ${FRAME_SECONDS}) requestAnimationFrame(count);
        else resolve(frames / seconds);
      };
      requestAnimationFrame(count);
    })`);
    const { traceEvents } = JSON.parse(String(await browser.stopTracing())) as { traceEvents: TraceEvent[] };
    const mark = traceEvents.find(({ name }) => name === 'playing');
    const tasks = traceEvents.filter(
      ({ name, pid, tid }) => name === 'RunTask' && pid === mark?.pid && tid === mark.tid,
    );
    if (tasks.length === 0) throw new Error('the trace has no tasks of the main thread');
    const longest = tasks.reduce((most, { dur = 0 }) => Math.max(most, dur / 1000), 0);
    return [
      [`Frames/s over ${FRAME_SECONDS} s at full pace, 784 × 512`, '60', rate.toFixed(1), Math.round(rate) >= 60],
      ['The longest task of the main thread meanwhile', 'at most 50 ms', `${Math.round(longest)} ms`, longest <= 50],
    ];
  });
}

/** In MB. Chromium's task manager shows the private part; the whole adds the tab's share of the browser's code. */
function memoryOf(pid: number): { own: number; whole: number } {
  const totals = readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8');
  const field = (name: string): number => Number(new RegExp(`^${name}:\\s+(\\d+)`, 'm').exec(totals)?.[1]) * 1024e-6;
  return { own: field('Anonymous'), whole: field('Pss') };
}

async function memory(browser: Browser): Promise<Finding[]> {
  const LOOKS_PER_SECOND = 4;
  const MAX_GROWTH = 1.1;
  if (!existsSync('/proc/self/smaps_rollup')) {
    console.log("The tab's memory is measured on Linux only.");
    return [];
  }
  return inNewTab(browser, async (page) => {
    await openTrainScreen(page, 'pace=max');
    await page.click(PLAY);
    const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
    // The browser keeps other renderers in reserve, and for its own controls.
    const renderers = processInfo.filter(({ type }) => type === 'renderer');
    const pid = renderers.toSorted((a, b) => b.cpuTime - a.cpuTime)[0]?.id ?? NaN;
    const stretches: ReturnType<typeof memoryOf>[][] = [];
    while (stretches.length < MEMORY.stretches) {
      const looks = [];
      while (looks.length < MEMORY.seconds * LOOKS_PER_SECOND) {
        await sleep(1000 / LOOKS_PER_SECOND);
        looks.push(memoryOf(pid));
      }
      stretches.push(looks);
    }
    const peak = (part: 'own' | 'whole'): number => Math.round(Math.max(...stretches.flat().map((it) => it[part])));
    const typical = stretches.map((looks) => Math.round(median(looks.map(({ whole }) => whole))));
    const [before = NaN, last = NaN] = typical.slice(-2);
    return [
      [
        `The tab's memory (PSS) at its peak, over ${MEMORY.stretches * MEMORY.seconds} s at full pace`,
        'under 300 MB',
        `${peak('whole')} MB, of which ${peak('own')} private`,
        peak('whole') < 300,
      ],
      [`Its median in each ${MEMORY.seconds} s`, 'flat', `${typical.join(', ')} MB`, last < MAX_GROWTH * before],
    ];
  });
}

function engineSize(): Finding[] {
  const kilobytes = gzipSync(readFileSync('dist/assets/engine.wasm')).length / 1000;
  return [['The .wasm that training needs, gzipped', 'under 350 KB', `${Math.round(kilobytes)} KB`, kilobytes < 350]];
}

const browser = await launchChromium();
try {
  console.log(`${HARDWARE}, Chromium ${browser.version()} without a GPU. Medians, with the range over rounds.`);
  const findings = engineSize();
  for (const measure of [story, firstUpdate, fullPace, mainThread, memory]) findings.push(...(await measure(browser)));
  printTable(
    ['Measure', 'Goal', 'Measured', 'Met'],
    findings.map(([measure, goal, figure, isMet]) => [measure, goal, figure, isMet ? 'yes' : 'no']),
  );
} finally {
  await browser.close();
}
