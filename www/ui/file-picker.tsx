import type { JSX, RefObject } from 'preact';
import { useReport } from './context.ts';
import { closeSheetOf } from './popover.tsx';

interface FilePickerProps {
  /** Click it to have the browser ask for files. */
  input: RefObject<HTMLInputElement | null>;
  take: (files: File[]) => Promise<void> | void;
}

export function FilePicker({ input, take }: FilePickerProps): JSX.Element {
  const report = useReport();
  const onChange = ({ currentTarget: field }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(field.files ?? [])];
    // Or choosing the same file again would be no change.
    field.value = '';
    if (files.length > 0) take(files)?.catch(report);
  };
  return <input ref={input} type="file" multiple hidden onChange={onChange} />;
}

interface PickButtonsProps {
  /** That of a `FilePicker`, which may stand elsewhere. */
  input: FilePickerProps['input'];
  files: string;
  folder: string;
  isPrimary?: boolean;
}

/** One button that asks for files, and one for a folder. They close the sheet that they are in. */
export function PickButtons({ input, files, folder, isPrimary }: PickButtonsProps): JSX.Element {
  const ask = (forFolder: boolean) => (event: MouseEvent) => {
    closeSheetOf(event.currentTarget);
    input.current?.toggleAttribute('webkitdirectory', forFolder);
    input.current?.click();
  };
  return (
    <div class="row">
      <button class={isPrimary ? 'primary' : undefined} onClick={ask(false)}>
        {files}
      </button>
      {canChooseFolder() && <button onClick={ask(true)}>{folder}</button>}
    </div>
  );
}

/**
 * Before iOS 18.4 a folder cannot be chosen, though the attribute for it is there. `Iterator` came in that same release,
 * so on a touch screen it stands in for a real test.
 */
const canChooseFolder = (): boolean => navigator.maxTouchPoints === 0 || 'Iterator' in globalThis;
