// A run's schedule lists the settings that hold from each update on. Its first entry is for update 0.
import { allowInt16, type ScheduleEntry, type Settings, type SettingsInput } from '#engine';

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

/** A recipe chooses int16 only for speed. So unless the changes name a precision, it gives way to their method. */
export function withFittingPrecision(before: Settings, changes: SettingsInput): SettingsInput {
  const isInherited = before.precision === 'int16' && changes.precision === undefined;
  const { method = before.method, sampler = before.sampler } = changes;
  return isInherited && !allowInt16({ method, sampler }) ? { ...changes, precision: 'float32' } : changes;
}
