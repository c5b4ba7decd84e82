import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { fromBlob, type OwnFile } from '../../engine/import/own-file.ts';
import type { OwnSet } from '../../engine/import/reader.ts';
import { FilePicker, PickButtons } from '../../ui/file-picker.tsx';
import { Icon } from '../../ui/icon.tsx';
import { describeError } from '../../ui/text/errors.ts';
import type { Attempt, Work } from './attempt.ts';
import { Preview } from './preview.tsx';
import { importText } from './text.ts';

interface FilesPanelProps {
  attempt: Attempt | undefined;
  /** Drops the present attempt, and starts another if there are files. */
  read: (files: Promise<OwnFile[]> | undefined) => void;
  use: (title: string, set: OwnSet) => Promise<void>;
}

export function FilesPanel({ attempt, read, use }: FilesPanelProps): JSX.Element {
  const [refusal, work, error] = [attempt?.refusal.value, attempt?.work.value, attempt?.error.value];
  const outcome = refusal ?? attempt?.preview.value;
  const body = useRef<HTMLDivElement>(null);
  // The button that was pressed has often gone, and the keyboard's place with it.
  useLayoutEffect(() => {
    if (!body.current?.closest('dialog')?.matches(':focus-within')) body.current?.focus();
  });
  const startAgain = (): void => read(undefined);
  return (
    <>
      <div class="own-data-body" ref={body} tabIndex={-1}>
        {!attempt || (!outcome && !work) ? (
          <Chooser read={read} />
        ) : !outcome ? (
          <div class="own-data-card">{work && <Working work={work} cancel={startAgain} />}</div>
        ) : (
          <Preview attempt={attempt} />
        )}
      </div>
      <ErrorLine error={error} />
      {outcome && (
        <div class="own-data-actions">
          {work ? (
            <Working work={work} cancel={startAgain} />
          ) : (
            <button onClick={startAgain}>{importText.otherFiles}</button>
          )}
          {/* It keeps its place, so that the second press of a double click cannot land on Cancel. */}
          <button
            class="primary"
            disabled={Boolean(refusal) || (work && work.step !== 'reading')}
            onClick={() => attempt?.finish(use)}
          >
            {importText.use}
          </button>
        </div>
      )}
    </>
  );
}

export function ErrorLine({ error }: { error: unknown }): JSX.Element | null {
  if (error === undefined) return null;
  return (
    <p class="own-data-warning" role="alert">
      <Icon name="warning" />
      {describeError(error)}
    </p>
  );
}

function Chooser({ read }: Pick<FilesPanelProps, 'read'>): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const take = (files: File[]): void => read(Promise.resolve(files.map((file) => fromBlob(file))));
  return (
    <div class="own-data-card drop-zone">
      <FilePicker input={input} take={take} />
      <Icon name="open" />
      <h3>{importText.dropHere}</h3>
      <PickButtons input={input} files={importText.chooseFiles} folder={importText.chooseFolder} isPrimary />
      <p>{importText.formats}</p>
      <p class="note">{importText.limits}</p>
    </div>
  );
}

function Working({ work: { step, share }, cancel }: { work: Work; cancel: () => void }): JSX.Element {
  const label = importText.steps[step];
  return (
    <div class="own-data-work">
      <span role="status">{label}</span>
      {share === undefined ? (
        <progress key="unknown" aria-label={label} />
      ) : (
        <progress aria-label={label} value={share} />
      )}
      <button disabled={step === 'starting'} onClick={cancel}>
        {importText.cancel}
      </button>
    </div>
  );
}
