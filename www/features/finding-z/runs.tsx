// The three panels about one round's runs.
import type { ReadonlySignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { formatNumber } from '../../ui/format.ts';
import { Panel } from '../../ui/panel.tsx';
import { Bars, bins, Curve, linePath, Plot, roundUp, Stroke, type Place, type Tick } from '../../ui/plot/index.ts';
import { Tiles } from '../../ui/tiles.tsx';
import { zText } from './text.ts';
import type { View } from './view.ts';

const MAX_COLUMNS = 9;

interface CoolingProps {
  view: View;
  mark: ReadonlySignal<number>;
}

/** Each column is the runs at one moment. The first that is still to come shows them as they are now. */
export function CoolingPanel({ view: { round, of }, mark: { value: mark } }: CoolingProps): JSX.Element {
  const { title, caption, explanation } = zText.cooling;
  const [last, units] = [round.coldness.length - 1, of.columns];
  const runs = round.pictures.length / (last + 1) / units;
  const count = Math.min(MAX_COLUMNS, last + 1);
  const ends = Array.from({ length: count }, (_, column) => Math.round((column * last) / (count - 1)));
  const marks = ends.map((end, column) => (mark > (ends[column - 1] ?? -1) ? Math.min(end, mark) : undefined));
  const values = useMemo(() => {
    const grid = new Float32Array(runs * count * units);
    marks.forEach((shown, column) => {
      for (let run = 0; shown !== undefined && run < runs; run++) {
        const start = (shown * runs + run) * units;
        grid.set(round.pictures.subarray(start, start + units), (run * count + column) * units);
      }
    });
    return grid;
  }, [round, mark]);
  return (
    <Panel
      part="cooling"
      {...{ title, caption, explanation }}
      math={tex`w \leftarrow w \cdot \frac{e^{-F_{c'}(v)}}{e^{-F_c(v)}}`}
    >
      <Tiles values={values} of={of} gridColumns={count} palette="fantasy" label={title} testId="cooling">
        <p class="coldness note">
          {marks.map((shown) => (
            <span>{round.coldness[shown ?? -1]?.toFixed(2)}</span>
          ))}
        </p>
      </Tiles>
    </Panel>
  );
}

export function FanPanel({ view: { round }, mark: { value: mark } }: CoolingProps): JSX.Element {
  const { title, caption, coldness, picture } = zText.fan;
  const reach = useMemo(() => roundUp(Math.max(...round.fan.flat().map(Math.abs))), [round]);
  const x = round.coldness.slice(0, mark + 1);
  return (
    <Panel part="fan" title={title} caption={caption}>
      <Plot label={picture(round.fan.length)} x={{ range: [0, 1], name: coldness }} y={{ range: [-reach, reach] }}>
        {(frame) => {
          const placesOf = (run: number[]): Place[] => x.map((at, index) => [frame.x(at), frame.y(run[index] ?? 0)]);
          return (
            <>
              <Stroke d={round.fan.map(placesOf).map(linePath).join('')} colour="fantasy" opacity={0.4} width={0.05} />
              <Curve x={x} values={round.fan[0]?.slice(0, mark + 1) ?? []} colour="accent" />
            </>
          );
        }}
      </Plot>
    </Panel>
  );
}

export function SharesPanel({ view: { round, hasAnswer } }: { view: View }): JSX.Element {
  const text = zText.shares;
  const percent = (share: number): string => `${Number((100 * share).toPrecision(3))}%`;
  const [shares, top] = [round.shares, roundUp(round.shares[0] ?? 1, [1, 2, 3, 4, 6, 8, 10])];
  const ticks = [0, top / 2, top].map((share): Tick => [share, percent(share)]);
  return (
    <Panel
      part="shares"
      title={text.title}
      class={hasAnswer ? '' : 'to-come'}
      caption={text.caption(formatNumber(round.effectiveRuns, 2))}
    >
      <Plot
        label={text.picture(percent(shares[0] ?? 0))}
        x={{ range: bins(round.shares.length), ticks: [] }}
        y={{ range: [0, top], ticks }}
      >
        <Bars values={shares} colour="fantasy" />
        <Bars values={shares.slice(0, 1)} colour="accent" />
      </Plot>
    </Panel>
  );
}
