import type { JSX } from 'preact';
import type { TracedSwaps } from '#engine';
import type { Layout } from '../../../engine/layout.ts';
import { Panel } from '../../../ui/panel.tsx';
import { Diagram, Stroke, type Room } from '../../../ui/plot/index.ts';
import { Tiles } from '../../../ui/tiles.tsx';
import { stagesText } from './stages-text.ts';

/** More would be too small to see. */
const MAX_RUNGS = 10;

/** One chain on every rung of the tempering ladder: where each state stood, where the swaps took it, and what it became. */
export function SwapsPanel({ swaps, of }: { swaps: TracedSwaps; of: Layout }): JSX.Element {
  const text = stagesText.swaps;
  const rungs = swaps.coldness.slice(0, MAX_RUNGS);
  const column = (values: Float32Array, label: string): JSX.Element[] =>
    rungs.map((_, rung) => (
      <Tiles
        values={values.subarray(rung * of.columns, (rung + 1) * of.columns)}
        of={of}
        palette="fantasy"
        label={label}
      />
    ));
  const accepted = swaps.offers.filter(({ isAccepted }) => isAccepted).length;
  return (
    <Panel
      part="swaps"
      title={text.title}
      caption={[text.caption, swaps.coldness.length > MAX_RUNGS && text.coldest(MAX_RUNGS)].filter(Boolean).join(' ')}
      math={tex`\min\big(1,\; e^{F_c(v) + F_{c'}(v') - F_c(v') - F_{c'}(v)}\big)`}
      explanation={text.explanation}
    >
      <div class="ladder" style={{ '--rungs': rungs.length }}>
        <span class="note">{text.coldness}</span>
        {rungs.map((coldness) => (
          <b>{coldness.toFixed(2)}</b>
        ))}
        <span class="note">{text.before}</span>
        {column(swaps.before, text.before)}
        <span class="note">{text.chance}</span>
        <Diagram label={text.accepted(accepted, swaps.offers.length)}>
          {(room) => <Crossings swaps={swaps} rungs={rungs.length} {...room} />}
        </Diagram>
        <span class="note">{text.after}</span>
        {column(swaps.after, text.after)}
      </div>
    </Panel>
  );
}

function Crossings({ swaps, rungs, width, height, unit }: Room & { swaps: TracedSwaps; rungs: number }): JSX.Element {
  const y = (rung: number): number => Math.min(height, ((rung + 0.5) * height) / rungs);
  // The chances stand on the left, between lines that have not yet begun to bend.
  const [bend, middle] = [3.2 * unit, (3.2 * unit + width) / 2];
  return (
    <>
      {swaps.cameFrom.map(
        (from, to) =>
          Math.min(from, to) < rungs && (
            <Stroke
              d={`M0 ${y(from)}H${bend}C${middle} ${y(from)} ${middle} ${y(to)} ${width} ${y(to)}`}
              colour={from === to ? 'line' : 'accent'}
            />
          ),
      )}
      {swaps.offers.slice(0, rungs - 1).map(({ chance, isAccepted }, colder) => (
        <text class={isAccepted ? 'tick mark' : 'tick'} x={0.2 * unit} y={y(colder + 0.5)}>
          {chance < 0.005 ? '< 1' : Math.round(100 * chance)}%{isAccepted && ' ✓'}
        </text>
      ))}
    </>
  );
}
