// Who awaits whom: entry points and what they cost, cycles, and one coroutine's neighbours.
import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { AwaitGraph, EntryPoint } from "../data/model";
import { titleOf } from "../data/names";
import { cached, useReport, type Report } from "../data/report";
import { bytes, clip, fullPlace, plural, shortName, shortPlace } from "../ui/format";
import { neighbour, useKeys, useLoaded } from "../ui/hooks";
import { NoFrames } from "../ui/NoFrames";
import { amend, coroutineRoute, href, type Route } from "../ui/route";
import { frameSize, Notice, Paged, Panel } from "../ui/widgets";
import { CallsOf, ChainOf, Members } from "./CallLists";
import { GraphDrawing } from "./GraphDrawing";
import { indexOf } from "./neighbourhood";

const LINKS_SHOWN = 12;

/** Something to look at: an entry point, a cycle or a coroutine. */
interface Subject {
  route: Route;
  core: number[];
  entry?: EntryPoint;
}

function peakOf({ peak_bytes, unbounded, lower_bound, estimated, chain }: EntryPoint): string {
  if (chain.length === 0) return "unknown";
  return unbounded ? "unbounded" : `${lower_bound ? "at least " : ""}${estimated ? "~" : ""}${bytes(peak_bytes)}`;
}

const subjectsOf = cached((graph: AwaitGraph): [title: string, subjects: Subject[]][] => {
  const { callsFrom, callsTo } = indexOf(graph);
  const started = new Set(graph.entries.map(({ chain }) => chain[0]));
  const roots = [...callsFrom.keys()].filter((id) => !callsTo.has(id) && !started.has(id));
  return [
    [
      "Entry points",
      graph.entries.map((entry, at) => ({ route: { view: "graph", entry: at }, core: entry.chain, entry })),
    ],
    ["Cycles", graph.cycles.map((core, cycle) => ({ route: { view: "graph", cycle }, core }))],
    ["No known caller", roots.map((id) => ({ route: { view: "graph", id }, core: [id] }))],
  ];
});

function Choice({ subject: { route, core, entry }, current }: { subject: Subject; current: boolean }): VNode {
  const first = useReport().coroutines[core[0] ?? -1];
  return (
    <a class="choice" href={href(route)} aria-current={current}>
      <code>{first ? titleOf(first) : shortName(entry?.callee_name || "indirect call")}</code>
      <b>{entry ? peakOf(entry) : route.cycle === undefined ? frameSize(first!) : plural(core.length, "coroutine")}</b>
      <span class="aside">
        {entry ? `from ${shortName(entry.caller)}, ${shortPlace(entry.location)}` : shortPlace(first!.location)}
      </span>
    </a>
  );
}

function Links({ ids, toRoute }: { ids: number[]; toRoute: (id: number) => Route }): VNode {
  const { coroutines } = useReport();
  return (
    <>
      {ids.slice(0, LINKS_SHOWN).map((id, at) => (
        <span key={id}>
          {at > 0 && ", "}
          <a href={href(toRoute(id))}>
            <code>{clip(titleOf(coroutines[id]!), 64)}</code>
          </a>{" "}
          {frameSize(coroutines[id]!)}
        </span>
      ))}
      {ids.length > LINKS_SHOWN && ` and ${ids.length - LINKS_SHOWN} more`}
    </>
  );
}

function describe(graph: AwaitGraph, { route, core, entry }: Subject): [ComponentChildren, ComponentChildren] {
  if (entry)
    return [
      <>
        Peak memory: {peakOf(entry)}
        {!entry.unbounded && core.length > 0 && ` in ${plural(entry.allocations, "allocation")}`}
      </>,
      <p>
        Started by <code>{shortName(entry.caller)}</code> at{" "}
        <span title={fullPlace(entry.location)}>{shortPlace(entry.location)}</span>.
        {entry.unbounded && " It reaches a cycle, and each round adds frames."}
        {entry.lower_bound && " It reaches a callee that was not analysed, whose frame is not counted."}
      </p>,
    ];
  if (route.cycle !== undefined) return ["A cycle: each round adds frames", undefined];
  const callers = (indexOf(graph).callsTo.get(core[0]) ?? []).map(({ caller }) => caller);
  return [
    <>
      Callers and callees of <Links ids={core} toRoute={coroutineRoute} />
    </>,
    <p>
      {callers.length === 0 ? (
        "No analysed coroutine calls it."
      ) : (
        <>
          Called by <Links ids={callers} toRoute={(id) => ({ view: "graph", id })} />
        </>
      )}
    </p>,
  ];
}

function Explorer({ graph, route }: { graph: AwaitGraph; route: Route }): VNode {
  const { coroutines } = useReport();
  const sections = subjectsOf(graph);
  const all = useMemo(() => sections.flatMap(([, subjects]) => subjects), [sections]);
  const listed = all.find(
    ({ route: { id, entry, cycle } }) => id === route.id && entry === route.entry && cycle === route.cycle,
  );
  const subject =
    listed ?? (route.id !== undefined && route.id < coroutines.length ? { route, core: [route.id] } : all[0]);
  const move = (by: number): void => amend(neighbour(all, subject, by)?.route ?? route);
  useKeys({ j: () => move(1), k: () => move(-1) });
  if (!subject && coroutines.length === 0) return <NoFrames />;
  if (!subject) return <Notice>No coroutine in this result calls another, and none is seen to be started.</Notice>;

  const [heading, account] = describe(graph, subject);
  return (
    <div class="master">
      <Panel title="Start from" area="choices">
        <div class="scroller">
          {sections.map(
            ([title, subjects]) =>
              subjects.length > 0 && (
                <div key={title}>
                  <h3>{title}</h3>
                  <Paged items={subjects} page={30} including={Math.max(0, subjects.indexOf(subject))}>
                    {(each) => <Choice subject={each} current={each === subject} />}
                  </Paged>
                </div>
              ),
          )}
        </div>
      </Panel>
      <Panel title="Await graph" area="graph" tools={<span class="aside">Click a coroutine to open it.</span>}>
        <div class="prose">
          <h1>{heading}</h1>
          {account}
        </div>
        {subject.core.length > 0 && (
          <div class="drawing-and-list">
            <GraphDrawing graph={graph} core={subject.core} entry={subject.entry} focus={subject.route.id} />
            <div key={href(subject.route)} class="scroller prose calls" tabIndex={0} role="group" aria-label="Calls">
              {subject.entry ? (
                <ChainOf graph={graph} entry={subject.entry} />
              ) : subject.route.cycle === undefined ? (
                <CallsOf graph={graph} id={subject.core[0]!} />
              ) : (
                <Members ids={subject.core} />
              )}
            </div>
          </div>
        )}
        <p class="legend">
          <span>
            <i class="stroke resume" /> awaits
          </span>
          <span>
            <i class="stroke heavy" /> heaviest chain
          </span>
          <span>
            <i class="stroke elided" /> elided: its frame is inside the caller's
          </span>
          <span>
            <i class="stroke destroy" /> starts without awaiting
          </span>
          <span>
            <span class="tag bad">cycle</span> recursive
          </span>
        </p>
      </Panel>
    </div>
  );
}

export async function prepareGraph(report: Report): Promise<void> {
  subjectsOf(await report.graph());
}

export function GraphView({ route }: { route: Route }): VNode | null {
  const report = useReport();
  const graph = useLoaded(() => report.graph(), []);
  return graph ? <Explorer graph={graph} route={route} /> : null;
}
