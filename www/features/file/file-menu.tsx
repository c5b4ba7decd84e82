import '../../app/dropping-files.ts';
import './keep.css';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { keepText } from './text.ts';
import { route, scopeOf } from '../../state/link.ts';
import { report } from '../../state/notices.ts';
import { formatCount } from '../../ui/format.ts';
import { Icon, IconButton, type IconName } from '../../ui/icon.tsx';
import { Popover } from '../../ui/popover.tsx';
import { lastKept, resume, storageTrouble, visitId } from '../../state/autosave.ts';
import { isOfflineFile, OFFLINE_FILE } from '../../app/offline-file.ts';
import { openFile, takeFiles } from '../../state/open.ts';
import { saveCurves, saveModel, saveRun } from './save.ts';
import { sessionRun } from '../../state/session-run.ts';
import { forget, listKept, type Label } from '../../app/storage.ts';

export function FileMenu(): JSX.Element {
  // Outside the sheet, which is gone by the time that a file has been chosen.
  const picker = useRef<HTMLInputElement>(null);
  const open = async (input: HTMLInputElement): Promise<void> => {
    const files = [...(input.files ?? [])];
    // Or choosing the same file again would be no change.
    input.value = '';
    if (files[0] && !(await takeFiles(files))) await openFile(files[0]);
  };
  return (
    <>
      <Popover
        part="file"
        label={keepText.file}
        button={
          <>
            <Icon name="open" /> <span class="wide-only">{keepText.file}</span>
          </>
        }
      >
        <FileSheet pick={() => picker.current?.click()} />
      </Popover>
      <input ref={picker} type="file" hidden onChange={(event) => void open(event.currentTarget).catch(report)} />
    </>
  );
}

function FileSheet({ pick }: { pick: () => void }): JSX.Element {
  const run = sessionRun.value;
  const trouble = storageTrouble.value;
  const { items } = keepText;
  return (
    <div class="file-sheet">
      <Item icon="open" words={items.open} act={pick} />
      {run && (
        <section>
          {scopeOf(route.value.screen) !== 'train' && <h2 class="note">{keepText.trainRun}</h2>}
          <Item icon="download" words={items.run} act={() => saveRun(run)} />
          <Item icon="download" words={items.model} act={() => saveModel(run)} />
          <Item icon="download" words={items.curves} act={() => saveCurves(run)} />
        </section>
      )}
      {!isOfflineFile && (
        <section>
          <a class="menu-item" href={OFFLINE_FILE} download={OFFLINE_FILE}>
            <ItemFace icon="download" words={items.offline} />
          </a>
        </section>
      )}
      <KeptRuns />
      {(trouble ?? lastKept.value) && (
        <section>
          <p class="note">
            {trouble ? keepText.storage[trouble] : keepText.keptAt(formatCount(lastKept.value?.updates ?? 0))}
          </p>
        </section>
      )}
    </div>
  );
}

function KeptRuns(): JSX.Element | null {
  const [labels, setLabels] = useState<Label[]>([]);
  const list = async (): Promise<void> => setLabels((await listKept()).filter(({ id }) => id !== visitId));
  // Blocked storage holds nothing to list.
  useEffect(() => void list().catch(() => undefined), []);
  if (labels.length === 0) return null;
  return (
    <section>
      <h2 class="note">{keepText.kept}</h2>
      {labels.map((label) => (
        <div key={label.id} class="kept-run">
          <Item
            icon="reset"
            words={[keepText.describe(label), keepText.when(label.savedAt)]}
            act={() => resume(label)}
          />
          <IconButton
            class="quiet"
            icon="close"
            label={keepText.forget(keepText.describe(label))}
            onClick={() => void forget(label.id).then(list).catch(report)}
          />
        </div>
      ))}
    </section>
  );
}

interface Face {
  icon: IconName;
  /** Its name, and a line about it. */
  words: string[];
}

function Item({ act, ...face }: Face & { act: () => Promise<void> | void }): JSX.Element {
  return (
    <button
      class="menu-item"
      onClick={(event) => {
        event.currentTarget.closest<HTMLElement>('[popover]')?.hidePopover();
        act()?.catch(report);
      }}
    >
      <ItemFace {...face} />
    </button>
  );
}

function ItemFace({ icon, words: [name, about] }: Face): JSX.Element {
  return (
    <>
      <Icon name={icon} />
      <span>
        {name} <span class="note">{about}</span>
      </span>
    </>
  );
}
