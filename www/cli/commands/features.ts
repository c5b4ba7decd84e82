import { csvFile, npyFile } from '../../engine/output-files.ts';
import { ofEachRow } from '../../engine/outputs.ts';
import { defineCommand } from '../command.ts';
import { checkOutput, writeWhole } from '../output-file.ts';
import { withProgressBar } from '../progress-bar.ts';
import { openSubject, SET_FLAGS } from '../row-command.ts';
import { print } from '../terminal.ts';

export default defineCommand({
  usage: 'rbm-lab features MODEL --data SET --out FILE.npy|.csv',
  summary: "Write the top layer's P(h|v) for each row. A CSV file ends each line with the row's label, if it has one.",
  flags: () => ({ out: ['FILE', 'Where to write them.'], ...SET_FLAGS }),
  positionals: 1,

  async run(values, [path]) {
    const { out, format } = await checkOutput(values.out, ['npy', 'csv']);
    const subject = await openSubject('features', path, out, values);
    await withProgressBar('features', (watching) => {
      const blocks = ofEachRow('features', subject, watching);
      return writeWhole(out, format === 'npy' ? npyFile(blocks) : csvFile(blocks, 'h'));
    });
    print(`Wrote ${out}`);
  },
});
