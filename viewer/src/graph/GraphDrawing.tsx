import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { AwaitGraph, EntryPoint, GraphEdge } from "../data/model";
import { fullTitleOf, labelOf } from "../data/names";
import { groupBy, useReport, type Report } from "../data/report";
import { LETTER_WIDTH } from "../diagram/cards";
import { descent, stack, type Box, type Stroke } from "../diagram/paths";
import { CLEARANCE, LANE_WIDTH, layRails, railStroke, type Terminal } from "../diagram/rails";
import { arrange } from "../diagram/ranks";
import { clip, fullPlace, plural, shortName, unqualified } from "../ui/format";
import { coroutineRoute, href } from "../ui/route";
import { useScroll, useViewport } from "../ui/viewport";
import { frameSize } from "../ui/widgets";
import { describeEdge, ELIDED } from "./CallLists";
import { closingCalls, indexOf, neighbourhood, type Call, type Extent, type GraphNode } from "./neighbourhood";

const NODE_HEIGHT = 46;
const REMARK_HEIGHT = 15;
const INSET = 10;
/** Room for two flags. */
const NARROWEST_ANALYSED = 136;
const NAME_COLUMNS = 42;
const MARGIN = 16;
const GAP = 44;

interface Layout {
  nodes: (GraphNode & Caption)[];
  boxes: Box[];
  arrows: (Call & Stroke)[];
  width: number;
  height: number;
}

interface Caption {
  title: string;
  size: string;
  more: string;
  remarks: string[];
  width: number;
}

const WITHOUT_FRAME: Record<string, string> = {
  ordinary: "ordinary function, no frame",
  library: "in a library, not followed",
  indirect: "no known target",
};

/** What the calls that lead to a node say of it. On a chain, the entry point says which frames are elided. */
function remarksOn(id: number, incoming: GraphEdge[], entry?: EntryPoint): string[] {
  const position = entry?.chain.indexOf(id) ?? -1;
  const isElided =
    position >= 0 && entry?.elided
      ? entry.elided.includes(position)
      : incoming.length > 0 && incoming.every(({ elided }) => elided);
  const targets = Math.max(0, ...incoming.map((edge) => edge.targets ?? 0));
  const route =
    targets > 1
      ? `heaviest of ${targets} targets`
      : entry?.chosen?.includes(position)
        ? "heaviest target of its call"
        : incoming.some(({ kind }) => kind === "indirect") && "called indirectly";
  return [isElided && ELIDED, route].filter((remark) => typeof remark === "string");
}

function captionOf({ coroutines }: Report, node: GraphNode, incoming: GraphEdge[], entry?: EntryPoint): Caption {
  const { id = -1, name = "", omitted } = node;
  const summary = coroutines[id];
  const title = clip(shortName(summary ? labelOf(summary) : name) || "indirect call", NAME_COLUMNS);
  const size = summary ? frameSize(summary) : (WITHOUT_FRAME[incoming[0]?.kind ?? ""] ?? "not analysed");
  const more = omitted > 0 ? `+${plural(omitted, "callee")}` : "";
  const remarks = summary ? remarksOn(id, incoming, entry) : [];
  if (summary?.instance) remarks.unshift(clip(unqualified(summary.instance), NAME_COLUMNS));
  const letters = Math.max(title.length, size.length + more.length + 1, ...remarks.map(({ length }) => length));
  const width = Math.max(summary ? NARROWEST_ANALYSED : 0, letters * LETTER_WIDTH + 2 * INSET);
  return { title, size, more, remarks, width };
}

function layOut(report: Report, graph: AwaitGraph, extent: Extent): Layout {
  const { nodes: around, calls } = neighbourhood(graph, extent);
  const callsTo = groupBy(calls, ({ to }) => to);
  const nodes = around.map((node, at) => {
    const incoming = (callsTo.get(at) ?? []).map(({ edge }) => edge);
    return { ...node, ...captionOf(report, node, incoming, extent.entry) };
  });
  const closing = closingCalls(nodes.length, calls);
  const forward = calls.filter((call) => !closing.has(call));
  const widths = nodes.map(({ width }) => width);
  const ranks = arrange(widths, forward);
  const rankOf = (node: number): number => ranks.nodes[node]!.rank;
  const { rails, lanes } = layRails([...groupBy(closing, ({ to }) => to).values()], rankOf, Infinity);
  const left = MARGIN + CLEARANCE + lanes * LANE_WIDTH;
  const { boxes, bands } = stack(
    ranks.nodes,
    (node) => ({ width: widths[node]!, height: NODE_HEIGHT + nodes[node]!.remarks.length * REMARK_HEIGHT }),
    [left, MARGIN + 8],
    GAP,
  );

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
  node,
  box,
  flags,
  heavy,
}: {
  node: GraphNode & Caption;
  box: Box;
  flags: string[];
  heavy: boolean;
}): VNode {
  const summary = useReport().coroutines[node.id ?? -1];
  const { title, size, more, remarks } = node;
  const card = (
    <g class={`node ${heavy ? "heaviest" : ""} ${summary ? "" : "idle"}`} transform={`translate(${box.x} ${box.y})`}>
      <title>{summary ? `${fullTitleOf(summary)}, ${fullPlace(summary.location)}` : node.name}</title>
      <rect class="card" width={box.width} height={box.height} rx={6} />
      <text class="title" x={INSET} y={19}>
        {title}
      </text>
      <text class={summary ? "" : "quiet"} x={INSET} y={36}>
        {size}
      </text>
      {more && (
        <text class="amount quiet" x={box.width - INSET} y={36}>
          {more}
        </text>
      )}
      {remarks.map((remark, at) => (
        <text key={at} class={remark === ELIDED ? "inside" : "quiet"} x={INSET} y={36 + (at + 1) * REMARK_HEIGHT}>
          {remark}
        </text>
      ))}
      {flags.map((flag, at) => (
        <g key={flag} class={`flag ${flag}`} transform={`translate(${at === 0 ? box.width - 66 : 6} -8)`}>
          <rect width={60} height={14} rx={4} />
          <text class="letter" x={30} y={10.5}>
            {flag}
          </text>
        </g>
      ))}
    </g>
  );
  return summary ? <a href={href(coroutineRoute(node.id!))}>{card}</a> : card;
}

export function GraphDrawing({ graph, ...extent }: Extent & { graph: AwaitGraph }): VNode {
  const report = useReport();
  const { core, entry, focus } = extent;
  const isChain = entry !== undefined;
  const { nodes, boxes, arrows, width, height } = useMemo(
    () => layOut(report, graph, extent),
    [graph, core.join(), entry, focus],
  );
  const { cycleOf } = indexOf(graph);
  const entries = useMemo(() => new Set(graph.entries.map(({ chain }) => chain[0])), [graph]);
  const viewport = useViewport();
  const scale = Math.max(0.8, Math.min(1.15, viewport.width / width));
  const middleOfFirst = (boxes[0]!.x + boxes[0]!.width / 2) * scale;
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
            <title>{`${fullPlace(arrow.edge.location)}: ${describeEdge(report, arrow.edge)}`}</title>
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
