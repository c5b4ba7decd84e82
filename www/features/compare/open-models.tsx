import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { fromBlob } from '../../engine/import/own-file.ts';
import { usePage, useWorkspace } from '../../ui/context.ts';
import { FilePicker, PickButtons } from '../../ui/file-picker.tsx';
import { Icon } from '../../ui/icon.tsx';
import { Popover } from '../../ui/popover.tsx';
import { compareText } from './text.ts';

export function OpenModels(): JSX.Element {
  const [{ opener }, workspace, text] = [usePage(), useWorkspace(), compareText.open];
  // Outside the sheet, which is gone by the time that the files have been chosen.
  const picker = useRef<HTMLInputElement>(null);
  const open = (files: File[]): Promise<void> =>
    opener.compare(
      files.map((file) => fromBlob(file)),
      workspace,
    );
  const button = (
    <>
      <Icon name="open" /> {text.title}
    </>
  );
  return (
    <>
      <Popover part="open-models" label={text.title} button={button}>
        <div class="stack open-models">
          <PickButtons input={picker} files={text.files} folder={text.folder} />
          <p class="note">{text.about}</p>
        </div>
      </Popover>
      <FilePicker input={picker} take={open} />
    </>
  );
}
