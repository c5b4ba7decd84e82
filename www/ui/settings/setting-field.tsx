import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { freshSeed, settingRange, type Settings, type SettingsInput } from '#engine';
import { IconButton } from '../button.tsx';
import { useReport } from '../context.ts';
import { Select, Switch, TextField } from '../fields.tsx';
import { settingsText } from '../text/settings.ts';

export interface SettingsEditor {
  settings: Settings;
  /** Rejects a bad value, with a message that names its range. */
  apply: (changes: SettingsInput) => Promise<void>;
}

/** The control that suits a setting's range. Its `data-part` is the setting's name. */
export function SettingField({ name, settings, apply }: SettingsEditor & { name: keyof Settings }): JSX.Element {
  const report = useReport();
  const range = useMemo(() => settingRange(name), [name]);
  const common = { part: name, label: settingsText.names[name] };
  const choose = (value: string | boolean | number): Promise<void> => apply({ [name]: value }).catch(report);
  const words: Record<string, string | undefined> = settingsText.options;
  const value = String(settings[name]);

  if (range.kind === 'switch') return <Switch {...common} value={value === 'true'} onChange={choose} />;
  if (range.kind === 'choice') {
    const options = range.options.map((option) => [option, words[option] ?? option] as const);
    return <Select {...common} options={options} value={value} onChange={choose} />;
  }
  return (
    <TextField {...common} value={value} range={range} onChange={(text) => apply({ [name]: text })}>
      {name === 'seed' && (
        <IconButton class="quiet" icon="dice" label={settingsText.newSeed} onClick={() => void choose(freshSeed())} />
      )}
    </TextField>
  );
}
