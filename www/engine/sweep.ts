// A sweep: one setting at several values, each trained from several seeds and scored on the way.
import { resolveSettings, type Likelihoods, type Settings } from '#engine';
import { Controller } from './controller.ts';
import { toCsv } from './csv.ts';
import type { Sources } from './data-source.ts';
import { withLifetime } from './lifetime.ts';
import type { ModelCopy } from './model-copies.ts';
import { resultsOf } from './results.ts';
import type { Training } from './training.ts';
import { problemError } from './problems.ts';
import { withChanges } from './schedule.ts';

export const MAX_SEEDS = 20;
const MAX_VALUES = 12;
/** Each worker holds its own copy of the data. */
const MAX_AT_ONCE = 8;
/** Where a run is scored, as shares of its length. An estimated score takes seconds, so there are fewer of those. */
const SCORED_AT = {
  exact: [0.001, 0.003, 0.01, 0.02, 0.04, 0.07, 0.1, 0.15, 0.2, 0.3, 0.4, 0.55, 0.75, 1],
  estimated: [0.01, 0.1, 0.3, 1],
};

export interface Variation {
  name: keyof Settings;
  values: Settings[keyof Settings][];
}

/** One run of a sweep. */
export interface Trial {
  settings: Settings;
  /** Its length. With both, whichever comes first. */
  updates: number;
  epochs?: number;
}

export interface Score {
  update: number;
  /** How much of the run lies before it, from 0 to 1. */
  share: number;
  /** Of the training rows, in nats. */
  logLikelihood: Likelihoods['training'];
  heldOutLogLikelihood: Likelihoods['heldOut'];
  klDataModel: number;
  doubts: string[];
}

/** Reads text such as `hidden=1,2,4`. */
export function readVariation(text: string): Variation {
  const [, name = '', list = ''] = /^\s*(\w+)\s*=(.+)$/.exec(text) ?? [];
  const texts = list.split(',').map((value) => value.trim());
  const refusal = problemError({ code: 'bad-sweep', value: text.slice(0, 60) });
  if (!name || name === 'seed' || texts.length > MAX_VALUES || texts.includes('')) throw refusal;
  const values = texts.map((value) => resolveSettings({ [name]: value })[name as keyof Settings]);
  if (new Set(values).size < values.length) throw refusal;
  return { name: name as keyof Settings, values };
}

/** A row for each value, and in it a trial for each seed. The seeds count up from that of `shared`. */
export function trialsOf(shared: Settings, { name, values }: Variation, seeds: number, updates: number): Trial[][] {
  return values.map((value) =>
    Array.from({ length: seeds }, (_, index) => ({
      settings: withChanges(shared, { [name]: value, seed: (shared.seed + index) % 2 ** 32 }),
      updates,
    })),
  );
}

/** Whether runs that differ in these settings are scored on the same rows, without which no score ranks them. */
export function areComparable(varied: (keyof Settings)[], isHeldOut: boolean): boolean {
  const ofRows = ['data', 'digits', 'binarize', 'labelUnits', ...(isHeldOut ? [] : ['rows'])];
  return !varied.some((name) => ofRows.includes(name));
}

/** Only a trial's last score is refined to the end. */
const STEPS_ON_THE_WAY = 1000;

interface Running {
  cores: number;
  lifetime: AbortSignal;
  /** The data, if it has been read already. */
  sources?: Sources | undefined;
  /** Or else what finds each trial's data, where the settings alone do not. */
  sourcesOf?: (settings: Settings) => Promise<Sources | undefined>;
  /** Called with all of a trial's scores so far, whenever it has another. The last is at its end. */
  onScores: (trial: Trial, scores: Score[]) => void;
}

/** The first failure stops them all. */
export function runTrials(trials: Trial[], running: Running): Promise<void> {
  const waiting = [...trials];
  return withLifetime(async (lifetime) => {
    const work = async (): Promise<void> => {
      for (let trial; (trial = waiting.shift());) await runTrial(trial, { ...running, lifetime });
    };
    await Promise.all(Array.from({ length: Math.min(running.cores, MAX_AT_ONCE) }, work));
  }, running.lifetime);
}

function runTrial(trial: Trial, { lifetime: owner, sources: given, sourcesOf, onScores }: Running): Promise<void> {
  return withLifetime(async (lifetime) => {
    const sources = given ?? (await sourcesOf?.(trial.settings));
    const controller = await Controller.start({ settings: trial.settings, sources }, lifetime);
    const [{ service, data, meter }, scores] = [controller.training, [] as Score[]];
    const { updates, epochs = Infinity } = trial;
    for (let share: number | undefined = 0; share !== undefined; share = nextShare(scores)) {
      const examples = share && share * epochs * data.summary.rows;
      const { updates: update } = await controller.play({ updates: share && Math.round(share * updates), examples });
      if (scores.at(-1)?.update === update) scores.pop();
      const found = await likelihoodsOf(await service.presentCopy(), meter, share === 1 ? Infinity : STEPS_ON_THE_WAY);
      const { training: logLikelihood, heldOut: heldOutLogLikelihood, doubts } = found;
      const klDataModel = await meter.klDataModel(logLikelihood.value);
      scores.push({
        update,
        share,
        logLikelihood,
        heldOutLogLikelihood,
        klDataModel,
        doubts: doubts.map(({ code }) => code),
      });
      onScores(trial, [...scores]);
    }
  }, owner);
}

/** The first estimate that has settled, or has taken so many steps. The trials themselves keep the other cores busy. */
export async function likelihoodsOf(copy: ModelCopy, meter: Training['meter'], steps: number): Promise<Likelihoods> {
  await meter.beginLikelihoods(copy);
  let found: Likelihoods | undefined;
  for await (found of resultsOf<Likelihoods>(meter.advanceLikelihoods, copy.model, {}))
    if ((found.annealing?.steps ?? 0) >= steps) break;
  return found as Likelihoods;
}

function nextShare(scores: Score[]): number | undefined {
  const { share, logLikelihood } = scores.at(-1) as Score;
  return SCORED_AT[logLikelihood.kind === 'exact' ? 'exact' : 'estimated'].find((next) => next > share);
}

export function isFinished(scores: Score[] | undefined): boolean {
  return scores?.at(-1)?.share === 1;
}

export function shareDone(trials: Trial[], scoresOf: (trial: Trial) => Score[] | undefined): number {
  return trials.reduce((sum, trial) => sum + (scoresOf(trial)?.at(-1)?.share ?? 0), 0) / trials.length;
}

/** A sweep's table, with a line for each score that `scoresOf` gives. */
export function tableOf(variation: Variation, trials: Trial[], scoresOf: (trial: Trial) => Score[]): string {
  return toCsv(trials.flatMap((trial) => scoresOf(trial).map((score) => recordOf(variation, trial, score))));
}

function recordOf({ name }: Variation, { settings }: Trial, score: Score): object {
  const { logLikelihood, heldOutLogLikelihood, klDataModel, update, doubts } = score;
  return {
    [name]: settings[name],
    seed: settings.seed,
    logLikelihood,
    heldOutLogLikelihood,
    klDataModel,
    updates: update,
    doubts,
    of: settings.labelUnits ? 'P(v, y)' : name === 'labelUnits' ? 'P(v)' : undefined,
  };
}
