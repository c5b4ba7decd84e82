import { once } from 'node:events';
import { resolveSettings, type Data } from '#engine';
import { openData } from '../../engine/data-source.ts';
import { loadSources } from '../../engine/datasets.ts';
import { count, describe, inEnglish, sizeInEnglish } from '../../engine/import/description.ts';
import type { OwnSet } from '../../engine/import/reader.ts';
import { defineCommand, SWITCH, usageError } from '../command.ts';
import { DATA_FLAGS, withDataFlags } from '../data-flags.ts';
import { drawPictures } from '../pictures.ts';
import { print } from '../terminal.ts';

const ROWS_AT_ONCE = 1024;
const LINE_WIDTH = 100;

export default defineCommand({
  usage: 'rbm-lab data SET [options]',
  summary: 'Describe a set: a built-in name, a file or a folder.',
  flags: () => ({
    rows: [SWITCH, 'Print only its rows, one line of 0s and 1s each.'],
    binarize: ['HOW', 'threshold, or sample for the fixed draw that measurements use.'],
    ...DATA_FLAGS,
  }),
  positionals: 1,

  async run(values, positionals) {
    if (!positionals[0]) throw usageError('data needs a set: a built-in name such as mnist, a file or a folder');
    const settings = resolveSettings({ data: positionals[0], binarize: values.binarize });
    const { loaded, own } = await withDataFlags(settings.data, values, () => loadSources(settings));
    const data = openData(loaded.training).forTraining(settings);
    if (values.rows) return printRows(data);
    const { rows, columns, shape, hasLabels } = data.summary();
    const heldOut = loaded.heldOut && `${count(openData(loaded.heldOut).summary().rows)} more rows are held out.`;
    const lines = [
      sizeInEnglish({ rows, units: columns, shape }),
      ...(own ? aboutOwn(own) : [hasLabels ? 'With labels.' : 'No labels.', heldOut]),
      `${(100 * shareOn(data)).toFixed(1)}% of all values are on.`,
      // A transposed or inverted set shows at a glance.
      ...(shape ? ['', ...drawPictures(data.rows(0, Math.floor(LINE_WIDTH / (shape.width + 1))), shape)] : []),
    ];
    print(...lines.filter((line) => line !== undefined));
  },
});

function aboutOwn({ understanding, classes }: OwnSet): string[] {
  const tally = classes.map(({ name, rows }) => `${name}: ${count(rows)}`).join(', ');
  return [
    `${inEnglish.formats[understanding.conversion.format]}: ${understanding.part}`,
    ...describe(understanding, inEnglish).facts,
    ...(tally ? [`Rows per label: ${tally}`] : []),
  ];
}

function* batches(data: Data): Generator<Uint8Array> {
  for (let first = 0; first < data.summary().rows; first += ROWS_AT_ONCE) yield data.rows(first, ROWS_AT_ONCE);
}

async function printRows(data: Data): Promise<void> {
  const { columns } = data.summary();
  const zero = '0'.charCodeAt(0);
  for (const bits of batches(data)) {
    const text = Buffer.alloc((bits.length / columns) * (columns + 1), '\n');
    for (let from = 0, to = 0; from < bits.length; to++) {
      for (const end = from + columns; from < end;) text[to++] = zero + (bits[from++] ?? 0);
    }
    if (!process.stdout.write(text)) await once(process.stdout, 'drain');
  }
}

function shareOn(data: Data): number {
  const { rows, columns } = data.summary();
  let on = 0;
  for (const bits of batches(data)) for (let index = 0; index < bits.length; index++) on += bits[index] ?? 0;
  return on / (rows * columns);
}
