// What fixes every bit of a run, and how that is written in a link.
import { engineVersion, resolveSettings, type Settings, type SettingsInput, type Stretch } from '#engine';
import { problemError } from '../engine/problems.ts';
import type { SavedFile } from '../engine/saved-file.ts';
import type { Params } from './link.ts';

export interface Change {
  /** It holds once this many updates are done. */
  update: number;
  settings: SettingsInput;
}

export interface Plan {
  settings: Settings;
  changes: Change[];
  /** A model to begin with, or a run to resume. No link can carry it. */
  from?: SavedFile;
}

export function differences(before: Settings, after: Settings): Partial<Settings> {
  return Object.fromEntries(Object.entries(after).filter(([name, value]) => before[name as keyof Settings] !== value));
}

export function planOf(schedule: Stretch[]): Plan {
  const [{ settings }, ...later] = schedule as [Stretch, ...Stretch[]];
  const changes = later.map((stretch, index) => ({
    update: stretch.from,
    settings: differences(schedule[index]?.settings ?? settings, stretch.settings),
  }));
  return { settings, changes };
}

/** Every parameter that a plan can set; those at their defaults are undefined. */
export function planToParams({ settings, changes }: Plan): Record<string, string | undefined> {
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
