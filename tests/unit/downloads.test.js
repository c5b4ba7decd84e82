import { expect, test } from 'vitest';
import { Downloads } from '../../www/state/downloads.ts';

const SIZES = { 'a.wasm': { zipped: 100, plain: 400 }, 'b.gz': { zipped: 300, plain: 3000 } };
const piece = (length, first = 0) => Uint8Array.from({ length }, (_, index) => (index === 0 ? first : 0x1f));

function start(downloads, name) {
  let end;
  const tracked = downloads.track(name, new Promise((resolve, reject) => (end = { resolve, reject })));
  return (how) => (end[how](), tracked.catch(() => undefined));
}

test.each([
  ['as it is stored', piece(150, 0x1f)],
  ['unzipped on the way', piece(1500)],
])('half of a file is half, when it arrives %s', (_, half) => {
  const downloads = new Downloads(SIZES);
  start(downloads, 'b.gz');
  downloads.receive('b.gz', half);
  expect(downloads.progress.value).toEqual({ name: 'b.gz', arrived: 150, total: 300 });
});

test('a finished download counts until the last is over, and a failed one leaves nothing behind', async () => {
  const downloads = new Downloads(SIZES);
  const [endA, endB] = [start(downloads, 'a.wasm'), start(downloads, 'b.gz')];
  for (const part of [piece(100), piece(100, 0x1f)]) downloads.receive('a.wasm', part);
  expect(downloads.progress.value).toEqual({ name: 'a.wasm', arrived: 50, total: 400 });
  await endA('resolve');
  expect(downloads.progress.value).toEqual({ name: 'b.gz', arrived: 100, total: 400 });
  await endB('reject');
  expect(downloads.progress.value).toBeUndefined();
  start(downloads, 'b.gz');
  expect(downloads.progress.value).toEqual({ name: 'b.gz', arrived: 0, total: 300 });
});
