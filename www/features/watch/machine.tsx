// The network, as a textbook draws it: the hidden layer above, and below it the data and the fantasy.
import './machine.css';
import type { JSX } from 'preact';
import { useCallback, useMemo, useRef, useState } from 'preact/hooks';
import type { Push, Scene } from '#engine';
import type { Layout } from '../../engine/layout.ts';
import type { Run } from '../../state/run/run.ts';
import { isNarrow } from '../../ui/appearance.ts';
import { formatNumber } from '../../ui/format.ts';
import { largest, palettes } from '../../ui/palette.ts';
import { Panel } from '../../ui/panel.tsx';
import { LogZGuess } from '../../ui/run/log-z-guess.tsx';
import { originOfFantasy } from '../../ui/text/particles.ts';
import { useSize } from '../../ui/use-size.ts';
import { fantasyPictures } from '../../ui/weighted-particles.ts';
import type { Beat } from './story.ts';
import { Stream } from './stream.tsx';
import { inks, Surface, type Brush, type Ink } from './surface.tsx';
import { watchText as text } from './text.ts';
import { UnitCard } from './unit-card.tsx';

const UNITS_ON_A_PHONE = 6;
/** Weights smaller than this look faint, so that the filters are seen to grow out of nothing. */
const MIN_WEIGHT_SCALE = 0.2;
/** Colours scaled to the very largest weight would wash out the others. */
const CLIPPED_AT = 0.45;

interface MachineProps {
  run: Run;
  live: Scene;
  held: Scene;
  beat: Beat | undefined;
  alone: Push | undefined;
}

export function Machine({ run, live, held, beat, alone }: MachineProps): JSX.Element {
  const pushed = (beat ? held : live).balance;
  const [of, settings] = [run.data.summary, run.settings.value];
  const units = Math.min(held.dataHidden.length, isNarrow.value ? UNITS_ON_A_PHONE : Infinity);
  const [pointed, setPointed] = useState<number>();
  const isMoving = run.isMoving.value && !beat;
  const states = (beat === 'up' ? held.dataHidden : held.fantasyHidden).slice(0, units);
  const words = text.words(run.dataName);
  const heldFantasy = useMemo(() => fantasyPictures(held.fantasy, held.particleWeights, of), [held]);
  const liveFantasy = useMemo(() => fantasyPictures(live.fantasy, live.particleWeights, of), [live]);
  // A copy that learns from one phase alone has a guess of its own, which the run's log Z says nothing of.
  const guess = alone ? undefined : live.particleWeights?.logZGuess;
  return (
    <Panel
      part="machine"
      title={text.machine}
      heading={<h2>{text.hiddenUnits(units, settings.hidden)}</h2>}
      caption={text.unitsCaption}
    >
      <div class="machine" data-beat={beat} data-moving={isMoving || undefined} style={{ '--units': units }}>
        <div class="hidden-layer" onPointerLeave={(event) => event.pointerType === 'mouse' && setPointed(undefined)}>
          <Filters filters={live.filters} units={units} of={of} />
          {states.map((state, unit) => (
            <button
              class="unit"
              style={{ '--on': state }}
              aria-label={text.unit(unit)}
              aria-expanded={pointed === unit}
              onPointerEnter={() => setPointed(unit)}
              onFocus={() => setPointed(unit)}
              onBlur={() => setPointed(undefined)}
            />
          ))}
        </div>
        <Edges up={held.dataHidden.slice(0, units)} down={held.fantasyHidden.slice(0, units)} />
        <div class="visible-layer">
          <div class="batch data">
            <h3>{text.data}</h3>
            <p class="note">{text.dataOrigin(words)}</p>
            <Stream values={live.data} palette="data" of={of} isMoving={isMoving} />
          </div>
          <Particle values={held.data} palette="data" phase="data" of={of} />
          <Pushes up={alone === 'negative' ? 0 : pushed.up} down={alone === 'positive' ? 0 : pushed.down} />
          <Particle {...heldFantasy} phase="fantasy" of={of} />
          <div class="batch fantasy">
            <h3>{text.fantasy}</h3>
            {guess === undefined ? (
              <p class="note">{originOfFantasy(settings)}</p>
            ) : (
              <LogZGuess run={run} guess={guess} />
            )}
            <Stream {...liveFantasy} of={of} isMoving={isMoving} />
          </div>
        </div>
        {pointed !== undefined && pointed < units && <UnitCard key={pointed} run={run} unit={pointed} />}
      </div>
    </Panel>
  );
}

function Filters({ filters, units, of }: { filters: Float32Array; units: number; of: Layout }): JSX.Element {
  const target = useMemo(() => {
    const weights = filters.subarray(0, units * of.columns);
    return { weights, scale: Float32Array.of(Math.max(MIN_WEIGHT_SCALE, CLIPPED_AT * largest(weights))) };
  }, [filters, units]);
  const draw = useCallback(
    (brush: Brush, { weights, scale }: typeof target) => {
      const [size, pitch] = [brush.height, brush.width / units];
      for (let unit = 0; unit < units; unit++)
        brush.picture(
          weights,
          unit,
          palettes.value.weights,
          { x: (unit + 0.5) * pitch - size / 2, y: 0, size },
          scale[0],
        );
    },
    [units],
  );
  return <Surface target={target} draw={draw} of={of} milliseconds={150} label={text.filters} testId="weights" />;
}

type ParticleProps = { values: Float32Array; palette: Ink; phase: 'data' | 'fantasy'; of: Layout };

function Particle({ values, palette, phase, of }: ParticleProps): JSX.Element {
  const target = useMemo(() => ({ pixels: values.subarray(0, of.columns) }), [values]);
  const draw = useCallback(
    (brush: Brush, { pixels }: typeof target) =>
      brush.picture(pixels, 0, inks.value[palette], { x: 0, y: 0, size: brush.width }),
    [palette],
  );
  return (
    <div class={`particle ${phase}`}>
      <Surface target={target} draw={draw} of={of} milliseconds={0} label={text[phase]} testId={`${phase}-particles`} />
    </div>
  );
}

/** Each edge stands for all the weights between one hidden unit and the pixels. It is lit while the unit is on. */
function Edges({ up, down }: { up: number[]; down: number[] }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(frame);
  const box = (selector: string): DOMRect | undefined =>
    frame.current?.parentElement?.querySelector(selector)?.getBoundingClientRect();
  const [own, layer] = [frame.current?.getBoundingClientRect(), box('.hidden-layer')];
  const fan = (phase: 'data' | 'fantasy', states: number[]): [line: string, state: number][] => {
    const tile = box(`.particle.${phase}`);
    if (!own || !layer || !tile) return [];
    return states.map((state, unit) => {
      const share = (unit + 0.5) / states.length;
      const low = [tile.left - own.left + (0.2 + 0.6 * share) * tile.width, height] as const;
      const high = [layer.left - own.left + share * layer.width, 0] as const;
      const [[x0, y0], [x1, y1]] = phase === 'data' ? [low, high] : [high, low];
      const line = `M${x0} ${y0}C${x0} ${height / 2} ${x1} ${height / 2} ${x1} ${y1}`;
      return [line, state];
    });
  };
  const fans = { data: fan('data', up), fantasy: fan('fantasy', down) };
  return (
    <div class="edges" ref={frame}>
      <svg width={width} height={height} aria-hidden="true">
        <path class="wires" d={[...fans.data, ...fans.fantasy].map(([line]) => line).join('')} />
        {Object.entries(fans).map(([phase, lines]) =>
          lines.map(([line, state]) => (
            <path class={`signal ${phase}`} style={{ '--on': state }} d={line} pathLength={1} />
          )),
        )}
      </svg>
    </div>
  );
}

/** The two parts of the update, each averaged over its own particles. The longer arrow has the whole height. */
function Pushes({ up, down }: { up: number; down: number }): JSX.Element {
  const longest = Math.max(Math.abs(up), Math.abs(down)) || 1;
  const arrow = (phase: string, nats: number): JSX.Element => (
    <div class={`push ${phase}`} style={{ '--length': Math.abs(nats) / longest }}>
      <i data-direction={nats < 0 ? 'down' : 'up'} />
      <b>{formatNumber(Math.abs(nats), Math.abs(nats) < 0.1 ? 1 : 2)}</b>
    </div>
  );
  return (
    <div class="pushes" role="img" aria-label={text.pushes(formatNumber(up, 2), formatNumber(down, 2))}>
      {arrow('data', up)}
      {arrow('fantasy', down)}
      <p class="note">{text.pushUnit}</p>
    </div>
  );
}
