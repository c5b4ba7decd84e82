// One training tab of the soak, and how it is measured from outside.
import { execFileSync } from 'node:child_process';
import type { Browser, Page } from 'puppeteer-core';
import { serveFolder } from '../www/cli/static-files.ts';
import { listen } from './site.ts';

export interface Sample {
  visibility: string;
  updates: number;
  /** The resident size of the tab's process, which holds its workers and their WebAssembly memories. */
  memoryMB: number;
  /** The main thread's JavaScript heap, garbage included. */
  heapMB: number;
  /** How many points a chart has, and the update of the last, as they were last autosaved. */
  points: number;
  lastPoint: number;
  /** Since the last sample: drawings of the weights, and all the main thread's CPU time shared out among them. */
  frames: number;
  msPerFrame: number;
  /** Since the last sample, of a timer that asks for ten a second. It shows how far the tab is throttled. */
  timerTicks: number;
}

export interface Tab {
  page: Page;
  sample: () => Promise<Sample>;
}

type Counts = Pick<Sample, 'frames' | 'timerTicks'>;
declare const counts: Counts;

export async function openTab(browser: Browser, faults: string[]): Promise<Tab> {
  // An origin of its own gives the tab storage of its own.
  const address = await listen(await serveFolder('dist'));
  const page = await browser.newPage();
  page.on('pageerror', (error) => faults.push(String(error)));
  page.setDefaultTimeout(180_000);
  await page.goto(`${address}#/train?pace=max`);
  await page.waitForSelector('[data-testid=weights]');
  const processId = await processOf(page);
  const session = await page.createCDPSession();
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  await page.evaluate(startCounting);
  await page.click('[data-testid=play]');

  let secondsBefore = 0;
  const sample = async (): Promise<Sample> => {
    const { metrics } = await session.send('Performance.getMetrics');
    const metric = (wanted: string): number => metrics.find(({ name }) => name === wanted)?.value ?? NaN;
    const { alert, ...shown } = await page.evaluate(readPage);
    if (alert) faults.push(alert);
    const points = await page.evaluate(autosavedPoints);
    const seconds = metric('ThreadTime') - secondsBefore;
    secondsBefore += seconds;
    return {
      ...shown,
      memoryMB: Number(execFileSync('ps', ['-o', 'rss=', '-p', String(processId)], { encoding: 'utf8' })) / 1024,
      heapMB: metric('JSHeapUsedSize') / 2 ** 20,
      points: points.length,
      lastPoint: points.at(-1) ?? NaN,
      msPerFrame: (1000 * seconds) / shown.frames,
    };
  };
  await sample();
  return { page, sample };
}

/** Only a trace says which process a tab is in. */
async function processOf(page: Page): Promise<number> {
  await page.tracing.start({ categories: ['disabled-by-default-devtools.timeline'] });
  const { traceEvents } = JSON.parse(new TextDecoder().decode(await page.tracing.stop())) as {
    traceEvents: { name: string; args: { data: { frames: { processId: number }[] } } }[];
  };
  const frame = traceEvents.find(({ name }) => name === 'TracingStartedInBrowser')?.args.data.frames[0];
  if (!frame) throw new Error("the trace does not name the tab's process");
  return frame.processId;
}

// The rest runs in the page, so it holds no named function, which the compiler would wrap in a helper of its own.

function startCounting(): void {
  Object.assign(window, { counts: { frames: 0, timerTicks: 0 } });
  setInterval(() => counts.timerTicks++, 100);
  const context = document.querySelector<HTMLCanvasElement>('[data-testid=weights]')?.getContext('2d');
  if (!context) throw new Error('the page shows no weights');
  const put = context.putImageData.bind(context);
  context.putImageData = (image, x, y): void => {
    counts.frames++;
    put(image, x, y);
  };
}

function readPage(): Counts & Pick<Sample, 'visibility' | 'updates'> & { alert?: string } {
  const counted = { ...counts };
  counts.frames = counts.timerTicks = 0;
  return {
    ...counted,
    visibility: document.visibilityState,
    updates: Number(document.querySelector('[data-testid=updates]')?.textContent.replaceAll(',', '')),
    alert: document.querySelector('[role=alert]')?.textContent,
  };
}

async function autosavedPoints(): Promise<number[]> {
  const opening = indexedDB.open('rbm-lab-runs');
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const reading = opening.result
    .transaction('runs')
    .objectStore('runs')
    .getAll(IDBKeyRange.bound('attachment:run-', 'attachment:run.'));
  await new Promise((resolve) => (reading.onsuccess = resolve));
  opening.result.close();
  const [file] = reading.result as Uint8Array[];
  if (!file) return [];
  const header = file.subarray(8, 8 + new DataView(file.buffer, file.byteOffset).getUint32(0, true));
  const { __metadata__ } = JSON.parse(new TextDecoder().decode(header)) as { __metadata__: { history: string } };
  return (JSON.parse(__metadata__.history) as { points: { update: number }[] }).points.map(({ update }) => update);
}
