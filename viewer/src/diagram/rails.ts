// Edges that run beside the nodes. A bundle of them into one node shares a rail.
import { arrowhead, EVERYTHING, rounded, type Band, type Box, type Point, type Stroke } from "./paths";
import type { Link } from "./ranks";

export const LANE_WIDTH = 10;
export const CLEARANCE = 8;

export interface Rail<Edge> {
  edges: Edge[];
  lane: number;
}

/** Short rails get the inner lanes. Bundles that find no lane are left over. */
export function layRails<Edge extends Link>(
  bundles: Edge[][],
  rankOf: (node: number) => number,
  laneCount: number,
): { rails: Rail<Edge>[]; lanes: number; leftOver: Edge[][] } {
  const spans = bundles.map((group) => {
    const ranks = group.map(({ from }) => rankOf(from));
    return { group, first: Math.min(rankOf(group[0]!.to), ...ranks), last: Math.max(rankOf(group[0]!.to), ...ranks) };
  });
  const lanes: (typeof spans)[] = [];
  const rails: Rail<Edge>[] = [];
  const leftOver: Edge[][] = [];
  for (const span of spans.sort((a, b) => a.last - a.first - (b.last - b.first))) {
    const free = lanes.findIndex((lane) => lane.every(({ first, last }) => last < span.first || first > span.last));
    const lane = free < 0 ? lanes.length : free;
    if (lane >= laneCount) leftOver.push(span.group);
    else {
      (lanes[lane] ??= []).push(span);
      rails.push({ edges: span.group, lane });
    }
  }
  return { rails, lanes: lanes.length, leftOver };
}

export interface Terminal {
  box: Box;
  band: Band;
  /** Another box of its rank stands between it and the rail. */
  blocked: boolean;
}

/** A whole number of dashes of every style. */
const DASH_PERIOD = 9;

/**
 * `slot` keeps apart the rails of different kinds that meet one box. The line stops soon after it leaves `sight`,
 * because a browser works out every dash of a path, however far away.
 */
export function railStroke(from: Terminal, to: Terminal, railX: number, slot: number, sight = EVERYTHING): Stroke {
  const isLeft = railX < from.box.x;
  const side = ({ box }: Terminal, inset = 0): number => (isLeft ? box.x + inset : box.x + box.width - inset);
  const exitY = from.box.y + from.box.height - (from.box.height < 40 ? 4 + 4 * slot : 8 + 7 * slot);
  const below = from.band.bottom + 5 + 4 * slot;
  const exitX = side(from, 30 + 8 * slot);
  const exit: Point[] = from.blocked
    ? [
        [exitX, from.box.y + from.box.height],
        [exitX, below],
        [railX, below],
      ]
    : [
        [side(from), exitY],
        [railX, exitY],
      ];
  const entryY = to.box.y + (to.box.height < 40 ? 7 : 12);
  const above = to.band.top - 14;
  const entry: Point[] = to.blocked
    ? [
        [railX, above],
        [side(to, 16), above],
        [side(to, 16), to.box.y],
      ]
    : [
        [railX, entryY],
        [side(to), entryY],
      ];
  const cut = (points: Point[]): Point[] => {
    const ys = points.map(([, y]) => y);
    const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
    const dashes = (length: number): number => Math.floor(length / DASH_PERIOD) * DASH_PERIOD;
    if (bottom < sight.top) return [[railX, bottom + dashes(sight.top - bottom)]];
    return top > sight.bottom ? [[railX, top - dashes(top - sight.bottom)]] : points;
  };
  return { line: rounded([...cut(exit), ...cut(entry)]), head: arrowhead(entry) };
}
