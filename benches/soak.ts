// Trains the defaults at full pace in a tab in front and in a hidden one, and fails if memory or drawing grows dearer.
// Usage: npm run build && npx tsx benches/soak.ts [MINUTES]
import { setTimeout as sleep } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';
import { findChrome, IS_ROOT, QUIET_CHROME_FLAGS } from '../scripts/browsers.ts';
import { fail } from '../scripts/shell.ts';
import { HARDWARE, median } from './figures.ts';
import { openTab, type Sample, type Tab } from './soak-tab.ts';

const minutes = Number(process.argv[2] ?? 60);
if (!Number.isInteger(minutes) || minutes < 4) fail('Give a whole number of minutes, at least 4.');

/** The last quarter's median may be this many times the second's. In the first, the charts are still filling. */
const MAX_GROWTH = { memoryMB: 1.15, heapMB: 1.5, msPerFrame: 1.5 };
const COLUMNS = ['updates', 'memoryMB', 'heapMB', 'points', 'frames', 'msPerFrame', 'timerTicks'] as const;

const browser = await puppeteer.launch({
  executablePath: findChrome(),
  args: [...QUIET_CHROME_FLAGS, ...(IS_ROOT ? ['--no-sandbox'] : [])],
  // With these, a hidden tab would be treated better than a user's is.
  ignoreDefaultArgs: [
    '--disable-background-timer-throttling',
    '--disable-backgrounding-occluded-windows',
    '--disable-renderer-backgrounding',
  ],
  defaultViewport: { width: 1280, height: 720 },
  networkEnabled: false,
});
const faults: string[] = [];
try {
  console.log(`${HARDWARE}, ${await browser.version()}; ${minutes} minutes`);
  // The second tab hides the first.
  const tabs = { hidden: await openTab(browser, faults), visible: await openTab(browser, faults) };
  const samples: Record<string, Sample[]> = { hidden: [], visible: [] };
  printRow(['minute', 'tab', ...COLUMNS]);
  const start = performance.now();
  for (let minute = 1; minute <= minutes; minute++) {
    await sleep(start + minute * 60_000 - performance.now());
    for (const [name, tab] of Object.entries(tabs)) {
      const sample = await tab.sample();
      if (sample.visibility !== name) faults.push(`minute ${minute}: the ${name} tab was ${sample.visibility}`);
      samples[name]?.push(sample);
      printRow([minute, name, ...COLUMNS.map((column) => sample[column])]);
    }
  }
  console.log('\nMedians');
  printRow(['tab', 'of', '2nd quarter', '4th quarter', 'ratio', 'limit']);
  for (const [name, taken] of Object.entries(samples)) judge(name, taken);
  await bringForward(tabs.hidden);
} finally {
  await browser.close();
}
if (faults.length > 0) fail(faults.join('\n'));
console.log('Passed.');

function judge(tab: string, samples: Sample[]): void {
  const [second, last] = [1, 3].map((quarter) =>
    samples.slice(Math.floor((quarter * minutes) / 4), Math.floor(((quarter + 1) * minutes) / 4)),
  ) as [Sample[], Sample[]];
  for (const [column, limit] of Object.entries(MAX_GROWTH) as [keyof typeof MAX_GROWTH, number][]) {
    if (tab === 'hidden' && column === 'msPerFrame') continue;
    const [before, after] = [median(second.map((each) => each[column])), median(last.map((each) => each[column]))];
    printRow([tab, column, before, after, after / before, limit]);
    if (!(after <= limit * before)) faults.push(`${column} grew in the ${tab} tab`);
  }
  if (!((samples.at(-1)?.updates ?? 0) > (samples.at(-2)?.updates ?? 0))) faults.push(`the ${tab} tab stopped`);
  if (tab === 'hidden' && last.some(({ frames }) => frames > 0)) faults.push('the hidden tab drew');
}

/** Its counter, its weights and its chart must all catch up with the update at which it is then paused. */
async function bringForward({ page, sample }: Tab): Promise<void> {
  const before = await sample();
  await page.bringToFront();
  await page.click('[data-testid=play]');
  const deadline = performance.now() + 60_000;
  for (let frames = 0; performance.now() < deadline; await sleep(1000)) {
    const now = await sample();
    frames += now.frames;
    if (frames > 0 && now.updates >= before.updates && now.lastPoint === now.updates) {
      return console.log(`\nBrought forward and paused, the hidden tab drew and measured update ${now.updates}.`);
    }
  }
  faults.push('brought forward, the hidden tab did not show the present');
}

function printRow(cells: (string | number)[]): void {
  const text = (cell: string | number): string =>
    typeof cell === 'string' || Number.isInteger(cell) ? String(cell) : Number.isFinite(cell) ? cell.toFixed(2) : '-';
  console.log(cells.map((cell) => text(cell).padStart(12)).join(''));
}
