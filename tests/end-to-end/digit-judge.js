// A classifier of digits that owes nothing to any RBM: the label of the test digit that overlaps most.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

const PIXELS = 784;
const read = (name, header) => gunzipSync(readFileSync(`data/mnist/t10k-${name}-ubyte.gz`)).subarray(header);
const inkOf = (values, at, half) => [...Array(PIXELS).keys()].filter((pixel) => values[at * PIXELS + pixel] >= half);

/** How many of the pictures, one after another in `values`, look like each digit. */
export function countClasses(values) {
  const [images, labels] = [read('images-idx3', 16), read('labels-idx1', 8)];
  const examples = Array.from(labels, (_, at) => inkOf(images, at, 128));
  const counts = Array(10).fill(0);
  for (let at = 0; at < values.length / PIXELS; at++) {
    const ink = inkOf(values, at, 0.5).length;
    const overlaps = examples.map((example) => {
      const both = example.reduce((sum, pixel) => sum + values[at * PIXELS + pixel], 0);
      return both / (ink + example.length - both);
    });
    counts[labels[overlaps.indexOf(Math.max(...overlaps))]]++;
  }
  return counts;
}
