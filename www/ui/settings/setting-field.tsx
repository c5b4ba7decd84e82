import type { JSX } from 'preact';
import { freshSeed, settingSpecs, type Settings, type SettingsInput } from '#engine';
import { settingsText } from '../text/settings.ts';
import { report } from '../../state/notices.ts';
import { Select, Switch, TextField } from '../fields.tsx';
import { IconButton } from '../icon.tsx';

export interface SettingsEditor {
  settings: Settings;
  /** Rejects a bad value, with a message that names its range. */
  apply: (changes: SettingsInput) => Promise<void>;
}

const RANGES = new Map(settingSpecs().map(({ name, range }) => [name, range]));

/** The control that suits a setting's range. Its `data-part` is the setting's name. */
export function SettingField({ name, settings, apply }: SettingsEditor & { name: keyof Settings }): JSX.Element {
  const range = RANGES.get(name);
  const common = { part: name, label: settingsText.names[name] };
  const choose = (value: string | boolean | number): Promise<void> => apply({ [name]: value }).catch(report);
  const words: Record<string, string | undefined> = settingsText.options;
  const value = String(settings[name]);

  if (range?.kind === 'switch') return <Switch {...common} value={value === 'true'} onChange={choose} />;
  if (range?.kind === 'choice') {
    const options = range.options.map((option) => [option, words[option] ?? option] as const);
    return <Select {...common} options={options} value={value} onChange={choose} />;
  }
  return (
    <TextField
      {...common}
      value={value}
      keyboard={range?.kind === 'whole' ? 'numeric' : range?.kind === 'number' ? 'decimal' : undefined}
      onChange={(text) => apply({ [name]: text })}
    >
      {name === 'seed' && (
        <IconButton class="quiet" icon="dice" label={settingsText.newSeed} onClick={() => void choose(freshSeed())} />
      )}
    </TextField>
  );
}
