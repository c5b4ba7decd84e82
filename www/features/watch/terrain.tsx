import './terrain.css';
import type { JSX } from 'preact';
import { useCallback, useMemo, useRef, useState } from 'preact/hooks';
import type { Push, Scene } from '#engine';
import type { Layout } from '../../engine/layout.ts';
import { isNarrow } from '../../ui/appearance.ts';
import { formatNumber } from '../../ui/format.ts';
import { Panel } from '../../ui/panel.tsx';
import { shellText } from '../../ui/text/shell.ts';
import { Tiles } from '../../ui/tiles.tsx';
import { useSize } from '../../ui/use-size.ts';
import { drawTerrain, frameOf } from './draw-terrain.ts';
import { pictureOn, pointOf, POINTS_PER_LEG, profileOf, type Profile } from './profile.ts';
import type { Story } from './story.ts';
import { Surface, type Brush } from './surface.tsx';
import { watchText as text } from './text.ts';

const HILLS_ON_A_PHONE = 2;
/** Until the hills have this share of the height, there is room above them to say what the line is. */
const FLAT_SHARE = 0.2;
/** A click, or a tap, holds for this long. Anything shorter would show nothing. */
const SHORTEST_HOLD_MILLISECONDS = 2000;

export function Terrain({ scene, of, story }: { scene: Scene; of: Layout; story: Story }): JSX.Element {
  return (
    <Panel
      part="terrain"
      title={text.terrain}
      caption={text.terrainCaption}
      math={tex`\text{height}(v) = F_{\text{untrained}}(v) - F_{\text{now}}(v) - c`}
      explanation={[text.terrainFormula, text.arrowsFormula]}
      tools={
        <div class="alone" data-part="alone" role="group" aria-label={text.hold}>
          <span class="note">{text.hold}</span>
          <HoldButton push="positive" story={story} />
          <HoldButton push="negative" story={story} />
        </div>
      }
    >
      <Ground scene={scene} of={of} alone={story.alone.value} />
    </Panel>
  );
}

function Ground({ scene, of, alone }: { scene: Scene; of: Layout; alone: Push | undefined }): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const room = useSize(holder);
  const most = isNarrow.value ? HILLS_ON_A_PHONE : undefined;
  const hills = useMemo(() => scene.hills.slice(0, most), [scene, most]);
  const profile = useMemo(() => profileOf(hills, alone), [hills, alone]);
  const [chosen, setChosen] = useState<number>();
  const last = profile.heights.length - 1;
  const pointed = chosen === undefined ? undefined : Math.min(chosen, last);
  const draw = useCallback((brush: Brush, now: Profile) => drawTerrain(brush, now, pointed), [pointed, text.data]);

  const frame = frameOf(room, profile);
  const point = (event: PointerEvent): void => {
    const x = event.clientX - (holder.current?.getBoundingClientRect().left ?? 0);
    const away = Array.from(profile.across, (_, at) => Math.abs(frame.x(at) - x));
    setChosen(away.indexOf(Math.min(...away)));
  };
  const press = (event: KeyboardEvent): void => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!move) return;
    event.preventDefault();
    // A third of a leg at a time comes to rest on every row and every fantasy.
    setChosen(Math.max(0, Math.min(last, (pointed ?? 0) + (move * POINTS_PER_LEG) / 3)));
  };
  const there = pointed === undefined ? undefined : pointOf(hills, pointed);
  const height = there && `${formatNumber(there.height)} ${shellText.nats}, ${shellText.kinds.exact}`;
  return (
    <div
      class="ground"
      ref={holder}
      tabIndex={0}
      role="slider"
      aria-label={text.walk}
      aria-valuemax={last}
      aria-valuenow={pointed ?? 0}
      aria-valuetext={height}
      onPointerDown={point}
      onPointerMove={point}
      onPointerLeave={(event) => event.pointerType === 'mouse' && setChosen(undefined)}
      onKeyDown={press}
      onBlur={() => setChosen(undefined)}
    >
      <Surface target={profile} draw={draw} of={of} milliseconds={180} atOnce="pictures" testId="terrain" />
      <p class="sky" hidden={Math.max(...profile.heights) > FLAT_SHARE * (profile.reach[1] ?? 0)}>
        {text.sky}
      </p>
      {there && pointed !== undefined && (
        <figure
          class="floating picture-there"
          data-testid="picture-there"
          data-side={frame.x(pointed) > room.width / 2 ? 'left' : 'right'}
          style={{ '--x': `${frame.x(pointed)}px`, '--y': `${frame.y(pointed)}px` }}
        >
          <Tiles values={pictureOn(there.leg, there.flips)} of={of} palette="ink" label={text.pictureThere} />
          <figcaption class="note">{height}</figcaption>
        </figure>
      )}
    </div>
  );
}

function HoldButton({ push, story }: { push: Push; story: Story }): JSX.Element {
  const held = useRef<{ since: number; timer?: ReturnType<typeof setTimeout> }>(null);
  const press = (): void => {
    clearTimeout(held.current?.timer);
    held.current = { since: performance.now() };
    story.holdAlone(push);
  };
  const release = (): void => {
    const hold = held.current;
    if (!hold || hold.timer) return;
    const end = (): void => {
      held.current = null;
      if (story.alone.value === push) story.holdAlone(undefined);
    };
    hold.timer = setTimeout(end, hold.since + SHORTEST_HOLD_MILLISECONDS - performance.now());
  };
  const isPressKey = (event: KeyboardEvent): boolean => (event.key === ' ' || event.key === 'Enter') && !event.repeat;
  return (
    <button
      class={push}
      aria-pressed={story.alone.value === push}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        press();
      }}
      onLostPointerCapture={release}
      onKeyDown={(event) => isPressKey(event) && press()}
      onKeyUp={release}
      onBlur={release}
      onContextMenu={(event) => event.preventDefault()}
      // A screen reader sends only the click.
      onClick={() => {
        if (!held.current) press();
        release();
      }}
    >
      {text.alone[push]}
    </button>
  );
}
