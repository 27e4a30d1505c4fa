// Edges that run beside the nodes. All those of one kind into one node share a rail.
import { groupBy } from "../data/report";
import { arrowhead, rounded, type Band, type Box, type Point, type Stroke } from "./paths";
import type { Link } from "./ranks";

export const LANE_WIDTH = 10;
export const CLEARANCE = 8;

export interface Rail<Edge> {
  edges: Edge[];
  lane: number;
}

/** Short rails get the inner lanes. Those that find no lane are left over. */
export function layRails<Edge extends Link & { kind: string }>(
  edges: Edge[],
  rankOf: (node: number) => number,
  laneCount: number,
): { rails: Rail<Edge>[]; lanes: number; leftOver: Edge[] } {
  const spans = [...groupBy(edges, ({ kind, to }) => `${kind} ${to}`).values()].map((group) => {
    const ranks = [rankOf(group[0]!.to), ...group.map(({ from }) => rankOf(from))];
    return { group, first: Math.min(...ranks), last: Math.max(...ranks) };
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
  return { rails, lanes: lanes.length, leftOver: leftOver.flat() };
}

export interface Terminal {
  box: Box;
  band: Band;
  /** Another box of its rank stands between it and the rail. */
  blocked: boolean;
}

/** `slot` keeps apart the rails of different kinds that meet one box. */
export function railStroke(from: Terminal, to: Terminal, railX: number, slot: number): Stroke {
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
  return { line: rounded([...exit, ...entry]), head: arrowhead(entry) };
}
