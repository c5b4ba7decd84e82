import type { JSX, RefObject } from 'preact';
import { useReport } from './context.ts';

interface FilePickerProps {
  /** Click it to have the browser ask for files. */
  input: RefObject<HTMLInputElement | null>;
  take: (files: File[]) => Promise<void>;
}

export function FilePicker({ input, take }: FilePickerProps): JSX.Element {
  const report = useReport();
  const onChange = ({ currentTarget: field }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(field.files ?? [])];
    // Or choosing the same file again would be no change.
    field.value = '';
    if (files.length > 0) take(files).catch(report);
  };
  return <input ref={input} type="file" multiple hidden onChange={onChange} />;
}

/**
 * Before iOS 18.4 a folder cannot be chosen, though the attribute for it is there. `Iterator` came in that same release,
 * so on a touch screen it stands in for a real test.
 */
export const canChooseFolder = (): boolean => navigator.maxTouchPoints === 0 || 'Iterator' in globalThis;
