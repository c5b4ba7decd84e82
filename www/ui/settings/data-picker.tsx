import type { JSX } from 'preact';
import { isOwnData, keptOwnData, titleOf } from '../../engine/own-data.ts';
import { drawingSize } from '../../engine/import/drawing.ts';
import { openOwnData, useOwnData } from '../../features/own-data/opening.ts';
import { dataSetText } from '../text/data-sets.ts';
import { importText } from '../../features/own-data/text.ts';
import { settingsText } from '../text/settings.ts';
import { report } from '../../state/notices.ts';
import { Select } from '../fields.tsx';
import { IconButton } from '../icon.tsx';
import type { SettingsEditor } from './setting-field.tsx';

/** What the page calls the set of that name. */
export function dataTitle(name: string): string {
  const drawn = drawingSize(name);
  if (drawn) return importText.drawn(drawn.count, drawn.width, drawn.height);
  return isOwnData(name) ? titleOf(name) : (dataSetText.names[name] ?? name);
}

export function DataPicker({ settings, apply }: SettingsEditor): JSX.Element {
  // Another set has other labels, or none.
  const use = (data: string): Promise<void> => apply({ data, digits: 'all' });
  const target = { use, current: settings.data };
  const dialog = useOwnData(target);
  const names = new Set([...Object.keys(dataSetText.names), ...keptOwnData(), settings.data]);
  return (
    <div class="data-picker" data-part="data">
      <Select
        label={settingsText.names.data}
        options={[...names].map((name) => [name, dataTitle(name)] as const)}
        value={settings.data}
        onChange={(data) => use(data).catch(report)}
      />
      <IconButton data-part="open-data" icon="open" label={importText.open} onClick={() => openOwnData(target)} />
      {dialog}
    </div>
  );
}
