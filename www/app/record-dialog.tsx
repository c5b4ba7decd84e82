import './record-dialog.css';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { checkValue } from '#engine';
import { useSurroundings } from '../ui/context.ts';
import { Switch, TextField } from '../ui/fields.tsx';
import { slidesText as text } from '../ui/text/slides.ts';
import { useLifetime } from '../ui/use-query.ts';
import { record, updatesOf, type Take } from './recording.ts';

const MAX_FRAMES = 200;

/** It is modal, so nothing can change the run in mid-recording. Closing it cancels. */
export function RecordDialog({ panel, onClose }: { panel: HTMLElement; onClose: () => void }): JSX.Element {
  const [{ page, shell }, lifetime, dialog] = [useSurroundings(), useLifetime(), useRef<HTMLDialogElement>(null)];
  const {
    position = 0,
    least = 0,
    most = 1,
    unit = 'update',
  } = useMemo(() => page.workspace.timeline.peek()?.(), []) ?? {};
  const [take, setTake] = useState<Take>({
    from: least,
    to: position > least ? position : Math.min(most, least + 1000),
    frames: 40,
    startsSlowly: true,
  });
  const [isWhole, setWhole] = useState(false);
  const [done, setDone] = useState<number>();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // Back and Forward still work, and take the panel away.
  useLayoutEffect(() => onClose, [page.route.value]);

  const start = async (): Promise<void> => {
    setDone(0);
    const subject = (isWhole && panel.closest<HTMLElement>('[data-picture-of-screen], main')) || panel;
    const name = isWhole ? page.route.value.screen : panel.dataset.part;
    shell.download([`rbm-${name}-${take.from}-${take.to}.gif`, await record(subject, take, page, lifetime, setDone)]);
  };
  const field = (name: 'from' | 'to' | 'frames', min: number, max: number): JSX.Element => {
    const range = { kind: 'whole', min, max } as const;
    const label = name === 'frames' ? text.frames : text[name][unit];
    const change = (typed: string): void => {
      const value = Number(checkValue(label, typed, range));
      setTake((before) => ({ ...before, [name]: value }));
    };
    return <TextField label={label} value={String(take[name])} range={range} onChange={change} />;
  };
  const frames = updatesOf(take).length;
  return (
    <dialog ref={dialog} class="record-dialog" aria-label={text.recording} onClose={onClose}>
      <div class="stack">
        <h2>{text.recording}</h2>
        {done === undefined ? (
          <>
            <div class="row">
              {field('from', least, most)}
              {field('to', least, most)}
              {field('frames', 2, MAX_FRAMES)}
            </div>
            <Switch
              label={text.slowStart}
              value={take.startsSlowly}
              onChange={(startsSlowly) => setTake({ ...take, startsSlowly })}
            />
            <Switch label={text.wholeScreen} value={isWhole} onChange={setWhole} />
            <p class="note">{text.byReplay}</p>
          </>
        ) : (
          <>
            <p role="status">{text.progress(done, frames)}</p>
            <progress max={frames} value={done} aria-label={text.recording} />
          </>
        )}
        <div class="row">
          {done === undefined && (
            <button
              class="primary"
              onClick={() => void page.unsettled.track(start()).catch(page.notices.report).finally(onClose)}
            >
              {text.start}
            </button>
          )}
          <button onClick={onClose}>{text.cancel}</button>
        </div>
      </div>
    </dialog>
  );
}
