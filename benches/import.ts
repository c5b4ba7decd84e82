// Time and peak memory of reading large files, on the command line and in the page. Run it after a build.
// Any arguments are further files or folders to measure.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { chromium, type Page } from '@playwright/test';
import { findChrome, QUIET_CHROME_FLAGS } from '../scripts/browsers.ts';

const [ROWS, PIXELS, IDX_HEADER] = [60_000, 784, 16];
const PRINT_PEAK = `data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))`;

const mnist = (kind: string): Buffer => gunzipSync(readFileSync(`data/mnist/train-${kind}-ubyte.gz`));
const secondsSince = (start: number): number => Number(((performance.now() - start) / 1000).toFixed(2));

function writeFiles(folder: string): string[] {
  const [images, labels] = [mnist('images-idx3'), mnist('labels-idx1').subarray(8)];
  const levels = images.subarray(IDX_HEADER);
  const csv = join(folder, 'mnist.csv');
  const line = (row: number): string => `${labels[row]},${levels.subarray(row * PIXELS, (row + 1) * PIXELS).join()}\n`;
  writeFileSync(csv, Array.from({ length: ROWS }, (_, row) => line(row)).join(''));
  const idx = [1, 10].map((copies) => {
    const path = join(folder, `${copies * ROWS}-rows.idx`);
    images.writeUInt32BE(copies * ROWS, 4);
    writeFileSync(path, images.subarray(0, IDX_HEADER));
    for (let copy = 0; copy < copies; copy++) appendFileSync(path, levels);
    return path;
  });
  return [csv, ...idx];
}

function onCommandLine(set: string): object {
  const start = performance.now();
  const args = ['--import', PRINT_PEAK, 'bin/rbm-lab.js', 'data', set];
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  const kibibytes = Number(stderr.trim().split('\n').at(-1));
  return { 'command, s': secondsSince(start), 'peak, MiB': Math.round(kibibytes / 1024) };
}

async function inPage(page: Page, url: string, path: string): Promise<object> {
  await page.goto(`${url}#/train?data=bars-and-stripes-3`);
  await page.locator('[data-part=open-data]').click();
  const input = page.locator('dialog input[type=file]');
  await input.evaluate((it, isFolder) => it.toggleAttribute('webkitdirectory', isFolder), statSync(path).isDirectory());
  // The longest wait between two frames says whether the page stayed alive.
  await page.evaluate(`{
    let last = performance.now();
    const frame = (now) => {
      window.longestFrame = Math.max(window.longestFrame ?? 0, now - last);
      last = now;
      requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
  }`);
  const start = performance.now();
  await input.setInputFiles(path);
  await page.locator('[data-part=understood]').waitFor();
  const preview = secondsSince(start);
  await page.locator('.own-data-actions .primary').click();
  await page.locator('dialog.own-data').waitFor({ state: 'hidden' });
  const longest = Math.round(await page.evaluate<number>('window.longestFrame'));
  return { 'page to preview, s': preview, 'page to run, s': secondsSince(start), 'longest frame, ms': longest };
}

const folder = mkdtempSync(join(tmpdir(), 'rbm-lab-'));
const server = spawn(process.execPath, ['bin/rbm-lab.js', '--port', '0', '--no-open']);
const url = /http\S+/.exec(String(await once(server.stdout, 'data')))?.[0] ?? '';
const browser = await chromium.launch({ executablePath: findChrome(), args: QUIET_CHROME_FLAGS });
try {
  const results: Record<string, object> = { 'nothing to read': onCommandLine('bars-and-stripes-3') };
  for (const path of [...writeFiles(folder), ...process.argv.slice(2)]) {
    const page = await browser.newPage();
    page.setDefaultTimeout(300_000);
    const size = statSync(path).isFile() ? { MB: Math.round(statSync(path).size / 1e6) } : {};
    results[basename(path)] = { ...size, ...onCommandLine(path), ...(await inPage(page, url, path)) };
    await page.close();
  }
  console.table(results);
} finally {
  await browser.close();
  server.kill();
  rmSync(folder, { recursive: true });
}
