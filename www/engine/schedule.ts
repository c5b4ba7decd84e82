// A run's schedule lists the settings that hold from each update on. Its first entry is for update 0.
import { allowInt16, resolveSettings, type ScheduleEntry, type Settings, type SettingsInput } from '#engine';

export function settingsAfter(schedule: ScheduleEntry[], updates: number): Settings {
  return (schedule.findLast(({ from }) => from <= updates) as ScheduleEntry).settings;
}

export function differences(before: Settings, after: Settings): Partial<Settings> {
  return Object.fromEntries(Object.entries(after).filter(([name, value]) => before[name as keyof Settings] !== value));
}

export function areSame(a: Settings, b: Settings): boolean {
  return Object.keys(differences(a, b)).length === 0;
}

/** The first update after which two schedules differ, if they ever do. */
export function forkOf(a: ScheduleEntry[], b: ScheduleEntry[]): number | undefined {
  const starts = [...a, ...b].map(({ from }) => from).sort((first, second) => first - second);
  return starts.find((update) => !areSame(settingsAfter(a, update), settingsAfter(b, update)));
}

/** How to go on once the rate has faded to zero. The full rate would undo what the fading gained. */
export function afterFading({ rate }: Settings): Pick<Settings, 'fadeTo' | 'rate'> {
  return { fadeTo: 0, rate: Number((rate / 10).toPrecision(2)) };
}

export function definedIn(input: SettingsInput): SettingsInput {
  return Object.fromEntries(Object.entries(input).filter(([, value]) => value !== undefined));
}

/**
 * The one way to change settings. It throws on a bad value. What the changes do not name gives way to them: int16, which
 * is there only for speed, to a method that needs float32, and `recognition` to the end of the label units.
 */
export function withChanges(before: Settings, changes: SettingsInput): Settings {
  const named = definedIn(changes);
  const after = resolveSettings({ ...before, ...named });
  if (!('precision' in named) && !allowInt16(after)) after.precision = 'float32';
  if (!('recognition' in named) && before.labelUnits && !after.labelUnits) after.recognition = 0;
  return after;
}
