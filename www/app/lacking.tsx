import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { isOwnData, titleOf } from '../engine/link/attachment-names.ts';
import { useSurroundings } from '../ui/context.ts';
import { FilePicker } from '../ui/file-picker.tsx';
import { attachmentsText as text } from '../ui/text/attachments.ts';

/** Takes the place of a screen whose setup names attachments that this browser lacks. */
export function Lacking({ screen, names }: { screen: string; names: string[] }): JSX.Element {
  const { page, workspace, shell } = useSurroundings();
  const picker = useRef<HTMLInputElement>(null);
  const canLeave = !workspace.isLesson && !page.focus.only.value;
  return (
    <div class="start-up lacking" role="status" data-testid="lacking">
      <h2>{text.lacking}</h2>
      <ul>
        {names.map((name) => (
          <li>
            {isOwnData(name) ? text.data : text.model} <b>{titleOf(name)}</b>
          </li>
        ))}
      </ul>
      <p>{text.howToGive}</p>
      <div class="row">
        <button class="primary" onClick={() => picker.current?.click()}>
          {text.choose}
        </button>
        {canLeave && (
          <button onClick={() => workspace.link.open(screen === 'compare' ? screen : 'train', {})}>{text.leave}</button>
        )}
      </div>
      <FilePicker input={picker} take={shell.takeFiles} />
    </div>
  );
}
