// Labels that want the same place.
import { expect, test } from 'vitest';
import { placeLabels as placeOnMap } from '../../www/features/inspect/map/labels.ts';
import { placeLabels as placeOnChart } from '../../www/ui/plot/marks.tsx';

const ROW = { width: 200, gap: 10, widthOf: (text) => 10 * text.length };
const lefts = (marks) => placeOnChart(marks, ROW).map(({ text, left }) => [text, left]);
const crowd = (x, labels) => labels.map((label, index) => ({ x: x + index, label }));

test("a chart's labels stand over their marks, and make room for each other at either edge", () => {
  expect(lefts([{ x: 100, label: 'aaaa' }, { x: 150 }])).toEqual([['aaaa', 80]]);
  expect(Object.fromEntries(lefts(crowd(0, ['aaaa', 'bb', 'c'])))).toEqual({ aaaa: 0, bb: 50, c: 80 });
  expect(Object.fromEntries(lefts(crowd(197, ['aaaa', 'bb', 'c'])))).toEqual({ aaaa: 110, bb: 160, c: 190 });
});

test('a full row keeps the newest labels, and cuts a long one short', () => {
  expect(lefts(crowd(90, ['the first', 'second', 'third'])).map(([text]) => text)).toEqual(['second', 'third']);
  expect(lefts(crowd(90, ['x'.repeat(50)]))).toEqual([[`${'x'.repeat(19)}…`, 0]]);
});

test('names that all want one corner of the map stay inside it, and apart', () => {
  const room = { width: 360, height: 360 };
  const names = ['T-shirt', 'Ankle boot', '连衣裙', 'a name that is far too long to be written out', 'Bag'];
  const placed = placeOnMap(
    names.map((text) => ({ text, at: [355, 5] })),
    room,
    14,
    (text) => text.length / 2,
  );
  expect(placed.map(({ text }) => text)).toEqual(names);
  for (const [index, { x, y, width, size }] of placed.entries()) {
    expect(width).toBeGreaterThanOrEqual(Math.min(room.width, (size * names[index].length) / 2));
    expect(x + width / 2).toBeLessThanOrEqual(room.width);
    expect(y - size / 2).toBeGreaterThanOrEqual(0);
    const touches = (other) => Math.abs(other.x - x) < (other.width + width) / 2 && Math.abs(other.y - y) < size;
    expect(placed.slice(0, index).filter(touches)).toEqual([]);
  }
});
