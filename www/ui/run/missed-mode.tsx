import './missed-mode.css';
import type { JSX } from 'preact';
import type { MissedMode } from '#engine';
import type { Layout } from '../../engine/layout.ts';
import { formatShare } from '../estimate.ts';
import { Popover } from '../popover.tsx';
import { measuresText } from '../text/measures.ts';
import { Tiles } from '../tiles.tsx';

/** The picture that holds most of a model's probability, if plain annealing would have missed it. */
export function MissedModePicture({ mode, of }: { mode: MissedMode | undefined; of: Layout }): JSX.Element | null {
  // It may come from a damaged run file.
  if (mode?.picture?.length !== of.columns) return null;
  const [text, share] = [measuresText.missedMode, formatShare(mode.share)];
  const picture = <Tiles values={mode.picture} of={of} palette="fantasy" label={text.title} />;
  const button = (
    <>
      {picture}
      <span class="note">
        {text.title}: <b>{text.share(share)}</b>
      </span>
    </>
  );
  return (
    <div class="missed-mode" data-part="missed-mode">
      <Popover label={`${text.title}: ${text.share(share)}`} buttonClass="quiet" button={button}>
        <div class="stack small-print">
          {picture}
          <p>{text.doubt(share)}</p>
          <p>{text.cause}</p>
        </div>
      </Popover>
    </div>
  );
}
