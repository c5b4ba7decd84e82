import './file-menu.css';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Race } from '../../state/compare/race.ts';
import { curvesFile, modelFile, outputFile, OUTPUTS, runFile } from '../../state/keeping/exports.ts';
import type { RunRecord } from '../../state/keeping/record.ts';
import { scopeOf } from '../../engine/link/scope.ts';
import type { Question } from '../../state/query.ts';
import { Session } from '../../state/session.ts';
import { IconButton } from '../../ui/button.tsx';
import { usePage, useReport, useSurroundings } from '../../ui/context.ts';
import { formatCount } from '../../ui/format.ts';
import { Icon, type IconName } from '../../ui/icon.tsx';
import { closeSheetOf, Popover } from '../../ui/popover.tsx';
import { recordText } from '../../ui/text/records.ts';
import { useQuery } from '../../ui/use-query.ts';
import { fileText } from './text.ts';

const OFFLINE_FILE = 'rbm-lab.html';
const FIRST_SHOWN = 5;

interface FileMenuProps {
  /** False if the files are neither a model, a run nor part of MNIST. */
  takeFiles: (files: File[]) => Promise<boolean>;
  offersOfflineFile: boolean;
}

export function FileMenu({ takeFiles, offersOfflineFile }: FileMenuProps): JSX.Element {
  const page = usePage();
  // Outside the sheet, which is gone by the time that a file has been chosen.
  const picker = useRef<HTMLInputElement>(null);
  const open = async (input: HTMLInputElement): Promise<void> => {
    const files = [...(input.files ?? [])];
    // Or choosing the same file again would be no change.
    input.value = '';
    if (files[0] && !(await takeFiles(files))) await page.openFile(files[0]);
  };
  return (
    <>
      <Popover
        part="file"
        label={fileText.file}
        button={
          <>
            <Icon name="open" /> <span class="wide-only">{fileText.file}</span>
          </>
        }
      >
        <FileSheet offersOfflineFile={offersOfflineFile} pick={() => picker.current?.click()} />
      </Popover>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={(event) => void open(event.currentTarget).catch(page.notices.report)}
      />
    </>
  );
}

function FileSheet({ pick, offersOfflineFile }: { pick: () => void; offersOfflineFile: boolean }): JSX.Element {
  const { page, shell } = useSurroundings();
  const { notices, workspace } = page;
  const scope = scopeOf(page.route.value.screen);
  const inLesson = page.lessonWorkspace.value?.existing(Session);
  const [session, race] = [inLesson ?? workspace.existing(Session), workspace.existing(Race)];
  const [run, compared] = [session?.run.value, scope === 'compare' ? (race?.slot.runs.value ?? []) : []];
  const [trouble, kept] = [
    page.store.trouble.value,
    (compared.length > 0 ? race : session)?.slot.autosave.value?.kept.value,
  ];
  const openIds = [inLesson, workspace.existing(Session), race].map((owner) => owner?.slot.autosave.value?.id);
  const { items } = fileText;
  return (
    <div class="file-sheet">
      <Item icon="open" words={items.open} act={pick} />
      {compared.length > 0 && (
        <section>
          {compared.map((each, index) => (
            <Item
              icon="download"
              words={[fileText.saveCompared(index + 1)]}
              act={() => runFile(each, notices).then(shell.download)}
            />
          ))}
        </section>
      )}
      {run && compared.length === 0 && (
        <section>
          {scope !== 'train' && <h2 class="note">{inLesson ? fileText.lessonRun : fileText.trainRun}</h2>}
          <Item icon="download" words={items.run} act={() => runFile(run, notices).then(shell.download)} />
          <Item icon="download" words={items.model} act={() => modelFile(run).then(shell.download)} />
          <Item icon="download" words={items.curves} act={() => curvesFile(run, notices).then(shell.download)} />
          <details>
            <summary class="menu-item">
              <ItemFace icon="download" words={items.outputs} />
            </summary>
            {OUTPUTS.map((kind) => (
              <Item
                icon="right"
                words={fileText.outputs[kind]}
                act={() => outputFile(run, kind, notices).then(shell.download)}
              />
            ))}
          </details>
        </section>
      )}
      {offersOfflineFile && (
        <section>
          <a class="menu-item" href={OFFLINE_FILE} download={OFFLINE_FILE}>
            <ItemFace icon="download" words={items.offline} />
          </a>
        </section>
      )}
      <KeptRuns except={openIds} />
      {(trouble ?? kept) && (
        <section>
          <p class="note">{trouble ? recordText.storage[trouble] : fileText.keptAt(formatCount(kept?.updates ?? 0))}</p>
        </section>
      )}
    </div>
  );
}

function KeptRuns({ except }: { except: (string | undefined)[] }): JSX.Element | null {
  const page = usePage();
  const [shown, setShown] = useState(FIRST_SHOWN);
  const list = (): Question<RunRecord[]> => {
    void page.store.changes.value;
    return () => page.store.list();
  };
  // What the user trained comes before what a link or a lesson can give again.
  const records = (useQuery(list, []).answer.value ?? [])
    .filter(({ id }) => !except.includes(id))
    .sort((a, b) => Number(!b.origin) - Number(!a.origin));
  if (records.length === 0) return null;
  return (
    <section>
      <h2 class="note">{fileText.kept}</h2>
      {records.slice(0, shown).map((record) => {
        const [name, seed, origin] = [
          recordText.describe(record),
          record.plans?.[0]?.settings.seed,
          record.screen ?? record.origin,
        ];
        const about = [
          fileText.when(record.savedAt),
          seed !== undefined && fileText.seed(seed),
          origin && fileText.origins[origin],
        ];
        return (
          <div key={record.id} class="kept-run">
            <Item icon="reset" words={[name, about.filter(Boolean).join(' · ')]} act={() => page.resume(record)} />
            <IconButton
              class="quiet"
              icon="close"
              label={fileText.forget(name)}
              onClick={() => void page.store.forget(record).catch(page.notices.report)}
            />
          </div>
        );
      })}
      {records.length > shown && (
        <button class="menu-item" onClick={() => setShown(Infinity)}>
          <Icon name="plus" /> {fileText.showAll(records.length)}
        </button>
      )}
    </section>
  );
}

interface Face {
  icon: IconName;
  /** Its name, and a line about it. */
  words: string[];
}

function Item({ act, ...face }: Face & { act: () => Promise<void> | void }): JSX.Element {
  const report = useReport();
  return (
    <button
      class="menu-item"
      onClick={(event) => {
        closeSheetOf(event.currentTarget);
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
