import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { AwaitGraph } from "../data/model";
import { groupBy, useReport } from "../data/report";
import { descent, stack, type Box, type Stroke } from "../diagram/paths";
import { CLEARANCE, LANE_WIDTH, layRails, railStroke, type Terminal } from "../diagram/rails";
import { arrange } from "../diagram/ranks";
import { clip, fullPlace, plural, shortName, unqualified } from "../ui/format";
import { coroutineRoute, href } from "../ui/route";
import { useScroll, useViewport } from "../ui/viewport";
import { frameSize } from "../ui/widgets";
import { closingCalls, indexOf, neighbourhood, type Call, type GraphNode } from "./neighbourhood";

const NODE = { width: 210, height: 46 };
const NAME_COLUMNS = 28;
const MARGIN = 16;
const GAP = 44;

interface Layout {
  nodes: GraphNode[];
  boxes: Box[];
  arrows: (Call & Stroke)[];
  width: number;
  height: number;
}

function layOut(graph: AwaitGraph, core: number[], focus?: number): Layout {
  const { nodes, calls } = neighbourhood(graph, core, focus);
  const closing = closingCalls(nodes.length, calls);
  const forward = calls.filter((call) => !closing.has(call));
  const ranks = arrange(nodes.length, forward, NODE.width);
  const rankOf = (node: number): number => ranks.nodes[node]!.rank;
  const { rails, lanes } = layRails([...groupBy(closing, ({ to }) => to).values()], rankOf, Infinity);
  const left = MARGIN + CLEARANCE + lanes * LANE_WIDTH;
  const { boxes, bands } = stack(ranks.nodes, () => NODE, [left, MARGIN + 8], GAP);

  const byRank = groupBy(boxes.keys(), rankOf);
  const terminal = (node: number): Terminal => ({
    box: boxes[node]!,
    band: bands[rankOf(node)]!,
    blocked: byRank.get(rankOf(node))!.some((other) => boxes[other]!.x < boxes[node]!.x),
  });
  const down = forward.map((call, at) => {
    const passed = bands.slice(rankOf(call.from), rankOf(call.to) + 1);
    return {
      ...call,
      ...descent(
        boxes[call.from]!,
        boxes[call.to]!,
        passed,
        ranks.passages[at]!.map((x) => x + left),
      ),
    };
  });
  const up = rails.flatMap(({ edges, lane }) =>
    edges.map((call) => ({
      ...call,
      ...railStroke(terminal(call.from), terminal(call.to), left - CLEARANCE - (lane + 1) * LANE_WIDTH, 0),
    })),
  );
  return {
    nodes,
    boxes,
    arrows: [...down, ...up],
    width: left + ranks.width + MARGIN,
    height: bands.at(-1)!.bottom + MARGIN,
  };
}

function NodeCard({
  node: { id, name = "", omitted },
  box,
  flags,
  heavy,
}: {
  node: GraphNode;
  box: Box;
  flags: string[];
  heavy: boolean;
}): VNode {
  const summary = useReport().coroutines[id ?? -1];
  const card = (
    <g class={`node ${heavy ? "heaviest" : ""} ${summary ? "" : "idle"}`} transform={`translate(${box.x} ${box.y})`}>
      <title>{summary ? `${summary.name}, ${fullPlace(summary.location)}` : name}</title>
      <rect class="card" {...NODE} rx={6} />
      <text class="title" x={10} y={19}>
        {clip(summary ? shortName(summary.name) : unqualified(name) || "indirect call", NAME_COLUMNS)}
      </text>
      <text class={summary ? "" : "quiet"} x={10} y={36}>
        {summary ? frameSize(summary) : "not analysed: size unknown"}
      </text>
      {omitted > 0 && <text class="amount quiet" x={NODE.width - 10} y={36}>{`+${plural(omitted, "callee")}`}</text>}
      {flags.map((flag, at) => (
        <g key={flag} class={`flag ${flag}`} transform={`translate(${at === 0 ? NODE.width - 66 : 6} -8)`}>
          <rect width={60} height={14} rx={4} />
          <text class="letter" x={30} y={10.5}>
            {flag}
          </text>
        </g>
      ))}
    </g>
  );
  return summary ? <a href={href(coroutineRoute(id!))}>{card}</a> : card;
}

interface Props {
  graph: AwaitGraph;
  /** The coroutines that must be drawn. */
  core: number[];
  /** Whether `core` is an entry point's heaviest chain. */
  isChain: boolean;
  focus?: number;
}

export function GraphDrawing({ graph, core, isChain, focus }: Props): VNode {
  const { nodes, boxes, arrows, width, height } = useMemo(
    () => layOut(graph, core, focus),
    [graph, core.join(), focus],
  );
  const { cycleOf } = indexOf(graph);
  const entries = useMemo(() => new Set(graph.entries.map(({ chain }) => chain[0])), [graph]);
  const viewport = useViewport();
  const scale = Math.max(0.8, Math.min(1.15, viewport.width / width));
  const middleOfFirst = (boxes[0]!.x + NODE.width / 2) * scale;
  useScroll(viewport, "left", () => middleOfFirst - viewport.width / 2, [boxes, viewport.width]);
  useScroll(viewport, "top", () => 0, [boxes]);

  const looksOf = ({ edge: { caller, callee = -1, awaited, elided } }: Call): string[] => [
    elided ? "elided" : awaited ? "" : "started",
    isChain && core.includes(caller) && core[core.indexOf(caller) + 1] === callee ? "heavy" : "",
    awaited && cycleOf.has(caller) && cycleOf.get(caller) === cycleOf.get(callee) ? "cycle" : "",
  ];
  const flagsOf = (id = -1): string[] =>
    [entries.has(id) && "entry", cycleOf.has(id) && "cycle"].filter((flag) => flag !== false);
  return (
    <div class="scroller" ref={viewport.ref} tabIndex={0} role="group" aria-label="Await graph">
      <svg class="drawing" width={width * scale} height={height * scale} viewBox={`0 0 ${width} ${height}`}>
        {arrows.map((arrow) => (
          <g key={`${arrow.from} ${arrow.to}`} class={`arrow ${looksOf(arrow).join(" ")}`}>
            <title>{fullPlace(arrow.edge.location)}</title>
            <path class="line" d={arrow.line} />
            <path class="head" d={arrow.head} />
          </g>
        ))}
        {nodes.map((node, at) => (
          <NodeCard
            key={node.id ?? node.name}
            node={node}
            box={boxes[at]!}
            flags={flagsOf(node.id)}
            heavy={isChain ? core.includes(node.id ?? -1) : node.id === focus && focus !== undefined}
          />
        ))}
      </svg>
    </div>
  );
}
