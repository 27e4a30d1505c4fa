// The part of the await graph around a coroutine that is small enough to draw.
import type { AwaitGraph, EntryPoint, GraphEdge } from "../data/model";
import { cached, groupBy } from "../data/report";

const MOST_NODES = 20;
const MOST_CALLERS = 4;
/** Calls between coroutines that are drawn anyway. */
const MOST_CROSS_CALLS = 12;

export interface GraphNode {
  /** Absent for a callee that no analysed unit defines. */
  id?: number;
  name?: string;
  /** How many of its calls are not drawn. */
  omitted: number;
}

export interface Call {
  from: number;
  to: number;
  edge: GraphEdge;
}

export interface Extent {
  /** The coroutines that must be drawn. */
  core: number[];
  /** Given when `core` is its heaviest chain. */
  entry?: EntryPoint;
  focus?: number;
}

const calleeOf = ({ callee, callee_name }: GraphEdge): number | string => callee ?? callee_name;

export const indexOf = cached(({ edges, cycles }: AwaitGraph) => {
  // Of several calls of one callee, the costliest stands for all: awaited, and not elided.
  const cost = ({ awaited, elided }: GraphEdge): number => 2 * Number(awaited) + Number(!elided);
  const calls = [...groupBy(edges, (edge) => `${edge.caller} ${calleeOf(edge)}`).values()].map(
    (same) => same.sort((a, b) => cost(b) - cost(a))[0]!,
  );
  return {
    callsFrom: groupBy(calls, ({ caller }) => caller),
    edgesFrom: groupBy(edges, ({ caller }) => caller),
    callsTo: groupBy(calls, ({ callee }) => callee),
    cycleOf: new Map(cycles.flatMap((members, cycle) => members.map((id) => [id, cycle]))),
  };
});

/** Takes the `core` first, then the callers of `focus`, then callees breadth first. A chain is never cut short. */
export function neighbourhood(
  graph: AwaitGraph,
  { core, entry, focus }: Extent,
): { nodes: GraphNode[]; calls: Call[] } {
  const { callsFrom, callsTo } = indexOf(graph);
  const places = new Map<number | string, number>();
  const room = Math.max(MOST_NODES, entry ? core.length : 0);
  const add = (key: number | string): void =>
    void (places.has(key) || places.size >= room || places.set(key, places.size));
  const outgoing = (key: number | string): GraphEdge[] => (typeof key === "number" && callsFrom.get(key)) || [];

  const callers = focus === undefined ? [] : (callsTo.get(focus) ?? []).slice(0, MOST_CALLERS);
  const essential = new Set(callers);
  core.forEach(add);
  core.forEach((id, at) =>
    outgoing(id).forEach((edge) => edge.callee === core[(at + 1) % core.length] && essential.add(edge)),
  );
  const explored = new Set<number | string>(places.keys());
  callers.forEach(({ caller }) => add(caller));
  for (const key of explored)
    for (const edge of outgoing(key)) {
      const callee = calleeOf(edge);
      if (explored.has(callee)) continue;
      add(callee);
      if (!places.has(callee)) continue;
      explored.add(callee);
      essential.add(edge);
    }

  const among = [...places.keys()].flatMap(outgoing).filter((edge) => places.has(calleeOf(edge)));
  const drawn = [
    ...among.filter((edge) => essential.has(edge)),
    ...among.filter((edge) => !essential.has(edge)).slice(0, MOST_CROSS_CALLS),
  ];
  return {
    nodes: [...places.keys()].map((key) => ({
      ...(typeof key === "number" ? { id: key } : { name: key }),
      omitted: outgoing(key).length - drawn.filter(({ caller }) => caller === key).length,
    })),
    calls: drawn.map((edge) => ({ from: places.get(edge.caller)!, to: places.get(calleeOf(edge))!, edge })),
  };
}

/** The calls that close a cycle, by depth-first search. Without them the rest can be ranked. */
export function closingCalls(count: number, calls: Call[]): Set<Call> {
  const closing = new Set<Call>();
  const [seen, open] = [new Set<number>(), new Set<number>()];
  const visit = (node: number): void => {
    if (seen.has(node)) return;
    seen.add(node);
    open.add(node);
    for (const call of calls.filter(({ from }) => from === node)) {
      if (open.has(call.to)) closing.add(call);
      else visit(call.to);
    }
    open.delete(node);
  };
  for (let node = 0; node < count; node++) visit(node);
  return closing;
}
