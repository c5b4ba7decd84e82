// The main path in every browser engine, and the same bits from a seed everywhere.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { findWebKit, NO_WEBKIT } from '../../scripts/browsers.ts';
import { withoutConversion } from '../fingerprint/without-conversion.js';
import { ENGINES } from './engines.js';
import { expect, test } from './fixtures.js';
import { MEASURE_SELDOM } from './hurrying.js';
import { uninterrupted } from './keeping.js';

/** Real digits, and little enough of them that measuring is soon done. */
const RUN = { rows: 1000, hidden: 24 };
const SCREENS = [
  'watch?hidden=24&at=30',
  `inspect?${new URLSearchParams(RUN)}`,
  'landscape',
  'play',
  'compare?data=bars-and-stripes-3&hidden=4',
];

/** Short runs, each with the hash that `cargo test` holds native code to. tests/fingerprint/mod.rs explains them. */
const FINGERPRINTS = JSON.parse(readFileSync('tests/fingerprint/runs.json', 'utf8'));

function fnv1a(bytes) {
  return bytes.reduce((hash, byte) => BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n), 0xcbf29ce484222325n);
}

/** Runs in the page. WebKit's driver can neither report errors nor download, so the page keeps both. */
function keepErrorsAndDownloads() {
  const kept = (window.kept = { errors: [], downloads: [] });
  addEventListener('error', ({ message }) => kept.errors.push(message));
  addEventListener('unhandledrejection', ({ reason }) => kept.errors.push(String(reason)));
  HTMLAnchorElement.prototype.click = async function () {
    const reader = new FileReader();
    reader.onload = () => kept.downloads.push(reader.result.split(',')[1]);
    reader.readAsDataURL(await (await fetch(this.href)).blob());
  };
}

/** Runs in the page. */
function coloursIn(selector) {
  const canvas = document.querySelector(selector);
  if (!canvas?.width) return 0;
  return new Set(new Uint32Array(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer))
    .size;
}

function userOf(browser) {
  const eventually = (read, message) => expect.poll(read, { message, intervals: [50, 100, 200, 400] });
  const count = (selector) => browser.evaluate((all) => document.querySelectorAll(all).length, selector);
  const text = (selector) => browser.evaluate((one) => document.querySelector(one)?.textContent ?? '', selector);
  const sees = (selector) => eventually(() => count(selector), selector).toBeGreaterThan(0);
  const number = async (id) => parseFloat((await text(`[data-testid=${id}]`)).replaceAll(',', ''));
  const press = (selector) => sees(selector).then(() => browser.click(selector));
  const reads = (selector, words) => eventually(() => text(selector), selector).toContain(words);
  const open = (link) => browser.evaluate((hash) => void (location.hash = hash), link);
  async function savedModel() {
    await press('[data-part=file]');
    await press('.file-sheet section .menu-item:nth-of-type(2)');
    await eventually(() => browser.evaluate(() => window.kept.downloads.length), 'a download').toBe(1);
    return Buffer.from(await browser.evaluate(() => window.kept.downloads.pop()), 'base64');
  }
  return { eventually, open, count, sees, number, press, reads, savedModel };
}

async function followMainPath(browser, url) {
  const { eventually, open, count, sees, number, press, reads, savedModel } = userOf(browser);
  await browser.goTo(`${url}#/train?lang=en&pace=100&${new URLSearchParams(RUN)}`);
  await browser.evaluate(keepErrorsAndDownloads);
  await browser.evaluate(new Function(MEASURE_SELDOM));
  await eventually(() => number('kl-data-k')).toBeGreaterThan(180);
  const untrained = await number('kl-data-k');

  await press('[data-testid=play]');
  await eventually(() => number('updates')).toBeGreaterThan(50);
  await press('[data-testid=play]');
  await sees('[data-testid=play][aria-label=Play]');
  await eventually(() => number('kl-data-k')).toBeLessThan(untrained - 1);
  for (const [id, fewest] of Object.entries({ 'data-particles': 2, 'fantasy-particles': 2, weights: 50 })) {
    await eventually(() => browser.evaluate(coloursIn, `[data-testid=${id}]`), id).toBeGreaterThanOrEqual(fewest);
  }

  const furthest = await number('updates');
  await press('[data-part=timeline] input');
  await eventually(() => number('updates')).toBeLessThan(furthest / 2);
  await sees('[data-testid=play][aria-label=Play]');
  expect((await savedModel()).equals(await uninterrupted(RUN, [{}, await number('updates')]))).toBe(true);

  for (const screen of SCREENS) {
    await open(`#/${screen}`);
    await sees(`nav a[href^="#/${screen.split('?')[0]}"][aria-current]`);
    await sees('main .panel :is(canvas, svg[role])');
    expect(await count('[role=alert]'), screen).toBe(0);
  }

  await press('nav a[href^="#/lessons"]');
  // These drivers click where a button was a moment ago, so no notice may still be on its way.
  await sees('html[data-settled] .lesson-list');
  await press('.lesson-list li a');
  await sees('.lesson-stage .panel');
  await press('.lesson-question input');
  for (const next of ['Run it', 'Show the answer', 'Next']) {
    await reads('.lesson-actions .primary', next);
    await press('.lesson-actions .primary');
  }
  await reads('.lesson-card', 'Step 2');
  expect(await count('[role=alert]')).toBe(0);
  expect(await browser.evaluate(() => window.kept.errors)).toEqual([]);
}

/** Runs in the page, or in Node. */
async function modelFrom(api, { settings, change, updates, greyRows }) {
  const { createTrainer, readData } = await import(api);
  const grey = settings.data === 'grey' ? await readData({ rows: greyRows }, { shape: '7x7' }) : undefined;
  const trainer = await createTrainer({ ...settings, data: grey?.name ?? settings.data });
  grey?.close();
  await trainer.train({ updates });
  await trainer.change(change);
  await trainer.train({ updates });
  // As one string, since drivers are slow to carry numbers one by one.
  return (await trainer.save().finally(() => trainer.close())).join();
}

async function expectNativeBits(train) {
  const { runs, updatesPerHalf: updates } = FINGERPRINTS;
  const greyRows = FINGERPRINTS.greyRows.map((row) => [...Buffer.from(row, 'hex')]);
  expect(runs.length).toBeGreaterThanOrEqual(16);
  for (const { name, settings, change = {}, hash } of runs) {
    const model = await train({ settings: { ...FINGERPRINTS.settings, ...settings }, change, updates, greyRows });
    expect(fnv1a(withoutConversion(Uint8Array.from(model.split(','), Number))), name).toBe(BigInt(hash));
  }
}

test('in Node, the shipped engine gives the bits of native code by every method', async () => {
  await expectNativeBits((run) => modelFrom(pathToFileURL('dist/api/node.js').href, run));
});

for (const [name, start] of Object.entries(ENGINES)) {
  test(`in ${name}, the main path works served and from a disk, and gives the bits of native code`, async ({
    served,
  }) => {
    test.skip(name === 'WebKit' && !findWebKit(), NO_WEBKIT);
    const browser = await start();
    try {
      await test.step('served', () => followMainPath(browser, served));
      await expectNativeBits((run) => browser.evaluate(modelFrom, `${served}api/browser.js`, run));
      await test.step('from a disk', () => followMainPath(browser, pathToFileURL('dist/rbm-lab.html').href));
    } finally {
      await browser.close();
    }
  });
}
