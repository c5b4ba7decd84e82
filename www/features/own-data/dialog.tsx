// The dialog for own data. It stands outside any panel, so that hiding or styling one leaves it alone.
import './dialog.css';
import { signal } from '@preact/signals';
import { createPortal, type ComponentChild, type JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { forgetOwnData, keepOwnData, keptOwnData } from '../../engine/own-data.ts';
import { importText, understandingText } from './text.ts';
import { notify } from '../../state/notices.ts';
import { Choice } from '../../ui/fields.tsx';
import { IconButton } from '../../ui/icon.tsx';
import { Attempt } from './attempt.ts';
import { describe } from '../../engine/import/description.ts';
import { DrawPanel, editDrawing } from './draw-panel.tsx';
import { isDrawing } from '../../engine/import/drawing.ts';
import { FilesPanel } from './files-panel.tsx';
import type { OwnFile } from '../../engine/import/own-file.ts';
import type { OwnSet } from '../../engine/import/reader.ts';

/** Whatever the data is for. */
export interface DataTarget {
  current?: string;
  /** Rejects if the set cannot be used. */
  use(name: string): Promise<void>;
}

/** Each may hold hundreds of megabytes. */
const MOST_KEPT = 4;

const source = signal<'files' | 'draw'>('files');
const attempt = signal<Attempt>();
const dialog = document.body.appendChild(document.createElement('dialog'));
dialog.className = 'own-data';
dialog.dataset.part = 'own-data';
dialog.setAttribute('aria-labelledby', 'own-data-title');

function read(files: Promise<OwnFile[]> | undefined): void {
  attempt.value?.cancel();
  attempt.value = files && new Attempt(files);
}

export function openDialog(
  show: (contents: ComponentChild) => void,
  target: DataTarget,
  files?: Promise<OwnFile[]>,
): void {
  const drawing = !files && target.current && isDrawing(target.current) ? target.current : undefined;
  if (drawing) editDrawing(drawing);
  source.value = drawing ? 'draw' : 'files';
  read(files);
  dialog.onclose = () => {
    read(undefined);
    show(null);
  };
  show(createPortal(<Contents target={target} />, dialog));
}

function Contents({ target }: { target: DataTarget }): JSX.Element {
  useLayoutEffect(() => {
    dialog.showModal();
    return () => dialog.close();
  }, []);
  const use = async (name: string): Promise<void> => {
    await target.use(name);
    dialog.close();
  };
  const useSet = async (title: string, set: OwnSet): Promise<void> => {
    const name = keepOwnData(title, set);
    await use(name).catch((error: unknown) => {
      forgetOwnData(name);
      throw error;
    });
    keptOwnData().slice(0, -MOST_KEPT).forEach(forgetOwnData);
    reportLateDoubts(set);
  };
  return (
    <>
      <div class="own-data-title">
        <h2 id="own-data-title">{importText.title}</h2>
        <Choice
          look="tabs"
          label={importText.source}
          options={importText.sources}
          value={source.value}
          onChange={(chosen) => (source.value = chosen)}
        />
        <IconButton class="quiet" icon="close" label={importText.close} onClick={() => dialog.close()} />
      </div>
      {source.value === 'draw' ? (
        <DrawPanel use={use} />
      ) : (
        <FilesPanel attempt={attempt.value} read={read} use={useSet} />
      )}
    </>
  );
}

/** What only the second pass could find out, and the preview therefore did not say. */
function reportLateDoubts({ understanding, sources }: OwnSet): void {
  const late = { ...understanding, notes: understanding.notes.filter(({ code }) => code === 'too-many-classes') };
  const text = (): string => describe(late, understandingText, sources.heldOut !== undefined).doubts.join(' ');
  if (text()) notify({ tone: 'info', text });
}
