import './file-menu.css';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { OFFLINE_FILE } from '../../engine/link/public-address.ts';
import { scopeOf } from '../../engine/link/scope.ts';
import { Race } from '../../state/compare/race.ts';
import {
  comparedCurvesFile,
  curvesFile,
  modelFile,
  outputFile,
  OUTPUTS,
  runFile,
} from '../../state/keeping/exports.ts';
import { Session } from '../../state/session.ts';
import { useSurroundings } from '../../ui/context.ts';
import { FilePicker } from '../../ui/file-picker.tsx';
import { Icon } from '../../ui/icon.tsx';
import { Popover } from '../../ui/popover.tsx';
import { Item, ItemFace } from './item.tsx';
import { EarlierRuns, Keeping } from './keeping.tsx';
import { fileText } from './text.ts';

interface FileMenuProps {
  /** Where the offline file is, unless this page is that file. */
  offlineFile: URL | undefined;
}

export function FileMenu({ offlineFile }: FileMenuProps): JSX.Element {
  const { page, shell } = useSurroundings();
  // Outside the sheet, which is gone by the time that a file has been chosen.
  const picker = useRef<HTMLInputElement>(null);
  const isRestoring = useRef(false);
  const pick = (wanted: 'anything' | 'backup'): void => {
    isRestoring.current = wanted === 'backup';
    picker.current?.click();
  };
  const open = async (files: File[]): Promise<void> => {
    if (isRestoring.current) for (const file of files) await page.opener.restore(file);
    else await shell.takeFiles(files);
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
        <FileSheet offlineFile={offlineFile} pick={pick} />
      </Popover>
      <FilePicker input={picker} take={open} />
    </>
  );
}

interface FileSheetProps extends FileMenuProps {
  pick: (wanted: 'anything' | 'backup') => void;
}

function FileSheet({ pick, offlineFile }: FileSheetProps): JSX.Element {
  const { page, shell } = useSurroundings();
  const { notices, workspace } = page;
  const scope = scopeOf(page.route.value.screen);
  const inLesson = page.lessonWorkspace.value?.existing(Session);
  const [session, race] = [inLesson ?? workspace.existing(Session), workspace.existing(Race)];
  const [run, compared] = [session?.run.value, scope === 'compare' ? (race?.slot.runs.value ?? []) : []];
  const kept = (compared.length > 0 ? race : session)?.slot.autosave.value?.kept.value;
  const openIds = [inLesson, workspace.existing(Session), race].map((owner) => owner?.slot.autosave.value?.id);
  const { items } = fileText;
  return (
    <div class="file-sheet">
      <Item icon="open" words={items.open} act={() => pick('anything')} />
      {compared.length > 0 && (
        <section>
          {compared.map(
            (each, index) =>
              race?.racers.value.includes(each) && (
                <Item
                  icon="download"
                  words={[fileText.saveCompared(index + 1)]}
                  act={() => runFile(each, notices).then(shell.download)}
                />
              ),
          )}
          <Item
            icon="download"
            words={items.curves}
            act={() => comparedCurvesFile(compared, notices).then(shell.download)}
          />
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
      {offlineFile && (
        <section>
          <Item icon="download" words={items.offline} act={() => shell.download([OFFLINE_FILE, offlineFile])} />
        </section>
      )}
      <EarlierRuns except={openIds} />
      <Keeping kept={kept} restore={() => pick('backup')} />
    </div>
  );
}
