// What fixes every bit of a run, and how that is written in a link.
import { engineVersion, resolveSettings, type Settings, type SettingsInput, type ScheduleEntry } from '#engine';
import type { Sources } from '../../engine/data-source.ts';
import { problemError } from '../../engine/problems.ts';
import type { SavedFile } from '../../engine/saved-file.ts';
import { differences, forkOf, settingsAfter } from '../../engine/schedule.ts';
import { startTraining, type Training } from '../../engine/training.ts';
import type { Params } from '../link/link.ts';
import type { Schema, Specs } from '../link/params.ts';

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
  /** A model to begin with, or a run to resume, and the user's own data. No link can carry these. */
  from?: SavedFile;
  sources?: Sources;
}

/** A worker that follows the plan. It begins at its file's update, unless the plan branches off before that. */
export async function startPlan(
  { settings, changes, from }: Plan,
  lifetime: AbortSignal,
  onDeath?: (error: Error) => void,
): Promise<Training> {
  const training = await startTraining(settings, lifetime, { from, keepsCopies: true, onDeath });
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

export function planOf(schedule: ScheduleEntry[]): { settings: Settings; changes: Change[] } {
  const [{ settings }, ...later] = schedule as [ScheduleEntry, ...ScheduleEntry[]];
  const changes = later.map((entry, index) => ({
    update: entry.from,
    settings: differences(schedule[index]?.settings ?? settings, entry.settings),
  }));
  return { settings, changes };
}

/** Every parameter that a plan can set; those at their defaults are undefined. */
export function planToParams({ settings, changes = [] }: Plan): Record<string, string | undefined> {
  const unusual = differences(resolveSettings({}), settings);
  const pairs = (values: SettingsInput): string[] => Object.entries(values).map(([name, value]) => `${name}=${value}`);
  const isPlain = Object.keys(unusual).length === 0 && changes.length === 0;
  return {
    ...Object.fromEntries(Object.keys(settings).map((name) => [name, unusual[name as keyof Settings]?.toString()])),
    changes: changes.map((change) => `${change.update}:${pairs(change.settings).join(',')}`).join(';') || undefined,
    engine: isPlain ? undefined : String(engineVersion()),
    preset: undefined,
  };
}

/** The parameters that describe runs: not the screen's own, and not those of a view, such as `view.chart`. */
export function runParams(params: Params, screen: Schema<Specs>): Params {
  const isOfRun = (name: string): boolean =>
    name !== 'engine' && !name.startsWith('view.') && !Object.hasOwn(screen.params, name);
  return Object.fromEntries(Object.entries(params).filter(([name]) => isOfRun(name)));
}

/** Keeps every good parameter, and hands each bad one's error to `onError`. */
export function planFromParams(params: Params, onError: (error: unknown) => void): Plan {
  const { preset, changes, ...given } = params;
  const attempt = <T>(read: () => T, fallback: T): T => {
    try {
      return read();
    } catch (error) {
      onError(error);
      return fallback;
    }
  };
  let settings = attempt(() => resolveSettings({}, preset), resolveSettings({}));
  for (const [name, text] of Object.entries(given)) {
    settings = attempt(() => resolveSettings({ ...settings, [name]: text }), settings);
  }
  return { settings, changes: attempt(() => (changes ? changes.split(';').map(readChange) : []), []) };
}

function readChange(text: string): Change {
  const [, update, pairs] = /^(\d{1,12}):(\w+=[^,=]+(?:,\w+=[^,=]+)*)$/.exec(text) ?? [];
  if (!update || !pairs) throw problemError({ code: 'bad-changes', value: text.slice(0, 40) });
  const settings = Object.fromEntries(pairs.split(',').map((pair) => pair.split('='))) as SettingsInput;
  resolveSettings(settings);
  return { update: Number(update), settings };
}
