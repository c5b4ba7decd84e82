// Paints the map. Places come as x, then y, for each point.
import { methodSpec, type MapGround } from '#engine';
import type { Trails } from '../../../engine/services/inspecting.ts';
import { look, rem } from '../../../ui/appearance.ts';
import { scaleOf, type Place, type Scale } from '../../../ui/plot/index.ts';
import type { Size } from '../../../ui/use-size.ts';

export type Placer = (points: ArrayLike<number>, index: number) => Place;

/** Every particle's whole trail at once would hide the map. */
const SHORT_TRAIL = 5;

/** Whether a particle is the same chain from one look to the next. */
export function hasTrails({ source }: Trails): boolean {
  return source === 'frozen' || methodSpec(source).origin === 'last-update';
}

/** Fits the data into the room. A particle beyond the room is held at its edge. */
export function placerFor({ points }: MapGround, room: Size): Placer {
  const scale = (axis: number, length: number): Scale => {
    const values = points.filter((_, index) => index % 2 === axis).sort();
    // A few far-flung rows would squeeze all the others.
    const outliers = Math.floor(values.length / 300);
    const [low = 0, high = 0] = [values[outliers], values.at(-1 - outliers)];
    const share = scaleOf([low, high], [0.08, 0.92]);
    return (value) => length * Math.max(0.01, Math.min(0.99, share(value)));
  };
  const [x, y] = [scale(0, room.width), scale(1, room.height)];
  return (from, index) => [x(from[2 * index] ?? 0), room.height - y(from[2 * index + 1] ?? 0)];
}

function dot(context: CanvasRenderingContext2D, [x, y]: Place, radius: number): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

export function drawData(context: CanvasRenderingContext2D, { points }: MapGround, place: Placer): void {
  const count = points.length / 2;
  const radius = rem() * (count > 200 ? 0.2 : 0.7);
  Object.assign(context, { fillStyle: look.value.colours.data, globalAlpha: 0.3 });
  for (let row = 0; row < count; row++) dot(context, place(points, row), radius);
}

/** `arrived` runs from 0 to 1 as the particles cover their last stretch. */
export function drawFantasy(
  context: CanvasRenderingContext2D,
  trails: Trails,
  place: Placer,
  { selected, arrived }: { selected: number; arrived: number },
): void {
  const [{ colours }, unit] = [look.value, rem()];
  const present = trails.looks.slice(-1);
  const looks = hasTrails(trails) ? trails.looks : trails.starts ? [trails.starts, ...present] : present;
  const count = (present[0]?.length ?? 0) / 2;
  context.lineCap = 'round';

  const drawParticle = (index: number, isSelected: boolean): void => {
    const way = (isSelected ? looks : looks.slice(-SHORT_TRAIL)).map((points) => place(points, index));
    const [toX, toY] = way.pop() as Place;
    const [fromX, fromY] = way.at(-1) ?? [toX, toY];
    const head: Place = [fromX + (toX - fromX) * arrived, fromY + (toY - fromY) * arrived];
    const colour = isSelected ? colours.ink : colours.fantasy;
    Object.assign(context, { strokeStyle: colour, lineWidth: unit * (isSelected ? 0.15 : 0.1) });
    way.forEach((from, stretch) => {
      context.globalAlpha = (isSelected ? 0.25 : 0) + (0.65 * (stretch + 1)) / way.length;
      context.stroke(new Path2D(`M${from.join()}L${(way[stretch + 1] ?? head).join()}`));
    });
    Object.assign(context, { globalAlpha: 1, fillStyle: isSelected ? colours.ink : colours.canvas });
    dot(context, head, unit * (isSelected ? 0.58 : 0.42));
    context.fillStyle = colours.fantasy;
    dot(context, head, unit * (isSelected ? 0.4 : 0.33));
    if (!hasTrails(trails) || !trails.stuck?.includes(index)) return;
    Object.assign(context, { strokeStyle: colours.fourth, lineWidth: unit * 0.16 });
    context.beginPath();
    context.arc(...head, unit * 0.72, 0, 2 * Math.PI);
    context.stroke();
  };
  for (let index = 0; index < count; index++) if (index !== selected) drawParticle(index, false);
  drawParticle(selected, true);
}
