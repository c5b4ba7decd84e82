import '../file/keep.css';
import { effect, untracked } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { engineVersion } from '#engine';
import { isOwnData, titleOf } from '../../engine/own-data.ts';
import { keepText } from '../file/text.ts';
import { shellText } from '../../ui/text/shell.ts';
import { hashToShare, linkWasCut, paramsOf, route, scopeOf } from '../../state/link.ts';
import { notify } from '../../state/notices.ts';
import type { Run } from '../../state/run.ts';
import { Switch } from '../../ui/fields.tsx';
import { formatCount } from '../../ui/format.ts';
import { Icon } from '../../ui/icon.tsx';
import { Popover } from '../../ui/popover.tsx';
import { QrCode } from './qr-code.tsx';
import { sessionRun } from '../../state/session-run.ts';

effect(() =>
  linkWasCut.value ? untracked(() => notify({ tone: 'error', text: () => keepText.cutShort })) : undefined,
);

export function ShareMenu(): JSX.Element {
  return (
    <Popover
      part="share"
      label={keepText.share}
      button={
        <>
          <Icon name="share" /> <span class="wide-only">{keepText.share}</span>
        </>
      }
    >
      <ShareSheet />
    </Popover>
  );
}

function ShareSheet(): JSX.Element {
  const scope = scopeOf(route.value.screen);
  const run = scope === 'train' ? sessionRun.value : undefined;
  // Held from the moment of opening, since nobody can scan a code that changes with every update.
  const updates = useMemo(() => run?.progress.peek().updates ?? 0, [run]);
  const [replay, setReplay] = useState(true);
  const [copied, setCopied] = useState<string>();
  const field = useRef<HTMLInputElement>(null);

  const at = replay ? updates : 0;
  // Without `at`, a link replays as far as its last change.
  const needsAt = at > 0 || Boolean(run?.plan.value.changes.length);
  const hash = hashToShare(needsAt ? { engine: String(engineVersion()), at: String(at) } : {});
  const link = `${location.href.split(/[?#]/)[0]}${hash}`;
  const copy = async (): Promise<void> => {
    field.current?.select();
    // The clipboard is closed to plain HTTP from another machine, which is how a classroom is served.
    if (isSecureContext) await navigator.clipboard.writeText(link);
    else if (!document.execCommand('copy')) return;
    setCopied(link);
  };

  return (
    <div class="stack share-sheet">
      <QrCode text={link} />
      <div class="share-link">
        <input ref={field} type="url" readOnly value={link} aria-label={keepText.link} />
        {/* If copying is refused, the link is left selected. */}
        <button class="primary" aria-live="polite" onClick={() => void copy().catch(() => undefined)}>
          {copied === link ? keepText.copied : keepText.copy}
        </button>
      </div>
      {updates > 0 && <Switch label={keepText.replayTo(formatCount(updates))} value={replay} onChange={setReplay} />}
      {caveats(run, paramsOf(scope).data).map((caveat) => (
        <p key={caveat} class="note caveat">
          <Icon name="warning" /> {caveat}
        </p>
      ))}
    </div>
  );
}

/** Why the link may not give others what is on this screen. */
function caveats(run: Run | undefined, data: string | undefined): string[] {
  const isLoopback = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);
  return [
    data !== undefined && isOwnData(data) && keepText.ownData(titleOf(data)),
    run?.beganFromModel && keepText.fromModel,
    run?.mixedEngines && shellText.otherEngine,
    location.protocol === 'file:' && keepText.fromDisk,
    isLoopback && keepText.fromLoopback,
  ].filter((caveat) => typeof caveat === 'string');
}
