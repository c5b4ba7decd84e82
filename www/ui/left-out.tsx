import type { JSX } from 'preact';
import { titleOf } from '../engine/link/attachment-names.ts';
import { useSurroundings } from './context.ts';
import { Icon } from './icon.tsx';
import { attachmentsText as text } from './text/attachments.ts';

/** What a link to this screen leaves out. A model is offered as a file, since the page may have made it itself. */
export function LeftOutOfLink(): JSX.Element | null {
  const { page, shell } = useSurroundings();
  const names = page.leftOutOfLink;
  if (names.length === 0) return null;
  const save = (name: string): JSX.Element | undefined => {
    const bytes = page.shelf.find(name)?.model?.bytes;
    const file = titleOf(name).replace(/(\.\w+)?$/, '.safetensors');
    return (
      bytes && (
        <button onClick={() => shell.download([file, bytes])}>
          <Icon name="download" /> {file}
        </button>
      )
    );
  };
  return (
    <>
      <p class="note caveat">
        <Icon name="warning" /> {text.leftOut(names.map(titleOf))}
      </p>
      {names.map(save)}
    </>
  );
}
