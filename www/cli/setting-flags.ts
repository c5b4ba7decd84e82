// Every setting of a run, as a flag.
import { describeRange, resolveSettings, settingSpecs, type SettingsInput } from '#engine';
import type { Flag } from './command.ts';

export const flagFor = (setting: string): string => setting.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

export const settingFor = (flag: string): string => flag.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());

export function settingFlags(): Record<string, Flag> {
  const defaults = resolveSettings({});
  return Object.fromEntries(
    settingSpecs().map(({ name, about, range }) => [
      flagFor(name),
      ['X', `${about} Takes ${describeRange(range)} (${defaults[name]}).`],
    ]),
  );
}

export function settingsIn(values: object): SettingsInput {
  return Object.fromEntries(
    settingSpecs().map(({ name }) => [name, (values as Record<string, string>)[flagFor(name)]]),
  );
}
