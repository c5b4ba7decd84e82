// The part of the File menu about what this browser keeps.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { titleOf } from '../../engine/link/attachment-names.ts';
import { backUp } from '../../state/keeping/backup.ts';
import { byWorth } from '../../state/keeping/kept-runs.ts';
import type { RunRecord, SweepRecord } from '../../state/keeping/records.ts';
import type { Removal } from '../../state/notices.ts';
import { cannotCarry } from '../../state/setup.ts';
import { namesOf } from '../../state/shelf.ts';
import { IconButton } from '../../ui/button.tsx';
import { usePage, useSurroundings } from '../../ui/context.ts';
import { formatCount } from '../../ui/format.ts';
import { Icon } from '../../ui/icon.tsx';
import { recordText } from '../../ui/text/records.ts';
import { describeSettings } from '../../ui/text/settings.ts';
import { useStored } from '../../ui/use-stored.ts';
import { Item } from './item.tsx';
import { fileText } from './text.ts';

type Kept = RunRecord | SweepRecord;

const FIRST_SHOWN = 5;
const CHANGES_SHOWN = 2;

export function EarlierRuns({ except }: { except: (string | undefined)[] }): JSX.Element | null {
  const page = usePage();
  const [shown, setShown] = useState(FIRST_SHOWN);
  // A removed run keeps its line while the menu is open, or the second half of a double click would remove the next.
  const [removed, setRemoved] = useState<Kept[]>([]);
  const listAll = async (): Promise<Kept[]> => [...(await page.keptRuns.list()), ...(await page.store.list('sweep'))];
  const listed = (useStored(listAll) ?? []).filter(({ id }) => !except.includes(id));
  const records = [...new Map([...removed, ...listed].map((record) => [record.id, record])).values()].sort(byWorth);
  if (records.length === 0) return null;
  return (
    <section>
      <h2 class="note">{fileText.kept}</h2>
      {records.slice(0, shown).map((record) => (
        <EarlierRun key={record.id} record={record} onRemove={() => setRemoved([...removed, record])} />
      ))}
      {records.length > shown && (
        <button class="menu-item" onClick={() => setShown(Infinity)}>
          <Icon name="plus" /> {fileText.showAll(records.length)}
        </button>
      )}
    </section>
  );
}

function detailsOf(record: RunRecord): (string | undefined)[] {
  const origin = record.screen === 'compare' ? record.screen : record.origin;
  const [{ settings, changes = [] }] = record.runs;
  return [
    ...record.runs.map(({ named }) => named?.from && titleOf(named.from)),
    fileText.seed(settings.seed),
    // Branches of one run differ in nothing else.
    ...changes
      .slice(-CHANGES_SHOWN)
      .map((change) => fileText.change(describeSettings(change.settings), formatCount(change.update))),
    origin && fileText.origins[origin],
  ];
}

/** It has an Undo of its own, since on a phone the menu covers the notice's. */
function EarlierRun({ record, onRemove }: { record: Kept; onRemove: () => void }): JSX.Element {
  const page = usePage();
  const { notices, unsettled } = page;
  const [removal, setRemoval] = useState<Promise<Removal>>();
  const remove = (): void => {
    const removing = unsettled.track(page.keptRuns.remove(record, 'trials' in record ? 'sweep' : 'run'));
    removing.catch((error: unknown) => {
      notices.report(error);
      setRemoval(undefined);
    });
    setRemoval(removing);
    onRemove();
  };
  const undo = async (): Promise<void> => {
    setRemoval(undefined);
    await notices.undo(await removal);
  };
  const name = 'trials' in record ? recordText.describeSweep(record) : recordText.describe(record);
  const about = [fileText.when(record.savedAt), ...('trials' in record ? [] : detailsOf(record))];
  return (
    <div class={removal ? 'removed-run' : 'kept-run'}>
      <fieldset disabled={removal !== undefined}>
        <Item icon="reset" words={[name, about.filter(Boolean).join(' · ')]} act={() => page.resume(record)} />
        <IconButton class="quiet" icon="close" label={fileText.forget(name)} onClick={remove} />
      </fieldset>
      {removal && <button onClick={() => void unsettled.track(undo()).catch(notices.report)}>{fileText.undo}</button>}
    </div>
  );
}

/** `kept` is the record of the run on show, as it was last written. */
export function Keeping({ kept, restore }: { kept: RunRecord | undefined; restore: () => void }): JSX.Element {
  const { page, shell } = useSurroundings();
  const { store } = page;
  const { records = 0, unreadable = 0 } = useStored(() => store.survey()) ?? {};
  const trouble = page.keptRuns.trouble.value;
  const lacksData =
    cannotCarry(store.storage.isShared ? 'shared-storage' : 'storage', kept?.runs.flatMap(namesOf) ?? []).length > 0;
  const notes = [
    trouble ? recordText.storage[trouble] : kept && fileText.keptAt(formatCount(kept.runs[0].at)),
    !trouble && lacksData && fileText.withoutData,
    !trouble && records > 0 && (store.isPersistent.value ? fileText.persistent : fileText.mayBeCleared),
    unreadable > 0 && fileText.unreadable(unreadable),
  ].filter(Boolean);
  return (
    <section>
      <div class="backup">
        {records > 0 && (
          <Item icon="download" words={fileText.items.backUp} act={() => backUp(page).then(shell.download)} />
        )}
        <Item icon="open" words={fileText.items.restore} act={restore} />
      </div>
      {notes.length > 0 && <p class="note">{notes.join(' ')}</p>}
    </section>
  );
}
