import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { MapGround } from '#engine';
import type { Trails } from '../../../engine/services/inspecting.ts';
import { look, rem } from '../../../ui/appearance.ts';
import { animate, cleared, emsOf } from '../../../ui/canvas.ts';
import { useSize } from '../../../ui/use-size.ts';
import { useInspection } from '../inspection.ts';
import { drawData, drawFantasy, placerFor } from './draw.ts';
import { LINE, placeLabels, type Box } from './labels.ts';
import { mapText as text } from './text.ts';

export const LOOK_MILLISECONDS = 350;

interface MapCanvasProps {
  ground: MapGround;
  trails: Trails | undefined;
  selected: number;
}

export function MapCanvas({ ground, trails, selected }: MapCanvasProps): JSX.Element {
  const { particle } = useInspection().view;
  const frame = useRef<HTMLDivElement>(null);
  const below = useRef<HTMLCanvasElement>(null);
  const above = useRef<HTMLCanvasElement>(null);
  const room = useSize(frame);
  const place = useMemo(() => placerFor(ground, room), [ground, room]);
  const theme = look.value;
  const labels = useMemo(() => {
    const wanted = ground.kinds.flatMap(({ label, centre }) => (label ? [{ text: label, at: place(centre, 0) }] : []));
    const emsOfBold = (words: string): number => emsOf(words, 'bold');
    return frame.current ? placeLabels(wanted, room, rem(), emsOfBold, keysOn(frame.current)) : [];
  }, [place, theme]);
  const setOutAt = useMemo(() => performance.now(), [trails]);

  useLayoutEffect(() => {
    const context = cleared(below.current, room);
    if (context) drawData(context, ground, place);
  }, [place, theme]);
  useLayoutEffect(() => {
    // Picking a particle on the way must not send them all back.
    const gone = Math.min(1, (performance.now() - setOutAt) / LOOK_MILLISECONDS);
    return animate((1 - gone) * LOOK_MILLISECONDS, (share) => {
      const context = cleared(above.current, room);
      if (context && trails) drawFantasy(context, trails, place, { selected, arrived: gone + (1 - gone) * share });
    });
  }, [place, theme, trails, selected]);

  const selectNearest = ({ offsetX, offsetY }: MouseEvent): void => {
    const points = trails?.looks.at(-1);
    if (!points) return;
    const distances = Array.from({ length: points.length / 2 }, (_, index) => {
      const [x, y] = place(points, index);
      return Math.hypot(x - offsetX, y - offsetY);
    });
    particle.value = distances.indexOf(Math.min(...distances));
  };
  return (
    <div class="map-canvas" ref={frame}>
      <canvas ref={below} role="img" aria-label={text.dataPicture} data-testid="map-data" />
      <canvas
        ref={above}
        role="img"
        aria-label={text.fantasyPicture}
        data-testid="map-fantasy"
        onClick={selectNearest}
      />
      {labels.map(({ text: label, x, y, width, size }) => (
        <b
          aria-hidden="true"
          style={{ left: `${x}px`, top: `${y}px`, width: `${width}px`, fontSize: `${size}px`, lineHeight: `${LINE}` }}
        >
          {label}
        </b>
      ))}
    </div>
  );
}

/** The keys to the two directions, which lie over the map's corners. */
function keysOn(frame: HTMLElement): Box[] {
  const { left, top } = frame.getBoundingClientRect();
  return [...(frame.parentElement?.querySelectorAll('.direction') ?? [])].map((key) => {
    const { x, y, width, height } = key.getBoundingClientRect();
    return { x: x - left + width / 2, y: y - top + height / 2, width, height };
  });
}
