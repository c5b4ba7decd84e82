import './notices.css';
import type { ComponentChildren, JSX } from 'preact';
import { workerDied } from '../../engine/problems.ts';
import { runFile } from '../../state/keeping/exports.ts';
import type { Notice } from '../../state/notices.ts';
import { Session } from '../../state/session.ts';
import { IconButton } from '../../ui/button.tsx';
import { useSurroundings, type Surroundings } from '../../ui/context.ts';
import { formatCount } from '../../ui/format.ts';
import { describeError } from '../../ui/text/errors.ts';
import { recordText } from '../../ui/text/records.ts';
import { shellText } from '../../ui/text/shell.ts';
import { noticesText as text } from './text.ts';

type Button = [label: string, act: () => Promise<unknown>];
type Wording = [words: ComponentChildren, ...buttons: Button[]];

function wordingOf(notice: Notice, { page, shell }: Surroundings): Wording {
  switch (notice.code) {
    case 'error': {
      const cause = describeError(notice.error);
      return workerDied(notice.error)
        ? [text.canRecover(cause), [text.recover, () => page.unsettled.track(page.recovery.recover())]]
        : [cause];
    }
    case 'last-run':
      return [text.lastRun(recordText.describe(notice.record)), [text.resume, () => page.resume(notice.record)]];
    case 'replaced-run':
      return [text.replacedRun(recordText.describe(notice.record)), [text.goBack, () => page.resume(notice.record)]];
    case 'storage': {
      const words = recordText.storage[notice.trouble];
      const run = page.route.value.screen === 'compare' ? undefined : page.shownWorkspace.existing(Session)?.run.value;
      return run ? [words, [recordText.saveRun, () => runFile(run, page.notices).then(shell.download)]] : [words];
    }
    case 'grey-files': {
      const useSampled = (): Promise<void> => page.workspace.get(Session).apply({ data: 'mnist', binarize: 'sample' });
      return notice.missing.length > 0
        ? [text.greyMissing(notice.missing.join(', '))]
        : [text.greyReady, [text.useSampled, useSampled]];
    }
    case 'opened-model':
      return [text.openedModel(notice)];
    case 'model-left':
      return notice.goBack
        ? [text.modelLeft(notice.name), [text.backToModel, notice.goBack]]
        : [text.modelLeft(notice.name)];
    case 'label-units-off':
      return [text.labelUnitsOff];
    case 'which-reading': {
      const { name, readings, open } = notice;
      const buttons = readings.map((each): Button => [text.reading(each), () => open(each.number)]);
      return [text.whichReading(name), ...buttons];
    }
    case 'working':
      return [
        text.working(Math.floor(100 * notice.share.value)),
        [text.cancel, () => Promise.resolve(notice.cancel())],
      ];
    case 'faded':
      return [text.faded(formatCount(notice.update)), [text.goOn(notice.rate), notice.goOn]];
    case 'other-engine':
      return [shellText.otherEngine];
    case 'link-cut':
      return [text.cutShort];
    case 'measuring-first':
      return [text.measuringFirst];
    case 'checkpoints-left-out':
      return [text.checkpointsLeftOut(notice.names.join(', '))];
    case 'sweep-not-kept':
      return [text.sweepNotKept];
    case 'lesson-not-kept':
      return [text.lessonNotKept];
    case 'removed':
      return [
        text.removed(1 + (notice.earlier?.length ?? 0)),
        [text.undo, () => page.unsettled.track(page.notices.undo())],
      ];
    case 'two-tabs':
      return [text.twoTabs[notice.kind]];
    case 'not-kept':
      return [text.notKept];
    case 'backing-up':
      return [text.backingUp];
    case 'backup-lacks-data':
      return [text.backupLacksData(notice.records)];
    case 'restoring':
      return [text.restoring];
    case 'restored':
      return [notice.refused > 0 ? text.notKept : text.restored(notice.added, notice.known)];
    case 'sandboxed-download':
      // A sandbox stops the page's downloads, but not those that the user starts from the browser's own menu.
      return [
        <>
          {text.sandboxed}
          <a href={notice.file.href} download={notice.file.name}>
            {notice.file.name}
          </a>
          <span class="note">{notice.link ? text.inOwnTab(notice.link) : text.fromDisk}</span>
        </>,
      ];
    case 'text':
      return [notice.text()];
  }
}

export function Notices(): JSX.Element {
  const surroundings = useSurroundings();
  const { notices } = surroundings.page;
  return (
    <div class="notices" aria-live="polite">
      {notices.shown.value.map((notice) => {
        const [words, ...buttons] = wordingOf(notice, surroundings);
        const press = (act: Button[1]): void => {
          act().catch(notices.report);
          notices.dismiss(notice);
        };
        return (
          <div
            key={notice}
            class={`notice ${buttons.length > 1 ? 'question' : ''}`}
            role={['error', 'link-cut'].includes(notice.code) ? 'alert' : 'status'}
          >
            <p>{words}</p>
            {buttons.map(([label, act]) => (
              <button class={buttons.length === 1 ? 'primary' : 'answer'} onClick={() => press(act)}>
                {label}
              </button>
            ))}
            <IconButton class="quiet" icon="close" label={text.dismiss} onClick={() => notices.dismiss(notice)} />
          </div>
        );
      })}
    </div>
  );
}
