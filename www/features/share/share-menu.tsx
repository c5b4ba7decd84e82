import './share-menu.css';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { PublicAddress } from '../../engine/link/public-address.ts';
import { runOn } from '../../state/setup.ts';
import { useSurroundings } from '../../ui/context.ts';
import { CopyField } from '../../ui/copy-field.tsx';
import { Switch } from '../../ui/fields.tsx';
import { formatCount } from '../../ui/format.ts';
import { Icon } from '../../ui/icon.tsx';
import { LeftOutOfLink } from '../../ui/left-out.tsx';
import { closeSheetOf, Popover } from '../../ui/popover.tsx';
import { slidesText } from '../../ui/text/slides.ts';
import { QrCode } from './qr-code.tsx';
import { shareText } from './text.ts';

const LOOPBACK = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

export function ShareMenu(): JSX.Element {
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
      <ShareSheet />
    </Popover>
  );
}

function ShareSheet(): JSX.Element {
  const { page, shell } = useSurroundings();
  const { screen } = page.route.value;
  const run = runOn(page.workspace, screen);
  const [replay, setReplay] = useState(true);
  // Held from the moment of opening, since nobody can scan a code that changes with every update.
  const [updates, hash] = useMemo(() => [run?.position.peek() ?? 0, page.hashToShare(replay)] as const, [run, replay]);
  if (hash === undefined) return <p class="share-sheet">{shareText.longLesson}</p>;
  const link = shell.address.base + hash;
  const addStep = ({ currentTarget }: MouseEvent): void => {
    closeSheetOf(currentTarget);
    page.addStep(shareText.untitled).catch(page.notices.report);
  };
  return (
    <div class="stack share-sheet">
      {shell.address.isHosted && <QrCode text={link} />}
      <CopyField class="share-link" text={link} label={shareText.link} />
      {updates > 0 && <Switch label={shareText.replayTo(formatCount(updates))} value={replay} onChange={setReplay} />}
      <LeftOutOfLink />
      {caveats(shell.address).map((caveat) => (
        <p key={caveat} class="note caveat">
          <Icon name="warning" /> {caveat}
        </p>
      ))}
      {page.offers[screen] && (
        <button onClick={addStep}>
          <Icon name="plus" /> {shareText.addStep}
        </button>
      )}
    </div>
  );
}

/** Why others may not reach the link's address. */
function caveats(address: PublicAddress): string[] {
  const isLoopback = address.isHosted && LOOPBACK.test(new URL(address.base).hostname);
  return [
    !address.isHosted && shareText.fromDisk,
    address.isTrimmed && slidesText.trimmed,
    isLoopback && shareText.fromLoopback,
  ].filter((caveat) => typeof caveat === 'string');
}
