// SVG paths for edges.
export type Point = [x: number, y: number];

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A vertical extent. */
export interface Band {
  top: number;
  bottom: number;
}

export const EVERYTHING: Band = { top: -Infinity, bottom: Infinity };

const ARROW_LENGTH = 7;
const CORNER = 7;

/** Straight runs with rounded corners. */
export function rounded(points: Point[]): string {
  const toward = ([x, y]: Point, [toX, toY]: Point): string => {
    const length = Math.hypot(toX - x, toY - y) || 1;
    const share = Math.min(CORNER / length, 0.5);
    return `${x + (toX - x) * share} ${y + (toY - y) * share}`;
  };
  const steps = points.map((point, at) => {
    const [before, after] = [points[at - 1], points[at + 1]];
    if (!before || !after) return `${before ? "L" : "M"}${point.join(" ")}`;
    return `L${toward(point, before)}Q${point.join(" ")} ${toward(point, after)}`;
  });
  return steps.join("");
}

/** A triangle whose tip is the last point. */
export function arrowhead(points: Point[]): string {
  const [[fromX, fromY], [x, y]] = points.slice(-2) as [Point, Point];
  const [dx, dy] = [Math.sign(x - fromX) * ARROW_LENGTH, Math.sign(y - fromY) * ARROW_LENGTH];
  return `M${x} ${y}l${-dx - dy / 2} ${-dy - dx / 2}l${dy} ${dx}z`;
}

export interface Stroke {
  line: string;
  head: string;
}

/** Down from one box to another. It bends only between ranks, so it crosses no box. */
export function descent(from: Box, to: Box, bands: Band[], passages: number[]): Stroke {
  const middle = ({ x, width }: Box): number => x + width / 2;
  const port = (box: Box, aim: number): number =>
    middle(box) + Math.max(-0.4, Math.min(0.4, (aim - middle(box)) / box.width / 2)) * box.width;
  const xs = [port(from, passages[0] ?? middle(to)), ...passages, port(to, passages.at(-1) ?? middle(from))];
  const bends = xs.slice(1).map((x, at) => {
    const start = bands[at]!.bottom;
    const end = bands[at + 1]!.top - (at + 2 === xs.length ? ARROW_LENGTH : 0);
    const between = (start + end) / 2;
    return `V${start}C${xs[at]} ${between} ${x} ${between} ${x} ${end}`;
  });
  const x = xs.at(-1)!;
  return {
    line: `M${xs[0]} ${from.y + from.height}${bends.join("")}`,
    head: arrowhead([
      [x, to.y - 1],
      [x, to.y],
    ]),
  };
}

/** Stacks the ranks, and puts each box at the top of its rank. */
export function stack(
  nodes: { rank: number; x: number }[],
  size: (node: number) => { width: number; height: number },
  origin: Point,
  gap: number,
): { boxes: Box[]; bands: Band[] } {
  const heights: number[] = [];
  nodes.forEach(({ rank }, node) => (heights[rank] = Math.max(heights[rank] ?? 0, size(node).height)));
  const bands: Band[] = [];
  for (const height of heights) {
    const top = bands.length > 0 ? bands.at(-1)!.bottom + gap : origin[1];
    bands.push({ top, bottom: top + (height ?? 0) });
  }
  const boxes = nodes.map(({ rank, x }, node) => ({
    ...size(node),
    x: origin[0] + x - size(node).width / 2,
    y: bands[rank]!.top,
  }));
  return { boxes, bands };
}
