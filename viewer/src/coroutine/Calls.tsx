// The coroutines that this one calls, and why each call allocates.
import type { VNode } from "preact";
import type { Call, GraphEdge } from "../data/model";
import { titleOf } from "../data/names";
import { useReport } from "../data/report";
import { describeElision } from "../data/words";
import { indexOf } from "../graph/neighbourhood";
import { clip, fullPlace, shortName } from "../ui/format";
import { useLoaded } from "../ui/hooks";
import { coroutineRoute, href } from "../ui/route";
import { Notice, Paged } from "../ui/widgets";
import { PlaceLink, StateLinks, useInspection } from "./selection";

/** A call has only a name. Its edge in the await graph says which coroutine it reaches. */
function useEdgeOf({ name, location }: Call): GraphEdge | undefined {
  const report = useReport();
  const { id } = useInspection().route;
  const graph = useLoaded(() => report.graph(), []);
  const edges = graph && indexOf(graph).edgesFrom.get(id!);
  return edges?.find((edge) => edge.callee_name === name && fullPlace(edge.location) === fullPlace(location));
}

function Callee({ call }: { call: Call }): VNode {
  const { callee: id, targets = 0 } = useEdgeOf(call) ?? {};
  const callee = useReport().coroutines[id ?? -1];
  const written = <code title={call.name}>{clip(shortName(call.name), 80) || "an indirect call"}</code>;
  if (!callee) return written;
  const link = (
    <a href={href(coroutineRoute(id!))}>
      <code>{clip(titleOf(callee), 80)}</code>
    </a>
  );
  if (callee.name === call.name && targets <= 1) return link;
  return (
    <>
      {written} (reaches {link}
      {targets > 1 && `, the heaviest of ${targets}`})
    </>
  );
}

export function CallLine({ call, withState }: { call: Call; withState?: boolean }): VNode {
  const { location, awaited_at } = call;
  return (
    <p class="call">
      <Callee call={call} />, <PlaceLink place={location} />
      {withState &&
        (awaited_at === undefined ? (
          ", not awaited here"
        ) : (
          <>
            , awaited in <StateLinks states={[awaited_at]} />
          </>
        ))}
      : {describeElision(call)}.
    </p>
  );
}

export function Calls(): VNode {
  const { calls } = useInspection().coroutine;
  if (calls.length === 0) return <Notice>It calls no coroutine.</Notice>;
  return (
    <Paged items={calls} page={30}>
      {(call) => <CallLine call={call} withState />}
    </Paged>
  );
}
