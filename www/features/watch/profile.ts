// The terrain as arrays of fixed lengths, so that one scene's can ease into the next's.
import type { Hill, Leg } from '#engine';
import { largest } from '../../ui/palette.ts';

/** A leg that was measured in fewer places repeats some. */
export const POINTS_PER_LEG = 33;
export const POINTS_PER_HILL = 3 * POINTS_PER_LEG;
/** A trained model gains about this much for each pixel that separates a first fantasy from a row. */
const USUAL_NATS_PER_FLIP = 1.9;
/** How many pushes of the usual size make a hill of the usual height. */
const USUAL_PUSHES = 28;

export type Profile = {
  /** In hills from the left, and in nats. */
  across: Float32Array;
  heights: Float32Array;
  /** The picture at the start of each leg, and at the end of the last. */
  pictures: Float32Array;
  /** Each hill's up and down. */
  pushes: Float32Array;
  /** The lowest and the highest height that there is room for, and the longest push. */
  reach: Float32Array;
};

export function profileOf(hills: Hill[]): Profile {
  const points = hills.flatMap((_, hill) =>
    Array.from({ length: POINTS_PER_HILL }, (_, at) => pointOf(hills, hill * POINTS_PER_HILL + at)),
  );
  const legs = hills.flatMap((hill) => hill.legs);
  const last = legs.at(-1) as Leg;
  const pictures = new Float32Array((legs.length + 1) * last.start.length);
  [...legs.map(({ start }) => start), pictureOn(last, last.flips.length)].forEach((picture, index) =>
    pictures.set(picture, index * picture.length),
  );
  const heights = Float32Array.from(points, ({ height }) => height);
  const pushes = Float32Array.from(hills.flatMap(({ up, down }) => [up, down]));
  const usual = Math.max(
    1,
    (USUAL_NATS_PER_FLIP * hills.reduce((sum, hill) => sum + hill.legs[2].flips.length, 0)) / hills.length,
  );
  // A scale that kept step with the hills would hide their growth, and a fixed one their beginnings. This lies between.
  const highest = Math.max(usual / 5, ...heights);
  return {
    across: Float32Array.from(points, ({ across }) => across),
    heights,
    pictures,
    pushes,
    reach: Float32Array.of(
      Math.min(0, Math.min(...heights) + highest / 10),
      Math.max(highest, Math.sqrt(highest * usual)),
      Math.max(usual / USUAL_PUSHES, largest(pushes)),
    ),
  };
}

export interface Point {
  leg: Leg;
  flips: number;
  height: number;
  across: number;
}

/** A row stands in the middle of its hill. Its fantasy divides the slope before it as the two legs' flips do. */
export function pointOf(hills: Hill[], point: number): Point {
  const [hill, index] = [Math.floor(point / POINTS_PER_HILL), Math.floor(point / POINTS_PER_LEG) % 3];
  const { legs } = hills[hill] as Hill;
  const leg = legs[index] as Leg;
  const place = Math.round(((point % POINTS_PER_LEG) * (leg.places.length - 1)) / (POINTS_PER_LEG - 1));
  const [toFantasy, toRow] = [legs[0].flips.length, legs[1].flips.length];
  const [from = 0, to = 0] = [0, (0.5 * toFantasy) / (toFantasy + toRow || 1), 0.5, 1].slice(index);
  const share = place / (leg.places.length - 1);
  return {
    leg,
    flips: leg.places[place] ?? 0,
    height: leg.heights[place] ?? 0,
    across: hill + from + share * (to - from),
  };
}

export function pictureOn({ start, flips }: Leg, count: number): Float32Array {
  const picture = start.slice();
  for (const pixel of flips.slice(0, count)) picture[pixel] = picture[pixel] ? 0 : 1;
  return picture;
}
