// The files that the user can download. Each waits for the charts to catch up, so that it has every point.
import { withLifetime } from '../../engine/lifetime.ts';
import { isOwnData, titleOf } from '../../engine/own-data.ts';
import { withOwnData } from '../../engine/saved-file.ts';
import { settingsAfter } from '../../engine/schedule.ts';
import type { Notices } from '../notices.ts';
import type { Run } from '../run/run.ts';
import { toCsv } from './csv.ts';

export type Download = [name: string, contents: Blob | Uint8Array | string];

const nameFor = (what: string, run: Run): string => `rbm-${what}-${run.progress.value.updates}`;

function catchUp({ measurements }: Run, notices: Notices): Promise<void> {
  return withLifetime((waiting) => {
    if (measurements.isBehind.value) notices.show({ code: 'measuring-first' }, waiting);
    return measurements.catchUp();
  });
}

export async function modelFile(run: Run): Promise<Download> {
  return [`${nameFor('model', run)}.safetensors`, await run.ask('model')];
}

export async function runFile(run: Run, notices: Notices): Promise<Download> {
  await catchUp(run, notices);
  return [`${nameFor('run', run)}.safetensors`, await withOwnData(await run.file(), run.ownData)];
}

export async function curvesFile(run: Run, notices: Notices): Promise<Download> {
  await catchUp(run, notices);
  const points = new Map(run.measurements.points.value.map((point) => [point.update, point]));
  const likelihoods = new Map(run.measurements.likelihoods.value.map((point) => [point.update, point]));
  const updates = [...new Set([...points.keys(), ...likelihoods.keys()])].sort((a, b) => a - b);
  const rows = updates.map((update) => {
    const { data, method, rate } = settingsAfter(run.schedule.value, update);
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
  return [`${nameFor('curves', run)}.csv`, /\P{ASCII}/u.test(text) ? `\uFEFF${text}` : text];
}
