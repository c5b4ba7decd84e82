import './more-settings.css';
import type { JSX } from 'preact';
import type { Settings } from '#engine';
import { Icon } from '../icon.tsx';
import { Popover } from '../popover.tsx';
import { settingsText } from '../text/settings.ts';
import { DigitPicker } from './digit-picker.tsx';
import { SettingField, type SettingsEditor } from './setting-field.tsx';

export const GROUPS: Record<keyof typeof settingsText.groups, (keyof Settings)[]> = {
  data: ['rows', 'binarize', 'labelUnits'],
  sampling: ['chains', 'sampler', 'temperatures', 'burnIn', 'layout', 'precision'],
  update: ['momentum', 'weightDecay', 'centring', 'rateDecay', 'fadeFrom', 'fadeTo', 'recognition'],
  start: ['initialSpread', 'initialBias'],
};

type MoreSettingsProps = SettingsEditor & { hasLabels: boolean; note?: string };

/** The settings that are seldom changed, folded away. */
export function MoreSettings({ hasLabels, note, ...editor }: MoreSettingsProps): JSX.Element {
  return (
    <Popover part="more-settings" label={settingsText.more} button={<Icon name="sliders" />}>
      <div class="more-settings stack">
        {Object.entries(GROUPS).map(([group, names]) => (
          <fieldset>
            <legend>{settingsText.groups[group as keyof typeof GROUPS]}</legend>
            {group === 'data' && hasLabels && <DigitPicker {...editor} />}
            {names.map((name) => (
              <SettingField name={name} {...editor} />
            ))}
          </fieldset>
        ))}
        {note && <p class="note">{note}</p>}
      </div>
    </Popover>
  );
}
