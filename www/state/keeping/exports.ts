// The files that the user can download. Each waits for the charts to catch up, so that it has every point.
import { signal } from '@preact/signals';
import { toCsv } from '../../engine/csv.ts';
import { pixelsOf } from '../../engine/layout.ts';
import { lifetimeWithin, withLifetime } from '../../engine/lifetime.ts';
import { csvFile, npyFile, pngFile, scoresFile, type Pieces } from '../../engine/output-files.ts';
import { ofEachRow, samples } from '../../engine/outputs.ts';
import { isOwnData, titleOf } from '../../engine/link/attachment-names.ts';
import { withOwnData } from '../../engine/saved-file.ts';
import { settingsAfter } from '../../engine/schedule.ts';
import { isOpened, varying } from '../compare/lineup.ts';
import type { Notices } from '../notices.ts';
import type { Run } from '../run/run.ts';

export type Download = [name: string, contents: Blob | Uint8Array | string | URL];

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
  return [`${nameFor('curves', run)}.csv`, toCsv(await curvesOf(run, notices))];
}

/** The curves of the runs on the Compare screen, one after another. */
export async function comparedCurvesFile(runs: readonly Run[], notices: Notices): Promise<Download> {
  const curves = await Promise.all(runs.map((run) => curvesOf(run, notices)));
  const varied = varying(runs.map((run) => run.plan.value)).filter((name) => name !== 'data');
  const rows = runs.flatMap(({ plan: { value: plan } }, index) => {
    const own = Object.fromEntries(varied.map((name) => [name, plan.settings[name]]));
    // An opened model was not trained by these settings, and a checkpoint's number need not be an update.
    const ofOpened = ({ update, ...row }: { update: number }): object => ({
      ...{ model: titleOf(plan.named?.from ?? ''), checkpoint: plan.named?.earlier?.length ? update : undefined },
      ...{ ...row, method: undefined, rate: undefined, examples: undefined, seconds: undefined },
    });
    return (curves[index] ?? []).map((row) => ({
      run: index + 1,
      ...(isOpened(plan) ? ofOpened(row) : { ...own, ...row }),
    }));
  });
  return ['rbm-compared-curves.csv', toCsv(rows)];
}

async function curvesOf(run: Run, notices: Notices): Promise<{ update: number }[]> {
  await catchUp(run, notices);
  const points = new Map(run.measurements.points.value.map((point) => [point.update, point]));
  const likelihoods = new Map(run.measurements.likelihoods.value.map((point) => [point.update, point]));
  const updates = [...new Set([...points.keys(), ...likelihoods.keys()])].sort((a, b) => a - b);
  return updates.map((update) => {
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
}

export const OUTPUTS = ['features.csv', 'features.npy', 'scores.csv', 'samples.png'] as const;

/** Features and scores are of the rows that the run trains on. */
export function outputFile(run: Run, kind: (typeof OUTPUTS)[number], notices: Notices): Promise<Download> {
  return withLifetime(async (working) => {
    const share = signal(0);
    const cancel = lifetimeWithin(working);
    notices.show({ code: 'working', share, cancel: () => cancel.abort() }, working);
    const watching = { onProgress: (done: number) => (share.value = done), signal: cancel.signal };
    const { summary, training, pictures } = run.data;
    const subject = { model: await run.ask('model'), data: { packed: pictures?.training ?? training }, choice: {} };
    const width = Math.ceil(Math.sqrt(pixelsOf(summary)));
    const files: Record<typeof kind, () => Pieces> = {
      'features.csv': () => csvFile(ofEachRow('features', subject, watching), 'h'),
      'features.npy': () => npyFile(ofEachRow('features', subject, watching)),
      'scores.csv': () => scoresFile(ofEachRow('score', subject, watching)),
      'samples.png': () =>
        pngFile(
          samples(subject.model, { seed: run.settings.value.seed, probabilities: true }, watching),
          summary.shape ?? { width, height: width },
        ),
    };
    const name = kind.replace(/^\w+/, (what) => nameFor(what, run));
    // The browser may move a Blob out of memory, so each piece becomes one at once.
    const parts: Blob[] = [];
    for await (const piece of files[kind]()) parts.push(new Blob([piece as BlobPart]));
    return [name, new Blob(parts)];
  });
}
