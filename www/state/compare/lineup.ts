// Which runs are compared, and how that is written in a link.
import { resolveSettings, type Settings, type SettingsInput } from '#engine';
import { problemError } from '../../engine/problems.ts';
import { areSame, withChanges } from '../../engine/schedule.ts';
import { escaped, unescaped } from '../../engine/link/attachment-names.ts';
import type { Params } from '../../engine/link/scope.ts';
import { planFromParams, planToParams } from '../../engine/link/plan-params.ts';

export type Lineup = readonly Settings[];

export const MIN_RUNS = 2;
export const MAX_RUNS = 4;

/** What a link without `runs` compares. */
const USUAL_RUNS = 'method=cd;method=pcd';
/** One click each. */
export const MATCHES = {
  'cd-pcd': 'method=cd,k=1;method=cd,k=10;method=pcd,k=1',
  tempering: 'method=cd,k=1;method=pcd,k=1;method=pt,k=1',
  rates: 'rate=0.01;rate=0.1;rate=1',
};

/** The settings that are not the same in every run. */
export function varying(lineup: Lineup): (keyof Settings)[] {
  const first = lineup[0] as Settings;
  const names = Object.keys(first) as (keyof Settings)[];
  return names.filter((name) => lineup.some((settings) => settings[name] !== first[name]));
}

/** What every run has in common. The rest is at its default. */
export function sharedBy(lineup: Lineup): Settings {
  const unset = Object.fromEntries(varying(lineup).map((name) => [name, undefined]));
  return resolveSettings({ ...lineup[0], ...unset });
}

export function readRuns(text: string, shared: Settings): Lineup {
  const refusal = problemError({ code: 'bad-runs', value: text.slice(0, 60) });
  const entries = text.split(';');
  if (entries.length < MIN_RUNS || entries.length > MAX_RUNS) throw refusal;
  return entries.map((entry) => {
    if (!/^(\w+=[^,=]+(,\w+=[^,=]+)*)?$/.test(entry)) throw refusal;
    const pairs = entry ? entry.split(',').map((pair) => pair.split('=').map(unescaped)) : [];
    const own = Object.fromEntries(pairs) as SettingsInput;
    if ('seed' in own) throw problemError({ code: 'seed-in-runs' });
    return withChanges(shared, own);
  });
}

/** Keeps every good parameter, and hands each bad one's error to `onError`. */
export function lineupFromParams({ runs = USUAL_RUNS, ...params }: Params, onError: (error: unknown) => void): Lineup {
  const { settings } = planFromParams(params, onError);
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
  const own = (settings: Settings): string => names.map((name) => `${name}=${escaped(settings[name])}`).join(',');
  const runs = lineup.map(own).join(';');
  return { ...planToParams({ settings: sharedBy(lineup) }), runs: runs === USUAL_RUNS ? undefined : runs };
}

export function isSameLineup(a: Lineup, b: Lineup): boolean {
  return a.length === b.length && a.every((settings, index) => areSame(settings, b[index] as Settings));
}
