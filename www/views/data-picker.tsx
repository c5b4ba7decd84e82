import type { JSX } from 'preact';
import { dataSetText } from '../locales/data-sets.ts';
import { settingsText } from '../locales/settings.ts';
import { report } from '../state/notices.ts';
import { Select } from './fields.tsx';
import type { SettingsEditor } from './settings/setting-field.tsx';

export function DataPicker({ settings, apply }: SettingsEditor): JSX.Element {
  return (
    <Select
      part="data"
      label={settingsText.names.data}
      options={{ ...dataSetText.names, [settings.data]: dataSetText.names[settings.data] ?? settings.data }}
      value={settings.data}
      // Another set has other labels, or none.
      onChange={(data) => apply({ data, digits: 'all' }).catch(report)}
    />
  );
}
