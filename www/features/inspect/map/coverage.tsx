import type { JSX } from 'preact';
import type { DataSummary, MapGround } from '#engine';
import type { Trails } from '../../../engine/services/inspecting.ts';
import { largest } from '../../../ui/palette.ts';
import { Panel } from '../../../ui/panel.tsx';
import { boxPath, Diagram, Fill } from '../../../ui/plot/index.ts';
import { Tiles } from '../../../ui/tiles.tsx';
import { mapText as text } from './text.ts';

export function percent(share: number): string {
  return share.toLocaleString('en', { style: 'percent' });
}

interface CoverageProps {
  ground: MapGround;
  trails: Trails | undefined;
  of: DataSummary;
}

/** Each kind of data, with its share of the data beside its share of the fantasy. */
export function Coverage({ ground: { kinds }, trails, of }: CoverageProps): JSX.Element {
  const shares = trails?.shares ?? [];
  const tallest = largest(
    shares,
    kinds.map(({ share }) => share),
  );
  const missed = shares.filter((share) => share === 0).length;
  return (
    <Panel part="coverage" title={text.coverageTitle} caption={text.coverageCaption}>
      <ul class={kinds.length > 16 ? 'coverage many' : 'coverage'}>
        {kinds.map(({ label, share, mean }, kind) => {
          const visits = shares[kind] ?? 0;
          const words = text.kind(label ?? String(kind), percent(share), percent(visits));
          return (
            <li key={kind} title={words} data-missed={shares[kind] === 0 || undefined}>
              <Diagram>
                {({ width, height, unit }) => {
                  const bar = (side: number, part: number): string =>
                    boxPath(
                      [(width + side) / 2, height],
                      [width / 2 + side * Math.min(0.39 * width, 2 * unit), height * (1 - part / tallest)],
                    );
                  return [<Fill colour="data" d={bar(-1, share)} />, <Fill colour="fantasy" d={bar(1, visits)} />];
                }}
              </Diagram>
              <Tiles label={words} values={mean} of={of} palette="ink" />
            </li>
          );
        })}
      </ul>
      {trails && <p data-testid="missed">{text.missed(missed, kinds.length)}</p>}
    </Panel>
  );
}
