// Where the network's units, edges and weights go.
import type { FactorPicture, NetworkPicture } from '#engine';
import type { Place, Room } from '../../../ui/plot/index.ts';

/** In rem: the room that one weight needs. It does not follow the number, so that nothing jumps during learning. */
const LABEL = { width: 2.9, height: 1.9 };

interface Layout {
  place(unit: number): Place;
  /** One for each factor. */
  routes: Route[];
}

/** A factor's line, and the spot on it where its weight is written. */
interface Route {
  path: string;
  spot: Place;
  /** The ends of an edge between the layers. Those cross, so their spots are chosen together. */
  ends?: Edge;
}

type Edge = [from: Place, to: Place];

function between([x0, y0]: Place, [x1, y1]: Place, share: number): Place {
  return [x0 + share * (x1 - x0), y0 + share * (y1 - y0)];
}

/** A point of the Bézier curve with these control points. */
function alongCurve([first = [0, 0], ...rest]: Place[], share: number): Place {
  if (rest.length === 0) return first;
  return alongCurve(
    rest.map((to, index) => between(rest[index - 1] ?? first, to, share)),
    share,
  );
}

/** Two rows, with edges inside a layer arching outwards; or a ring, when there is only one layer. */
export function layOut({ units, factors, visible, restricted }: NetworkPicture, room: Room, radius: number): Layout {
  const { width, height, unit: rem } = room;
  const hidden = units.length - visible;
  const middle: Place = [width / 2, height / 2];
  const margin = radius + (restricted ? 3.2 : 5.6) * rem;
  const place = (unit: number): Place => {
    if (hidden === 0) {
      const [turn, reach] = [
        (2 * Math.PI * (unit - 0.5)) / visible,
        Math.min(width, height) / 2 - radius - (visible === 4 ? 1 : 2.4) * rem,
      ];
      return [middle[0] + reach * Math.sin(turn), middle[1] - reach * Math.cos(turn)];
    }
    return unit < visible
      ? [(width * (unit + 0.5)) / visible, height - margin]
      : [(width * (unit - visible + 0.5)) / hidden, margin];
  };
  const route = ({ units: [first = 0, second] }: FactorPicture): Route => {
    const from = place(first);
    const outwards = first < visible ? 1 : -1;
    const straight = (to: Place, share: number): Route => ({
      path: `M${from.join(' ')}L${to.join(' ')}`,
      spot: between(from, to, share),
    });
    if (second === undefined) {
      const stalk = radius + (hidden === 0 ? 2.8 : 1.9) * rem;
      if (hidden === 0)
        return straight(between(from, middle, -stalk / Math.hypot(from[0] - middle[0], from[1] - middle[1])), 1);
      return straight([from[0], from[1] + outwards * stalk], 1);
    }
    const to = place(second);
    if (hidden === 0) return straight(to, visible === 4 && second - first === 2 ? 0.32 : 0.5);
    if (first < visible !== second < visible) return { ...straight(to, 0.5), ends: [from, to] };
    if (second - first === 1) return straight(to, 0.5);
    const isWidest = second - first > 2;
    const handle = from[1] + outwards * (radius + (isWidest ? 7.4 : 5.6) * rem);
    const [start, end] = [between(from, to, 0.15)[0], between(from, to, 0.85)[0]];
    // Above the middle of a shorter arch stands a bias, so its weight is written to one side.
    const share = isWidest ? 0.5 : first === 1 ? 0.68 : 0.32;
    const controls: Place[] = [from, [start, handle], [end, handle], to];
    return { path: `M${from.join(' ')}C${controls.slice(1).flat().join(' ')}`, spot: alongCurve(controls, share) };
  };
  const routes = factors.map(route);
  const taken = [...units.map((_, unit) => place(unit)), ...routes.flatMap(({ spot, ends }) => (ends ? [] : [spot]))];
  const edges = routes.flatMap(({ ends }) => (ends ? [ends] : []));
  const spots = spotsAlong(edges, taken, rem);
  return {
    place,
    routes: routes.map((each) => ({ ...each, spot: (each.ends && spots[edges.indexOf(each.ends)]) ?? each.spot })),
  };
}

/**
 * Moves each weight between the layers along its edge, to where it covers no other weight and as few other edges as
 * it can, and otherwise to near the middle. `taken` holds the places of the units and of the other weights.
 */
function spotsAlong(edges: Edge[], taken: Place[], rem: number): Place[] {
  const isNear = ([x0, y0]: Place, [x1, y1]: Place, reach: number): boolean =>
    Math.abs(x1 - x0) < reach * LABEL.width * rem && Math.abs(y1 - y0) < reach * LABEL.height * rem;
  const shares = Array.from({ length: 37 }, (_, index) => 0.14 + 0.02 * index);
  const spots: Place[] = [];
  for (const edge of edges) {
    const cost = (share: number): number => {
      const spot = between(...edge, share);
      const covered = [...taken, ...spots].filter((other) => isNear(spot, other, 1));
      const edgesWithin = (reach: number): number =>
        edges.filter((other) => other !== edge && isNear(spot, between(...other, share), reach)).length;
      return 100 * covered.length + edgesWithin(0.5) + 0.3 * edgesWithin(1.1) + Math.abs(share - 0.45);
    };
    spots.push(
      between(
        ...edge,
        shares.reduce((best, share) => (cost(share) < cost(best) ? share : best)),
      ),
    );
  }
  return spots;
}
