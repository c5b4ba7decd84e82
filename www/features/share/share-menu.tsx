import './share-menu.css';
import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { engineVersion } from '#engine';
import { ignore } from '../../engine/lifetime.ts';
import { isOwnData, titleOf } from '../../engine/own-data.ts';
import { Race } from '../../state/compare/race.ts';
import { scopeOf } from '../../state/link/link.ts';
import type { Page } from '../../state/page.ts';
import type { Run } from '../../state/run/run.ts';
import { Session } from '../../state/session.ts';
import { usePage } from '../../ui/context.ts';
import { Switch } from '../../ui/fields.tsx';
import { formatCount } from '../../ui/format.ts';
import { Icon } from '../../ui/icon.tsx';
import { Popover } from '../../ui/popover.tsx';
import { shellText } from '../../ui/text/shell.ts';
import { QrCode } from './qr-code.tsx';
import { shareText } from './text.ts';

interface ShareProps {
  /** Where the page is served from. */
  pageUrl: URL;
  copy: (field: HTMLInputElement) => Promise<void>;
}

export function ShareMenu(props: ShareProps): JSX.Element {
  return (
    <Popover
      part="share"
      label={shareText.share}
      button={
        <>
          <Icon name="share" /> <span class="wide-only">{shareText.share}</span>
        </>
      }
    >
      <ShareSheet {...props} />
    </Popover>
  );
}

function ShareSheet({ pageUrl, copy }: ShareProps): JSX.Element {
  const page = usePage();
  const run = scopeOf(page.route.value.screen) === 'train' ? page.workspace.existing(Session)?.run.value : undefined;
  // Held from the moment of opening, since nobody can scan a code that changes with every update.
  const updates = useMemo(() => run?.position.peek() ?? 0, [run]);
  const [replay, setReplay] = useState(true);
  const [copied, setCopied] = useState<string>();
  const field = useRef<HTMLInputElement>(null);

  const at = replay ? updates : 0;
  // Without `at`, a link replays as far as its last change.
  const needsAt = at > 0 || Boolean(run?.plan.value.changes.length);
  const hash = page.hashToShare(needsAt ? { engine: String(engineVersion()), at: String(at) } : {});
  // A host may need its own query to serve the page at all.
  const query = pageUrl.protocol === 'file:' ? '' : pageUrl.search;
  const link = `${pageUrl.href.split(/[?#]/)[0]}${query}${hash}`;

  return (
    <div class="stack share-sheet">
      <QrCode text={link} />
      <div class="share-link">
        <input ref={field} type="url" readOnly value={link} aria-label={shareText.link} />
        {/* If copying is refused, the link is left selected. */}
        <button
          class="primary"
          aria-live="polite"
          onClick={() => void copy(field.current as HTMLInputElement).then(() => setCopied(link), ignore)}
        >
          {copied === link ? shareText.copied : shareText.copy}
        </button>
      </div>
      {updates > 0 && <Switch label={shareText.replayTo(formatCount(updates))} value={replay} onChange={setReplay} />}
      {caveats(page, run, pageUrl).map((caveat) => (
        <p key={caveat} class="note caveat">
          <Icon name="warning" /> {caveat}
        </p>
      ))}
    </div>
  );
}

/** Why the link may not give others what is on this screen. */
function caveats({ workspace, route }: Page, run: Run | undefined, { hostname, protocol }: URL): string[] {
  const isLoopback = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);
  const { screen } = route.value;
  const compared = screen === 'compare' ? (workspace.existing(Race)?.running.value ?? []) : [];
  const ownCompared = [...new Set(compared.map(({ data }) => data).filter(isOwnData))];
  return [
    run && isOwnData(run.dataName) && shareText.ownData(titleOf(run.dataName)),
    ownCompared.length > 0 && shareText.ownDataCompared(ownCompared.map(titleOf).join(', ')),
    screen === 'play' && workspace.link.paramsOf(screen).model === 'train' && shareText.trainModel,
    run?.beganFromModel && shareText.fromModel,
    run?.mixedEngines && shellText.otherEngine,
    protocol === 'file:' && shareText.fromDisk,
    isLoopback && shareText.fromLoopback,
  ].filter((caveat) => typeof caveat === 'string');
}
