import { checkValue, type Shape } from '#engine';
import { shapeOfModel } from '../../engine/import/conversion.ts';
import { csvFile, npyFile, pngFile } from '../../engine/output-files.ts';
import { samples } from '../../engine/outputs.ts';
import { readAnyModel } from '../../engine/saved-file.ts';
import { defineCommand, SWITCH, usageError } from '../command.ts';
import { READING_FLAG, readModel } from '../model-file.ts';
import { checkOutput, checkSparesModel, writeWhole } from '../output-file.ts';
import { withProgressBar } from '../progress-bar.ts';
import { print } from '../terminal.ts';

const MAX_IN_PICTURE = 10_000;

export default defineCommand({
  usage: 'rbm-lab sample MODEL [--count N] [--steps S] [--class C] [--seed S] --out FILE.npy|.csv|.png',
  summary: 'Write pictures that the model dreams from noise: a row of pixels for each, or all of them in one image.',
  flags: () => ({
    out: ['FILE', 'Where to write them.'],
    count: ['N', 'How many pictures (100).'],
    steps: ['S', 'The Gibbs steps that each takes (1000).'],
    class: ['C', 'The class to dream, if the model has label units.'],
    seed: ['S', 'Fixes every draw (1).'],
    probabilities: [SWITCH, "Write each pixel's probability, and not the 0 or 1 that is drawn from it."],
    width: ['W', 'In an image: the width of one picture (as in its own data, or about square).'],
    reading: READING_FLAG,
  }),
  positionals: 1,

  async run(values, [path]) {
    if (!path) throw usageError('sample needs a model file: rbm-lab sample MODEL --out FILE');
    const { out, format } = await checkOutput(values.out, ['npy', 'csv', 'png']);
    await checkSparesModel(path, out);
    if (format === 'png' && values.count)
      checkValue('count', values.count, { kind: 'whole', min: 1, max: MAX_IN_PICTURE });
    const { bytes, visible, conversion } = await readAnyModel(new Blob([await readModel(path)]), values);
    const shape = shapeFor(visible, values.width ?? shapeOfModel(visible, conversion)?.width.toString());
    await withProgressBar('dreaming', (watching) => {
      const blocks = samples(bytes, values, watching);
      return writeWhole(
        out,
        format === 'png' ? pngFile(blocks, shape) : format === 'npy' ? npyFile(blocks) : csvFile(blocks, 'v'),
      );
    });
    print(`Wrote ${out}`);
  },
});

function shapeFor(pixels: number, given = String(Math.ceil(Math.sqrt(pixels)))): Shape {
  const width = Number(checkValue('width', given, { kind: 'whole', min: 1, max: pixels }));
  return { width, height: Math.ceil(pixels / width) };
}
