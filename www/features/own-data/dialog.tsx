import './dialog.css';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { describe } from '../../engine/import/description.ts';
import { isDrawing } from '../../engine/import/drawing.ts';
import type { OwnSet } from '../../engine/import/reader.ts';
import { forgetOwnData, keepOwnData, keptOwnData } from '../../engine/own-data.ts';
import type { Notices } from '../../state/notices.ts';
import type { DataRequest, ModelInWant } from '../../state/page.ts';
import { IconButton } from '../../ui/button.tsx';
import { usePage } from '../../ui/context.ts';
import { Choice } from '../../ui/fields.tsx';
import { dataTitle } from '../../ui/text/data-sets.ts';
import { useLifetime } from '../../ui/use-query.ts';
import { Attempt } from './attempt.ts';
import { DrawPanel } from './draw-panel.tsx';
import { FilesPanel } from './files-panel.tsx';
import { Sketchbook } from './sketchbook.ts';
import { importText, understandingText } from './text.ts';

/** Each may hold hundreds of megabytes, so older sets go unless a run is using them. */
const MAX_KEPT = 4;

export function Dialog({ target, files }: DataRequest): JSX.Element {
  const page = usePage();
  const sketchbook = page.workspace.get(Sketchbook);
  const dialog = useRef<HTMLDialogElement>(null);
  const drawing = !files && target.current && isDrawing(target.current) ? target.current : undefined;
  const [source, setSource] = useState<'files' | 'draw'>(drawing ? 'draw' : 'files');
  const [given, read] = useState(files);
  const lifetime = useLifetime(given);
  const attempt = useMemo(() => given && new Attempt(given, lifetime, target.conversion), [lifetime]);
  useLayoutEffect(() => {
    if (drawing) sketchbook.edit(drawing);
    dialog.current?.showModal();
  }, []);

  const close = (): void => dialog.current?.close();
  const use = (name: string): Promise<void> => target.use(name).then(close);
  const useSet = async (title: string, set: OwnSet): Promise<void> => {
    const name = keepOwnData(title, set);
    await use(name).catch((error: unknown) => {
      forgetOwnData(name);
      throw error;
    });
    const inUse = [...page.runs].map(({ dataName }) => dataName);
    for (const old of keptOwnData().slice(0, -MAX_KEPT)) if (!inUse.includes(old)) forgetOwnData(old);
    reportLateDoubts(set, page.notices);
  };
  return (
    <dialog
      ref={dialog}
      class="own-data"
      data-part="own-data"
      aria-labelledby="own-data-title"
      onClose={() => (page.dataRequest.value = undefined)}
    >
      <div class="own-data-title">
        <h2 id="own-data-title">{importText.title}</h2>
        <Choice
          look="tabs"
          label={importText.source}
          options={importText.sources}
          value={source}
          onChange={setSource}
        />
        <IconButton class="quiet" icon="close" label={importText.close} onClick={close} />
      </div>
      {target.model && <ForModel model={target.model} use={use} />}
      {source === 'draw' ? (
        <DrawPanel sketchbook={sketchbook} use={use} />
      ) : (
        <FilesPanel attempt={attempt} read={read} use={useSet} />
      )}
    </dialog>
  );
}

function ForModel({ model, use }: { model: ModelInWant; use: (name: string) => Promise<void> }): JSX.Element {
  const { notices } = usePage();
  const { name, builtIn } = model;
  return (
    <div class="own-data-model row">
      <p>{importText.forModel(name)}</p>
      {builtIn && (
        <button onClick={() => void use(builtIn).catch(notices.report)}>
          {importText.useInstead(dataTitle(builtIn))}
        </button>
      )}
    </div>
  );
}

/** What only the second pass could find out, and the preview therefore did not say. */
function reportLateDoubts({ understanding }: OwnSet, notices: Notices): void {
  const notes = understanding.notes.filter(({ code }) => code === 'too-many-classes' || code === 'not-held-out');
  const text = (): string => describe({ ...understanding, notes }, understandingText).doubts.join(' ');
  if (text()) notices.show({ code: 'text', text });
}
