import { look, rem } from '../../ui/appearance.ts';
import { formatTick } from '../../ui/format.ts';
import { palettes } from '../../ui/palette.ts';
import { shellText } from '../../ui/text/shell.ts';
import type { Size } from '../../ui/use-size.ts';
import { POINTS_PER_HILL, POINTS_PER_LEG, type Profile } from './profile.ts';
import { inks, type Brush } from './surface.tsx';
import { watchText as text } from './text.ts';

/** The first fantasies are drawn this much smaller than the other pictures. */
const VALLEY = 0.72;

/** Where a profile lies on a canvas, in CSS pixels. */
export interface Frame {
  x: (point: number) => number;
  y: (point: number) => number;
  yOf: (height: number) => number;
  left: number;
  right: number;
  /** The side of a picture. */
  side: number;
}

export function frameOf({ width, height }: Size, { across, heights, reach: [low = 0, high = 1] }: Profile): Frame {
  const [unit, hills] = [rem(), across.length / POINTS_PER_HILL];
  const side = Math.round(Math.min(0.22 * height, (0.26 * width) / hills));
  const [left, right] = [2.4 * unit + (VALLEY * side) / 2, width - (VALLEY * side) / 2 - 1];
  // Pictures stand on the hills, and hang below the valleys.
  const [top, bottom] = [side + 0.5 * unit, height - VALLEY * side - 0.9 * unit];
  const yOf = (nats: number): number => bottom - ((nats - low) / (high - low)) * (bottom - top);
  const x = (point: number): number => left + ((across[point] ?? 0) / hills) * (right - left);
  return { x, y: (point) => yOf(heights[point] ?? 0), yOf, left, right, side };
}

export function drawTerrain(brush: Brush, profile: Profile, pointed: number | undefined): void {
  const frame = frameOf(brush, profile);
  const { colours, style } = look.value;
  Object.assign(brush.context, { font: `${0.85 * rem()}px ${style.fontFamily}`, lineJoin: 'round', lineCap: 'round' });
  drawHeights(brush, frame, profile);
  drawGround(brush, frame, profile);
  drawPushes(brush, frame, profile);
  drawPictures(brush, frame, profile);
  if (pointed !== undefined) dot(brush, frame.x(pointed), frame.y(pointed), colours.ink);
}

/** The largest of 1, 2, 5, 10, 20, … that is no larger than `size`. */
function roundDown(size: number): number {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * (size >= 5 * power ? 5 : size >= 2 * power ? 2 : 1);
}

function write({ context }: Brush, words: string, x: number, y: number, align: CanvasTextAlign, colour: string): void {
  Object.assign(context, { textAlign: align, textBaseline: 'middle', fillStyle: colour });
  context.fillText(words, x, y);
}

function dot({ context }: Brush, x: number, y: number, colour: string): void {
  context.beginPath();
  context.arc(x, y, 0.36 * rem(), 0, 2 * Math.PI);
  Object.assign(context, { fillStyle: colour, strokeStyle: look.value.colours.surface, lineWidth: 0.12 * rem() });
  context.fill();
  context.stroke();
}

function drawHeights(brush: Brush, { yOf, left, right }: Frame, { reach: [low = 0, high = 1] }: Profile): void {
  const { colours } = look.value;
  const [step, edge] = [roundDown((high - low) / 1.7), 2.1 * rem()];
  for (let tick = Math.ceil(low / step); tick * step <= high; tick++) {
    const y = Math.round(yOf(tick * step));
    brush.context.fillStyle = `${colours.line}99`;
    brush.context.fillRect(left, y, right - left, 1);
    write(brush, formatTick(tick * step), edge, y, 'right', colours.muted);
  }
  write(brush, shellText.kinds.exact, 1, yOf(high) - 2.5 * rem(), 'left', colours.muted);
  write(brush, shellText.nats, 1, yOf(high) - 1.4 * rem(), 'left', colours.muted);
}

function drawGround({ context, height }: Brush, { x, y, yOf, left, right }: Frame, { heights, reach }: Profile): void {
  const { accent } = look.value.colours;
  const ridge = new Path2D();
  heights.forEach((_, point) => ridge.lineTo(x(point), y(point)));
  const ground = new Path2D(ridge);
  ground.lineTo(right, height);
  ground.lineTo(left, height);
  const shade = context.createLinearGradient(0, yOf(reach[1] ?? 1), 0, height);
  shade.addColorStop(0, `${accent}4d`);
  shade.addColorStop(1, `${accent}05`);
  Object.assign(context, { fillStyle: shade, strokeStyle: accent, lineWidth: 0.17 * rem() });
  context.fill(ground);
  context.stroke(ridge);
}

/** One update moves the ground by a thirtieth of its height, so the arrows have a scale of their own, and a key to it. */
function drawPushes(brush: Brush, { x, y, side, right }: Frame, { pushes, reach: [, , longest = 1] }: Profile): void {
  const { colours } = look.value;
  const perNat = (0.9 * side) / longest;
  pushes.forEach((nats, index) => {
    const isUp = index % 2 === 0;
    const point = Math.floor(index / 2) * POINTS_PER_HILL + (isUp ? 2 : 1) * POINTS_PER_LEG;
    arrow(brush, x(point), y(point) + 0.6 * rem(), nats * perNat, isUp ? colours.data : colours.fantasy);
  });
  const key = roundDown(longest / 2);
  const [words, end] = [text.arrowKey(formatTick(key)), right - (VALLEY * side) / 2 - 0.3 * rem()];
  const keyX = end - brush.context.measureText(words).width - 0.7 * rem();
  arrow(brush, keyX, brush.height - 0.3 * rem() - key * perNat, key * perNat, colours.muted);
  write(brush, words, end, brush.height - 0.7 * rem(), 'right', colours.muted);
}

/** It hangs from `top`, and points up if `length` is positive. */
function arrow({ context }: Brush, x: number, top: number, length: number, colour: string): void {
  const size = Math.abs(length);
  const [tip, tail] = length > 0 ? [top, top + size] : [top + size, top];
  const head = Math.min(0.8 * rem(), 0.6 * size);
  const [neck, shaft] = [tip + Math.sign(length) * head, 0.2 * head];
  context.fillStyle = colour;
  context.fill(
    new Path2D(`M${x} ${tip}L${x + 0.6 * head} ${neck}H${x + shaft}V${tail}H${x - shaft}V${neck}H${x - 0.6 * head}z`),
  );
}

function drawPictures(brush: Brush, { x, y, side, left }: Frame, { pictures, heights }: Profile): void {
  const [{ colours }, hills] = [look.value, heights.length / POINTS_PER_HILL];
  const gap = (brush.hasMargin ? 0.15 : 0.6) * rem();
  const draw = (index: number, phase: 'data' | 'fantasy', middle: number, top: number, size: number): void => {
    const square = { x: Math.round(middle - size / 2), y: Math.round(top), size };
    brush.picture(pictures, index, (brush.hasMargin ? inks : palettes).value[phase], square);
  };
  // A picture stands clear of the highest ground beneath it.
  const topAt = (middle: number): number => {
    const reach = (brush.hasMargin ? 0.4 : 0.6) * side;
    const beneath = heights.map((_, point) => (Math.abs(x(point) - middle) < reach ? y(point) : Infinity));
    return Math.max(0, Math.min(...beneath) - gap - side);
  };

  const small = Math.round(VALLEY * side);
  for (let hill = 0; hill <= hills; hill++) {
    const valley = Math.min(hill * POINTS_PER_HILL, heights.length - 1);
    brush.context.globalAlpha = 0.6;
    draw(3 * hill, 'fantasy', x(valley), Math.min(y(valley) + gap + 0.2 * rem(), brush.height - small), small);
    dot(brush, x(valley), y(valley), colours.fantasy);
    brush.context.globalAlpha = 1;
  }
  write(brush, text.firstFantasy, left + small / 2 + 0.3 * rem(), brush.height - 0.7 * rem(), 'left', colours.muted);

  for (let hill = 0; hill < hills; hill++) {
    const [fantasy, row] = [hill * POINTS_PER_HILL + POINTS_PER_LEG, hill * POINTS_PER_HILL + 2 * POINTS_PER_LEG];
    // As the fantasy closes in, the two pictures stand side by side over their points.
    const spread = Math.max(0, (brush.hasMargin ? 0.85 : 1.1) * side - (x(row) - x(fantasy))) / 2;
    for (const [point, phase, middle] of [
      [fantasy, 'fantasy', x(fantasy) - spread],
      [row, 'data', x(row) + spread],
    ] as const) {
      draw(point / POINTS_PER_LEG, phase, middle, topAt(middle), side);
      dot(brush, x(point), y(point), colours[phase]);
    }
  }
}
