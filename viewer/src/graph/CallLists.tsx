// In words, beside the drawing: a whole chain, a cycle's members, or one coroutine's calls.
import type { VNode } from "preact";
import type { AwaitGraph, EntryPoint, GraphEdge } from "../data/model";
import { fullTitleOf, titleOf } from "../data/names";
import { useReport, type Report, type Summary } from "../data/report";
import { ORDINARY, whyAllocated } from "../data/words";
import { clip, fullPlace, shortName } from "../ui/format";
import { coroutineRoute, href } from "../ui/route";
import { frameSize, Paged } from "../ui/widgets";
import { indexOf } from "./neighbourhood";

export const ELIDED = "elided into the caller";

function describeAllocation(callee: Summary, edge?: GraphEdge): string {
  if (callee.frame?.allocated === false) return "never allocated";
  return ["allocated", edge && whyAllocated(edge)].filter(Boolean).join(": ");
}

/** As `awaitlens graph` does. */
export function describeEdge({ coroutines }: Report, edge: GraphEdge): string {
  const { elided, kind, targets = 0 } = edge;
  const callee = coroutines[edge.callee ?? -1];
  if (elided) return ELIDED;
  if (kind === "ordinary") return ORDINARY;
  if (!callee) return kind === "library" ? "a library's function, which is not followed" : "unknown callee";
  const reached = `reaches ${titleOf(callee)}${targets > 1 ? `, the heaviest of ${targets}` : ""}; `;
  return (callee.name !== edge.callee_name || targets > 1 ? reached : "") + describeAllocation(callee, edge);
}

function Member({ id }: { id: number }): VNode {
  const summary = useReport().coroutines[id]!;
  return (
    <p class="member">
      <a href={href(coroutineRoute(id))}>
        <code title={fullTitleOf(summary)}>{clip(titleOf(summary), 120)}</code>
      </a>
      <b>{frameSize(summary)}</b>
    </p>
  );
}

export function Members({ ids }: { ids: number[] }): VNode {
  return (
    <>
      <h3>Members</h3>
      <Paged items={ids} page={50}>
        {(id) => <Member id={id} />}
      </Paged>
    </>
  );
}

export function ChainOf({ graph, entry: { chain, elided, chosen } }: { graph: AwaitGraph; entry: EntryPoint }): VNode {
  const { coroutines } = useReport();
  const { callsFrom } = indexOf(graph);
  return (
    <>
      <h3>Heaviest chain</h3>
      <ol class="chain">
        {chain.map((id, at) => {
          const edge = callsFrom.get(chain[at - 1] ?? -1)?.find(({ callee }) => callee === id);
          return (
            <li key={at}>
              <Member id={id} />
              <p class="aside">
                {chosen?.includes(at) && "the heaviest target of its call; "}
                {(elided?.includes(at) ?? edge?.elided) ? ELIDED : describeAllocation(coroutines[id]!, edge)}
              </p>
            </li>
          );
        })}
      </ol>
    </>
  );
}

export function CallsOf({ graph, id }: { graph: AwaitGraph; id: number }): VNode {
  const report = useReport();
  const edges = indexOf(graph).edgesFrom.get(id) ?? [];
  return (
    <>
      <h3>{edges.length > 0 ? "Its calls" : "It calls no coroutine"}</h3>
      <Paged items={edges} page={50}>
        {(edge) => {
          const callee = report.coroutines[edge.callee ?? -1];
          const title = callee?.name === edge.callee_name ? titleOf(callee) : shortName(edge.callee_name);
          const name = <code title={edge.callee_name}>{clip(title, 120) || "an indirect call"}</code>;
          return (
            <div class="call">
              <p>
                {edge.awaited ? "awaits" : "starts"}{" "}
                {edge.callee === undefined ? name : <a href={href({ view: "graph", id: edge.callee })}>{name}</a>},{" "}
                <span title={fullPlace(edge.location)}>line {edge.location.line}</span>
              </p>
              <p class="aside">{describeEdge(report, edge)}</p>
            </div>
          );
        }}
      </Paged>
    </>
  );
}
