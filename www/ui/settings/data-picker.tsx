import './data-picker.css';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { magnetOf } from '../../engine/magnets.ts';
import { chooseData } from '../../state/choose-data.ts';
import { IconButton } from '../button.tsx';
import { usePage } from '../context.ts';
import { Select } from '../fields.tsx';
import { dataSetText, dataTitle } from '../text/data-sets.ts';
import { settingsText } from '../text/settings.ts';
import { MagnetPicker } from './magnet-picker.tsx';
import type { SettingsEditor } from './setting-field.tsx';

const FIRST_MAGNET = 'ising-12-2.27';

/** Has data that is dropped on the page go to `apply`. */
export function useDropTarget(apply: SettingsEditor['apply']): void {
  const page = usePage();
  useLayoutEffect(() => {
    const target = (page.opener.dropTarget = { use: (data: string) => chooseData(data, apply, page.notices) });
    return () => {
      if (page.opener.dropTarget === target) page.opener.dropTarget = undefined;
    };
  }, [apply]);
}

export function DataPicker({ settings, apply }: SettingsEditor): JSX.Element {
  const { opener, shelf, notices } = usePage();
  const use = (data: string): Promise<void> => chooseData(data, apply, notices);
  const open = (): void => opener.askForData({ use, current: settings.data });
  const magnet = magnetOf(settings.data);
  const names = new Set([
    ...Object.keys(dataSetText.names),
    magnet ? settings.data : FIRST_MAGNET,
    ...shelf.setNames,
    settings.data,
  ]);
  return (
    <div class="data-picker" data-part="data">
      <Select
        label={settingsText.names.data}
        options={[...names].map((name) => [name, magnetOf(name) ? dataSetText.magnet.name : dataTitle(name)] as const)}
        value={settings.data}
        onChange={(data) => use(data).catch(notices.report)}
      />
      {magnet && <MagnetPicker magnet={magnet} use={(data) => use(data).catch(notices.report)} />}
      <IconButton part="open-data" icon="open" label={dataSetText.open} onClick={open} />
    </div>
  );
}
