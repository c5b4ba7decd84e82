import './dialog.css';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { describe } from '../../engine/import/description.ts';
import { isDrawing } from '../../engine/import/drawing.ts';
import type { OwnSet } from '../../engine/import/reader.ts';
import type { Notices } from '../../state/notices.ts';
import type { DataRequest } from '../../state/opener.ts';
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

  const [{ model }, { builtIn, other } = {}] = [target, target.model];
  const close = (): void => dialog.current?.close();
  const use = (name: string): Promise<void> => target.use(name).then(close);
  const useSet = async (title: string, set: OwnSet): Promise<void> => {
    await page.shelf.tentatively(async () => use(await page.shelf.addSet(target.title ?? title, set)));
    reportLateDoubts(set, page.notices);
  };
  return (
    <dialog
      ref={dialog}
      class="own-data"
      data-part="own-data"
      aria-labelledby="own-data-title"
      onClose={() => (page.opener.dataRequest.value = undefined)}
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
      {model && (
        <div class="own-data-model row">
          <p>{importText.forModel(model.name)}</p>
          {builtIn && (
            <button onClick={() => void use(builtIn).catch(page.notices.report)}>
              {importText.useInstead(dataTitle(builtIn))}
            </button>
          )}
          {other && (
            <button onClick={() => (page.opener.dataRequest.value = { target: other, files: given })}>
              {importText.otherData}
            </button>
          )}
        </div>
      )}
      {source === 'draw' ? (
        <DrawPanel sketchbook={sketchbook} use={use} />
      ) : (
        <FilesPanel attempt={attempt} read={read} use={useSet} />
      )}
    </dialog>
  );
}

/** What only the second pass could find out, and the preview therefore did not say. */
function reportLateDoubts({ understanding }: OwnSet, notices: Notices): void {
  const notes = understanding.notes.filter(({ code }) => code === 'too-many-classes' || code === 'not-held-out');
  const text = (): string => describe({ ...understanding, notes }, understandingText).doubts.join(' ');
  if (text()) notices.show({ code: 'text', text });
}
