// Arranges the nodes of a graph without cycles in ranks, one below the other.
import { Graph, layout } from "@dagrejs/dagre";

export interface Link {
  from: number;
  to: number;
}

export interface Ranks {
  /** For each node, its rank and the x of its middle. */
  nodes: { rank: number; x: number }[];
  /** For each link, the x at which it passes each rank between its ends. */
  passages: number[][];
  width: number;
}

export function arrange(widths: number[], links: Link[]): Ranks {
  const graph = new Graph({ multigraph: true });
  // With nodes of one height and gaps of another, a y is a rank.
  const [height, gap] = [2, 8];
  graph.setGraph({ nodesep: 22, edgesep: 14, ranksep: gap });
  widths.forEach((width, node) => graph.setNode(`${node}`, { width, height }));
  links.forEach(({ from, to }, at) => graph.setEdge(`${from}`, `${to}`, {}, `${at}`));
  layout(graph);

  const rankAt = (y: number): number => (y - height / 2) / (height + gap);
  const nodes = widths.map((_, node) => {
    const { x, y } = graph.node(`${node}`) as { x: number; y: number };
    return { rank: Math.round(rankAt(y)), x };
  });
  const passages = links.map(({ from, to }, at) => {
    const { points } = graph.edge(`${from}`, `${to}`, `${at}`) as { points: { x: number; y: number }[] };
    // Between its ends a link has a point in each gap and in each rank.
    return points.slice(1, -1).flatMap(({ x }, index) => (index % 2 === 1 ? [x] : []));
  });
  const left = Math.min(...nodes.map(({ x }, node) => x - widths[node]! / 2), ...passages.flat());
  const right = Math.max(...nodes.map(({ x }, node) => x + widths[node]! / 2), ...passages.flat());
  return {
    nodes: nodes.map(({ rank, x }) => ({ rank, x: x - left })),
    passages: passages.map((xs) => xs.map((x) => x - left)),
    width: right - left,
  };
}

export const inOneColumn = (count: number, nodeWidth: number): Ranks => ({
  nodes: Array.from({ length: count }, (_, rank) => ({ rank, x: nodeWidth / 2 })),
  passages: [],
  width: nodeWidth,
});
