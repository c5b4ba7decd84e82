// The ways into the dialog, which is itself loaded only when first needed.
import '../../ui/settings/data-picker.css';
import { signal } from '@preact/signals';
import type { ComponentChild } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { goTo } from '../../state/link.ts';
import { report } from '../../state/notices.ts';
import type { DataTarget } from './dialog.tsx';
import { watchForDrops } from '../../app/dropping.ts';
import type { OwnFile } from '../../engine/import/own-file.ts';

/** The data pickers on screen. The first takes drops, and holds the dialog in the page's tree. */
const pickers = signal<{ current: DataTarget }[]>([]);
const dialogContents = signal<ComponentChild>();

export function openOwnData(target: DataTarget, files?: Promise<OwnFile[]>): void {
  const show = (contents: ComponentChild): void => void (dialogContents.value = contents);
  import('./dialog.tsx').then(({ openDialog }) => openDialog(show, target, files)).catch(report);
}

/** Makes a picker a target for drops. It must render what this returns. */
export function useOwnData(target: DataTarget): ComponentChild {
  const picker = useRef(target);
  picker.current = target;
  useEffect(() => {
    pickers.value = [...pickers.peek(), picker];
    return () => void (pickers.value = pickers.peek().filter((other) => other !== picker));
  }, []);
  return pickers.value[0] === picker && dialogContents.value;
}

watchForDrops((files) => {
  if (pickers.value.length === 0) goTo('train');
  openOwnData({ use: async (name) => pickers.value[0]?.current.use(name) }, files);
});
