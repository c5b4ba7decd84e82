// Blocks of rows as the pieces of a file that NumPy, pandas or a picture viewer opens.
import { encode } from 'fast-png';
import type { Shape } from '#engine';
import { csvLine, markFor } from './csv.ts';
import type { Scores } from './extras.ts';
import { npyHeader } from './npy.ts';
import { joined, type Blocks } from './outputs.ts';

export type Pieces = AsyncIterable<Uint8Array | string>;

/** More figures than a float32 has would only be noise. */
const tidy = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(7)));

/** Float32, with a row for each row. */
export async function* npyFile(blocks: Blocks): Pieces {
  let isFirst = true;
  for await (const { rows, total, values } of blocks) {
    if (isFirst) yield npyHeader('<f4', [total, values.length / rows]);
    isFirst = false;
    yield new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
  }
}

/** The columns are `prefix` with a number from 0, and then `label` if the rows have one. */
export async function* csvFile(blocks: Blocks, prefix: string): Pieces {
  let isFirst = true;
  for await (const { rows, values, labels, allLabels } of blocks) {
    const columns = values.length / rows;
    const names = Array.from({ length: columns }, (_, column) => `${prefix}${column}`);
    if (isFirst) yield markFor(allLabels) + csvLine(labels.length > 0 ? [...names, 'label'] : names);
    isFirst = false;
    const numbersOf = (row: number): number[] => Array.from(values.subarray(row * columns, (row + 1) * columns), tidy);
    yield Array.from({ length: rows }, (_, row) => csvLine([...numbersOf(row), ...labels.slice(row, row + 1)])).join(
      '',
    );
  }
}

export async function* scoresFile(blocks: Blocks<Scores>): Pieces {
  let isFirst = true;
  for await (const { rows, values, labels, allLabels } of blocks) {
    const columns = Object.entries({
      free_energy: values.freeEnergy.map(tidy),
      reconstruction_error: values.reconstructionError.map(tidy),
      label: labels,
      predicted: values.predicted,
      confidence: values.confidence.map(tidy),
    }).filter(([, cells]) => cells.length > 0);
    if (isFirst) yield markFor(allLabels) + csvLine(columns.map(([name]) => name));
    isFirst = false;
    yield Array.from({ length: rows }, (_, row) => csvLine(columns.map(([, cells]) => cells[row]))).join('');
  }
}

/** All the pictures in a square grid, as dark ink on white, with grey lines between them. */
export async function* pngFile(blocks: Blocks, shape: Shape): Pieces {
  const { rows: count, columns: pixels, values } = await joined(blocks);
  const across = Math.ceil(Math.sqrt(count));
  const [width, height] = [across * (shape.width + 1) - 1, Math.ceil(count / across) * (shape.height + 1) - 1];
  const data = new Uint8Array(width * height).fill(208);
  values.forEach((ink, at) => {
    const [picture, pixel] = [Math.floor(at / pixels), at % pixels];
    const x = (picture % across) * (shape.width + 1) + (pixel % shape.width);
    const y = Math.floor(picture / across) * (shape.height + 1) + Math.floor(pixel / shape.width);
    data[y * width + x] = Math.round(255 * (1 - ink));
  });
  yield encode({ width, height, data, channels: 1 });
}
