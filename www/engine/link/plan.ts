// What fixes every bit of a run, and how that is written in a link.
import {
  checkValue,
  engineVersion,
  presetLayers,
  resolveSettings,
  type Settings,
  type SettingsInput,
  type ScheduleEntry,
} from '#engine';
import type { Sources } from '../data-source.ts';
import { withLifetime } from '../lifetime.ts';
import { sleep } from '../pace.ts';
import { problemError } from '../problems.ts';
import type { SavedFile } from '../saved-file.ts';
import { differences, forkOf, settingsAfter, withFittingPrecision } from '../schedule.ts';
import { startTraining, type Training } from '../training.ts';
import type { Params } from './scope.ts';

export interface Change {
  /** It holds once this many updates are done. */
  update: number;
  settings: SettingsInput;
}

export interface Plan {
  settings: Settings;
  /** Unless given: those of the run file, or none. */
  changes?: Change[];
  /** The update to replay to, and the furthest that the run had reached. */
  at?: number;
  furthest?: number;
  /** In a stack: how each frozen layer was made, from the pixels upwards, unless one came from a file. */
  below?: Plan[];
  /** A model to begin with or a run to resume, the frozen layers' model file, and the user's own data. No link can carry these. */
  from?: SavedFile;
  on?: Uint8Array;
  sources?: Sources;
}

/** How far the replay of the frozen layers has got. Layers count from 1. */
export interface ReplayBelow {
  layer: number;
  share: number;
}

interface StartOptions {
  /** The data, if it has been read already. */
  sources?: Sources;
  onDeath?: (error: Error) => void;
  onReplay?: (reached: ReplayBelow) => void;
}

export const MAX_LAYERS = 3;
const LAYER_PREFIXES = ['layer1.', 'layer2.'];
const REPORT_MILLISECONDS = 200;
const UPDATES = { kind: 'whole', min: 0, max: 1e12 } as const;

/** All the layers of a stack learn from the same rows. */
export function dataChoiceOf({ data, binarize, digits, rows }: Settings): Partial<Settings> {
  return { data, binarize, digits, rows };
}

/** A worker that follows the plan. It begins at its file's update, unless the plan branches off before that. */
export async function startPlan(
  plan: Plan,
  lifetime: AbortSignal,
  { onDeath, onReplay, sources }: StartOptions = {},
): Promise<Training> {
  const { settings, from } = plan;
  let { changes } = plan;
  const on = from ? undefined : (plan.on ?? (await replayBelow(plan, lifetime, { onReplay, sources })));
  const training = await startTraining(settings, lifetime, { from, on, sources, keepsCopies: true, onDeath });
  const { ask } = training;
  if (from?.run && changes) {
    const wanted: ScheduleEntry[] = [{ from: 0, settings }];
    for (const change of changes) {
      wanted.push({
        from: change.update,
        settings: resolveSettings({ ...wanted.at(-1)?.settings, ...change.settings }),
      });
    }
    const fork = forkOf(await ask('schedule'), wanted);
    if (fork === undefined) return training;
    if (fork < (await ask('progress')).updates) await ask('approach', fork);
    await ask('changeAfter', fork, settingsAfter(wanted, fork));
    changes = changes.filter(({ update }) => update > fork);
  }
  for (const change of changes ?? []) await ask('changeAfter', change.update, change.settings);
  return training;
}

/** The model file of a plan's frozen layers. */
async function replayBelow(
  { settings, below = [] }: Plan,
  lifetime: AbortSignal,
  { onReplay, sources }: StartOptions,
): Promise<Uint8Array | undefined> {
  let on: Uint8Array | undefined;
  for (const [index, { at = 0, ...layer }] of below.entries()) {
    on = await withLifetime(async (replaying) => {
      const { service, ask } = await startPlan(
        { ...layer, settings: { ...layer.settings, ...dataChoiceOf(settings) }, on },
        replaying,
        { sources },
      );
      const trained = service.train('max', { updates: at }).then(() => true);
      while (!(await Promise.race([trained, sleep(REPORT_MILLISECONDS)]))) {
        onReplay?.({ layer: index + 1, share: (await service.progress()).updates / at });
      }
      return ask('model');
    }, lifetime);
  }
  return on;
}

export function planOf(schedule: ScheduleEntry[]): { settings: Settings; changes: Change[] } {
  const [{ settings }, ...later] = schedule as [ScheduleEntry, ...ScheduleEntry[]];
  const changes = later.map((entry, index) => ({
    update: entry.from,
    settings: differences(schedule[index]?.settings ?? settings, entry.settings),
  }));
  return { settings, changes };
}

/** Every parameter that a plan can set; those at their defaults are undefined. */
export function planToParams(plan: Plan): Record<string, string | undefined> {
  const usual = resolveSettings({});
  const ofLayers = LAYER_PREFIXES.flatMap((prefix, index) => {
    const { settings = usual, changes, at } = plan.below?.[index] ?? {};
    const params = {
      ...layerToParams({ settings: { ...settings, ...dataChoiceOf(usual) }, changes }),
      at: at?.toString(),
    };
    return Object.entries(params).map(([name, text]) => [prefix + name, text] as const);
  });
  const params = { ...Object.fromEntries(ofLayers), ...layerToParams(plan) };
  const isPlain = Object.values(params).every((text) => text === undefined);
  return { ...params, engine: isPlain ? undefined : String(engineVersion()), preset: undefined };
}

function layerToParams({ settings, changes = [] }: Plan): Record<string, string | undefined> {
  const unusual = differences(resolveSettings({}), settings);
  const pairs = (values: SettingsInput): string[] => Object.entries(values).map(([name, value]) => `${name}=${value}`);
  return {
    ...Object.fromEntries(Object.keys(settings).map((name) => [name, unusual[name as keyof Settings]?.toString()])),
    changes: changes.map((change) => `${change.update}:${pairs(change.settings).join(',')}`).join(';') || undefined,
  };
}

/** The parameters that describe runs: not the screen's own, and not those of a view, such as `view.chart`. */
export function runParams(params: Params, ofScreen: string[]): Params {
  const isOfRun = (name: string): boolean => name !== 'engine' && !name.startsWith('view.') && !ofScreen.includes(name);
  return Object.fromEntries(Object.entries(params).filter(([name]) => isOfRun(name)));
}

/** The run of a link to the Train screen. Without `at` it goes as far as its last change, and so has its last settings. */
export function replayFromParams(params: Params, onError: (error: unknown) => void): Plan {
  const { at, ...ofPlan } = runParams(params, ['pace', 'until']);
  const plan = planFromParams(ofPlan, onError);
  try {
    return { ...plan, at: Number(checkValue('at', at ?? String(plan.changes?.at(-1)?.update ?? 0), UPDATES)) };
  } catch (error) {
    onError(error);
    return plan;
  }
}

/** Keeps every good parameter, and hands each bad one's error to `onError`. */
export function planFromParams(params: Params, onError: (error: unknown) => void): Plan {
  const { preset, ...given } = params;
  const attempt = <T>(read: () => T, fallback: T): T => {
    try {
      return read();
    } catch (error) {
      onError(error);
      return fallback;
    }
  };
  const recipe = attempt(() => (preset === undefined ? [] : presetLayers(preset)), []);
  const readLayer = (start: Settings, { changes, ...pairs }: Params): Plan => {
    let settings = start;
    const fitted = (before: Settings, wanted: SettingsInput): SettingsInput =>
      'precision' in pairs ? wanted : withFittingPrecision(before, wanted);
    for (const [name, text] of Object.entries(pairs)) {
      settings = attempt(() => resolveSettings({ ...settings, ...fitted(settings, { [name]: text }) }), settings);
    }
    const read = attempt(() => (changes ? changes.split(';').map(readChange) : []), []);
    return { settings, changes: read.map((change) => ({ ...change, settings: fitted(settings, change.settings) })) };
  };
  const paramsAfter = (prefix: string): Params =>
    Object.fromEntries(
      Object.entries(given)
        .filter(([name]) => (LAYER_PREFIXES.find((each) => name.startsWith(each)) ?? '') === prefix)
        .map(([name, text]) => [name.slice(prefix.length), text]),
    );
  const top = readLayer(recipe.pop() ?? resolveSettings({}), paramsAfter(''));
  const below = LAYER_PREFIXES.flatMap((prefix, index): Plan[] => {
    const [{ at, ...own }, ofRecipe] = [paramsAfter(prefix), recipe[index]];
    if (!ofRecipe && at === undefined && Object.keys(own).length === 0) return [];
    const layer = readLayer(ofRecipe ? { ...ofRecipe, seed: top.settings.seed } : resolveSettings({}), own);
    const length = (): string => checkValue(`${prefix}at`, at ?? String(layer.settings.fadeTo), UPDATES);
    return [{ ...layer, at: Number(attempt(length, '0')) }];
  });
  return below.length > 0 ? { ...top, below } : top;
}

function readChange(text: string): Change {
  const [, update, pairs] = /^(\d{1,12}):(\w+=[^,=]+(?:,\w+=[^,=]+)*)$/.exec(text) ?? [];
  if (!update || !pairs) throw problemError({ code: 'bad-changes', value: text.slice(0, 40) });
  const settings = Object.fromEntries(pairs.split(',').map((pair) => pair.split('='))) as SettingsInput;
  resolveSettings(settings);
  return { update: Number(update), settings };
}
