// What the File menu downloads.
import type { Stretch } from '#engine';
import { isOwnData, titleOf } from '../../engine/own-data.ts';
import { withOwnData } from '../../engine/saved-file.ts';
import { LikelihoodHistory } from '../../state/likelihoods.ts';
import type { Run } from '../../state/run.ts';
import { toCsv } from './csv.ts';
import { download } from '../../app/download.ts';

const nameFor = (what: string, run: Run): string => `rbm-${what}-${run.progress.value.updates}`;

export async function saveModel(run: Run): Promise<void> {
  download(`${nameFor('model', run)}.safetensors`, await run.ask('model'));
}

export async function saveRun(run: Run): Promise<void> {
  download(`${nameFor('run', run)}.safetensors`, await withOwnData(await run.file(), run.ownData));
}

export function saveCurves(run: Run): void {
  const points = new Map(run.points.value.map((point) => [point.update, point]));
  const likelihoods = new Map(LikelihoodHistory.of(run).points.value.map((point) => [point.update, point]));
  const updates = [...new Set([...points.keys(), ...likelihoods.keys()])].sort((a, b) => a - b);
  const rows = updates.map((update) => {
    const { data, method, rate } = (run.schedule.value.findLast(({ from }) => from <= update) as Stretch).settings;
    const { logZ, training, heldOut, doubts } = likelihoods.get(update) ?? {};
    return {
      ...{
        update,
        data: isOwnData(data) ? titleOf(data) : data,
        method,
        rate,
        examples: undefined,
        seconds: undefined,
      },
      ...points.get(update),
      // A point may hold the same likelihoods under other names.
      ...{ likelihoods: undefined, logZ, logLikelihood: training, heldOutLogLikelihood: heldOut },
      doubts: doubts?.map(({ code }) => code),
    };
  });
  // Without the byte order mark, Excel misreads a data set's name that is not ASCII. With it, others misread "update".
  const text = toCsv(rows);
  download(`${nameFor('curves', run)}.csv`, /\P{ASCII}/u.test(text) ? `\uFEFF${text}` : text);
}
