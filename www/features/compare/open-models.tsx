import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { fromBlob } from '../../engine/import/own-file.ts';
import { usePage, useWorkspace } from '../../ui/context.ts';
import { canChooseFolder } from '../../ui/file-picker.tsx';
import { Icon } from '../../ui/icon.tsx';
import { closeSheetOf, Popover } from '../../ui/popover.tsx';
import { compareText } from './text.ts';

export function OpenModels(): JSX.Element {
  const [{ opener, notices }, workspace, text] = [usePage(), useWorkspace(), compareText.open];
  // Outside the sheet, which is gone by the time that the files have been chosen.
  const picker = useRef<HTMLInputElement>(null);
  const choose = (isFolder: boolean) => (event: MouseEvent) => {
    closeSheetOf(event.currentTarget);
    picker.current?.toggleAttribute('webkitdirectory', isFolder);
    picker.current?.click();
  };
  const open = (input: HTMLInputElement): void => {
    const files = [...(input.files ?? [])].map((file) => fromBlob(file));
    // Or choosing the same files again would be no change.
    input.value = '';
    if (files.length > 0) opener.compare(files, workspace).catch(notices.report);
  };
  const button = (
    <>
      <Icon name="open" /> {text.title}
    </>
  );
  return (
    <>
      <Popover part="open-models" label={text.title} button={button}>
        <div class="stack open-models">
          <div class="row">
            <button onClick={choose(false)}>{text.files}</button>
            {canChooseFolder() && <button onClick={choose(true)}>{text.folder}</button>}
          </div>
          <p class="note">{text.about}</p>
        </div>
      </Popover>
      <input ref={picker} type="file" multiple hidden onChange={(event) => open(event.currentTarget)} />
    </>
  );
}
