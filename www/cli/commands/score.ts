import type { Scores } from '../../engine/extras.ts';
import { count } from '../../engine/import/description.ts';
import { scoresFile } from '../../engine/output-files.ts';
import { ofEachRow, type Blocks } from '../../engine/outputs.ts';
import { defineCommand } from '../command.ts';
import { checkOutput, writeWhole } from '../output-file.ts';
import { withProgressBar } from '../progress-bar.ts';
import { openSubject, SET_FLAGS } from '../row-command.ts';
import { print } from '../terminal.ts';

export default defineCommand({
  usage: 'rbm-lab score MODEL --data SET --out FILE.csv',
  summary:
    "Write each row's free energy and reconstruction error, with its label and the predicted one if there are any.",
  flags: () => ({ out: ['FILE', 'Where to write them.'], ...SET_FLAGS }),
  positionals: 1,

  async run(values, [path]) {
    const { out } = await checkOutput(values.out, ['csv']);
    const subject = await openSubject('score', path, out, values);
    let [judged, wrong] = [0, 0];
    async function* counting(blocks: Blocks<Scores>): Blocks<Scores> {
      for await (const block of blocks) {
        const answers = block.values.predicted.slice(0, block.labels.length);
        judged += answers.length;
        wrong += answers.filter((answer, row) => answer !== block.labels[row]).length;
        yield block;
      }
    }
    await withProgressBar('scoring', (watching) =>
      writeWhole(out, scoresFile(counting(ofEachRow('score', subject, watching)))),
    );
    const errors = `: ${count(wrong)} of ${count(judged)} predicted wrongly (${((100 * wrong) / judged).toFixed(2)}%)`;
    print(`Wrote ${out}${judged > 0 ? errors : ''}`);
  },
});
