// One coroutine in three linked views, and the reason for what is selected.
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { useReport, type Build } from "../data/report";
import { pictureOf } from "../diagram/picture";
import { Diagram } from "../diagram/Diagram";
import { itemsOf, sorted } from "../overview/listing";
import { neighbour, useKeys, useLoaded } from "../ui/hooks";
import { amend, go, type Route } from "../ui/route";
import { NoFrames } from "../ui/NoFrames";
import { Notice } from "../ui/widgets";
import { CodePanel } from "./CodePanel";
import { FrameTable } from "./FrameTable";
import { Heading } from "./Heading";
import { rowsOf } from "./lookup";
import { InspectionContext, selecting, selectionOf, stateToShow, withState } from "./selection";
import { Why } from "./Why";

/** A diagram wider than this gets a wider column. */
const NARROW_DIAGRAM = 460;

function Inspector({ builds, route }: { builds: Build[]; route: Route & { id: number } }): VNode {
  const { coroutine, lowered } = builds[route.variant ?? 0] ?? builds[0]!;
  const selection = useMemo(() => selectionOf(coroutine, route), [coroutine, route]);

  const stepState = (step: number): void => {
    const state = neighbour([...coroutine.states.keys()], selection.state, step);
    amend(selecting(route, { state, variable: selection.variable }));
  };
  const stepVariable = (step: number): void => {
    const stored = rowsOf(coroutine).flatMap((row) => row.variable ?? []);
    const variable = neighbour([...new Set([...stored, ...coroutine.variables.keys()])], selection.variable, step);
    amend(selecting(route, withState(coroutine, { variable }, selection.state)));
  };
  useKeys({
    j: () => stepState(1),
    k: () => stepState(-1),
    n: () => stepVariable(1),
    p: () => stepVariable(-1),
    Escape: () => go(selecting(route, {})),
  });

  return (
    <InspectionContext.Provider value={{ coroutine, route, selection, shownState: stateToShow(coroutine, selection) }}>
      <div class={`coroutine ${pictureOf(coroutine).width > NARROW_DIAGRAM ? "branching" : ""}`}>
        <Heading id={route.id} builds={builds} />
        <Diagram />
        <FrameTable />
        <Why />
        <CodePanel lowered={lowered} />
      </div>
    </InspectionContext.Provider>
  );
}

export function CoroutineView({ route }: { route: Route }): VNode | null {
  const report = useReport();
  const id = useMemo(() => route.id ?? sorted(itemsOf(report))[0]?.id, [route.id]);
  const exists = id !== undefined && id < report.coroutines.length;
  const builds = useLoaded(async () => (exists ? report.builds(id) : []), [id]);
  if (id === undefined) return <NoFrames />;
  if (!exists) return <Notice>This report has no coroutine {id}.</Notice>;
  return builds ? <Inspector key={route.variant} builds={builds} route={{ ...route, id }} /> : null;
}
