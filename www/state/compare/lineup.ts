// Which runs and opened models are compared, and how that is written in a link.
import { resolveSettings, type Settings, type SettingsInput } from '#engine';
import { escaped, unescaped } from '../../engine/link/attachment-names.ts';
import { settingsFromParams, planToParams } from '../../engine/link/plan-params.ts';
import type { Params } from '../../engine/link/scope.ts';
import { dataChoiceOf, type Plan } from '../../engine/plan.ts';
import { problemError } from '../../engine/problems.ts';
import { withChanges } from '../../engine/schedule.ts';

/** A run that trains, or else an opened model or one run's checkpoints, which are only scored. */
export type Entry = Pick<Plan, 'settings' | 'named'>;
export type Lineup = readonly Entry[];

export const MAX_RUNS = 4;
export const MAX_CHECKPOINTS = 100;

/** What a link without `runs` compares. */
const USUAL_RUNS = 'method=cd;method=pcd';
/** One click each. */
export const MATCHES = {
  'cd-pcd': 'method=cd,k=1;method=cd,k=10;method=pcd,k=1',
  tempering: 'method=cd,k=1;method=pcd,k=1;method=pt,k=1',
  families: 'method=cd,rate=0.1;method=pcd,rate=0.05;method=pl,rate=0.3;method=nce,rate=3',
  rates: 'rate=0.01;rate=0.1;rate=1',
};

export const isOpened = ({ named }: Entry): boolean => named?.from !== undefined;

/** `names` are those of the attachments, the latest checkpoint last. Of the settings, only the data and the seed count. */
export function openedEntry(names: string[], settings: Settings): Entry {
  return {
    settings: resolveSettings({ ...dataChoiceOf(settings), seed: settings.seed }),
    named: { from: names.at(-1), earlier: names.slice(0, -1) },
  };
}

export function modelsOf({ named: { from, earlier = [] } = {} }: Entry): string[] {
  return from === undefined ? [] : [...earlier, from];
}

export function entryWith(entry: Entry, changes: SettingsInput): Entry {
  const settings = withChanges(entry.settings, changes);
  return isOpened(entry) ? openedEntry(modelsOf(entry), settings) : { settings };
}

/** One run alone is no comparison, but an opened model's scores are worth seeing. */
export function isEnough(lineup: Lineup): boolean {
  return lineup.length > 1 || lineup.some(isOpened);
}

/** The settings that are not the same for every entry that they apply to. */
export function varying(lineup: Lineup): (keyof Settings)[] {
  const [first] = lineup as [Entry];
  const trained = lineup.filter((entry) => !isOpened(entry));
  return (Object.keys(first.settings) as (keyof Settings)[]).filter((name) => {
    const among = name in dataChoiceOf(first.settings) ? lineup : trained;
    return new Set(among.map(({ settings }) => settings[name])).size > 1;
  });
}

/** The settings of the first run that trains, or else those that such a run would get. */
export function firstSettingsOf(lineup: Lineup): Settings {
  const entry = (lineup.find((each) => !isOpened(each)) ?? lineup[0]) as Entry;
  return entryWith(entry, {}).settings;
}

/** What every run has in common. The rest is at its default. */
export function sharedBy(lineup: Lineup): Settings {
  const unset = Object.fromEntries(varying(lineup).map((name) => [name, undefined]));
  return resolveSettings({ ...firstSettingsOf(lineup), ...unset });
}

export function readRuns(text: string, shared: Settings): Lineup {
  const refusal = problemError({ code: 'bad-runs', value: text.slice(0, 60) });
  const lineup = text.split(';', MAX_RUNS + 1).map((entry): Entry => {
    if (!/^(\w+=[^,=]+(,\w+=[^,=]+)*)?$/.test(entry)) throw refusal;
    const pairs = entry ? entry.split(',').map((pair) => pair.split('=').map(unescaped) as [string, string]) : [];
    const names = pairs.filter(([key]) => key === 'from').map(([, name]) => name);
    const own = Object.fromEntries(pairs.filter(([key]) => key !== 'from'));
    if ('seed' in own) throw problemError({ code: 'seed-in-runs' });
    if (names.length > MAX_CHECKPOINTS) throw refusal;
    const settings = withChanges(shared, own);
    return names.length > 0 ? openedEntry(names, settings) : { settings };
  });
  if (!isEnough(lineup) || lineup.length > MAX_RUNS) throw refusal;
  return lineup;
}

/** Keeps every good parameter, and hands each bad one's error to `onError`. */
export function lineupFromParams({ runs = USUAL_RUNS, ...params }: Params, onError: (error: unknown) => void): Lineup {
  const settings = settingsFromParams(params, onError);
  try {
    return readRuns(runs, settings);
  } catch (error) {
    onError(error);
    return readRuns(USUAL_RUNS, settings);
  }
}

/** Every parameter that a lineup can set; those at their defaults are undefined. */
export function lineupToParams(lineup: Lineup): Record<string, string | undefined> {
  const names = varying(lineup);
  const pairsOf = (entry: Entry): string[] => [
    ...names
      .filter((name) => !isOpened(entry) || name in dataChoiceOf(entry.settings))
      .map((name) => `${name}=${escaped(entry.settings[name])}`),
    ...modelsOf(entry).map((name) => `from=${escaped(name)}`),
  ];
  const runs = lineup.map(pairsOf).join(';');
  return { ...planToParams({ settings: sharedBy(lineup) }), runs: runs === USUAL_RUNS ? undefined : runs };
}

export function isSameLineup(a: Lineup, b: Lineup): boolean {
  return a.length === b.length && JSON.stringify(lineupToParams(a)) === JSON.stringify(lineupToParams(b));
}

/** Whether it is the race that the screen opens with, on whatever shared settings. */
export function isUsual(lineup: Lineup): boolean {
  return lineupToParams(lineup).runs === undefined;
}

/** That race, with this lineup's shared settings. */
export function usualFor(lineup: Lineup): Lineup {
  return readRuns(USUAL_RUNS, sharedBy(lineup));
}
