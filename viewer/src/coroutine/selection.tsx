// What is chosen in one coroutine. Every view reads it, and any may change it.
import { createContext, type ComponentChildren, type VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Coroutine, Place, Share } from "../data/model";
import { isInBody, nameOf, type Part } from "../data/names";
import { useReport } from "../data/report";
import { fullPlace, runsOf, shortPlace } from "../ui/format";
import { go, href, type Route } from "../ui/route";
import { liveEntry, rowsHolding, rowsOf, statusIn } from "./lookup";

export type Selection = Pick<Route, "state" | "variable" | "slot" | "line" | "file">;

const NOTHING: Selection = { state: undefined, variable: undefined, slot: undefined, line: undefined, file: undefined };

const within = (index: number | undefined, items: unknown[] = []): number | undefined =>
  index !== undefined && index < items.length ? index : undefined;

/** A line stands for the suspension on it, or else for the variable that it declares or reads. */
function impliedBy(coroutine: Coroutine, line: number, file = coroutine.location.file): Selection {
  const isHere = (place: Place): boolean => place.line === line && place.file === file;
  const states = [...coroutine.states.entries()].filter(([, state]) => isHere(state.location));
  const [state] = states.find(([, each]) => isInBody(each)) ?? states[0] ?? [];
  if (state !== undefined) return { state };
  const declared = coroutine.variables.filter(({ location }) => isHere(location));
  const candidates = [...declared, ...coroutine.variables.filter(({ uses }) => uses.some(isHere))];
  return { variable: (candidates.find(({ id }) => rowsHolding(coroutine, id).length > 0) ?? candidates[0])?.id };
}

export const selectionFor = ({ slot, variable, state }: Share): Selection =>
  variable === undefined ? { slot, state } : { variable, state };

/** With nothing chosen, the page points at the frame's largest part. */
export function selectionOf(coroutine: Coroutine, { line, file, ...route }: Route): Selection {
  const state = within(route.state, coroutine.states);
  const row = route.slot === undefined ? undefined : rowsOf(coroutine).find((each) => each.slotIndex === route.slot);
  const variable = within(route.variable, coroutine.variables) ?? row?.variable;
  const slot = variable === undefined ? row?.slotIndex : undefined;
  if ((state ?? variable ?? slot) !== undefined) return { state, variable, slot, line, file };
  if (line !== undefined) return { ...impliedBy(coroutine, line, file), line, file };
  return coroutine.frame?.largest ? selectionFor(coroutine.frame.largest) : {};
}

/** The chosen state, or else the first that has the chosen part: if there is one, a state that needs it. */
export function stateToShow({ states }: Coroutine, selection: Selection): number | undefined {
  if (selection.state !== undefined || (selection.variable ?? selection.slot) === undefined) return selection.state;
  const needing = states.findIndex((state) => liveEntry(state, selection.variable));
  const first = needing < 0 ? states.findIndex((state) => statusIn(state, selection)) : needing;
  return first < 0 ? undefined : first;
}

/** Chooses a part, and keeps the chosen state if the part is in it. */
export function withState({ states }: Coroutine, part: Part, state: number | undefined): Selection {
  return state !== undefined && statusIn(states[state]!, part) ? { ...part, state } : part;
}

export const selecting = (route: Route, selection: Selection): Route => ({
  ...route,
  ...NOTHING,
  ...selection,
  pane: undefined,
});

export interface Inspection {
  coroutine: Coroutine;
  route: Route;
  selection: Selection;
  /** The state that the panels scroll to. */
  shownState?: number;
}

export const InspectionContext = createContext<Inspection | undefined>(undefined);

export function useInspection(): Inspection & { select: (selection: Selection) => void } {
  const inspection = useContext(InspectionContext)!;
  return { ...inspection, select: (selection) => go(selecting(inspection.route, selection)) };
}

export function SelectLink({
  to,
  title,
  children,
}: {
  to: Selection;
  title?: string;
  children: ComponentChildren;
}): VNode {
  return (
    <a href={href(selecting(useInspection().route, to))} title={title}>
      {children}
    </a>
  );
}

export function VariableLink({ variable, state }: { variable: number; state?: number }): VNode {
  const { coroutine, selection } = useInspection();
  const name = nameOf(coroutine.variables[variable]!);
  if (variable === selection.variable) return <code class="clipped">{name}</code>;
  return (
    <SelectLink to={{ variable, state }} title={name}>
      <code class="clipped">{name}</code>
    </SelectLink>
  );
}

/** Shows a place in the source, and keeps the rest of the selection. It is no link if the report lacks the file. */
export function PlaceLink({ place }: { place: Place }): VNode {
  const report = useReport();
  const { coroutine, route, selection } = useInspection();
  if (place.line === 0) return <>an unknown line</>;
  const isHome = place.file === coroutine.location.file;
  const text = isHome ? `line ${place.line}` : shortPlace(place);
  if (!report.hasSource(place.file)) return <span title={fullPlace(place)}>{text}</span>;
  return (
    <a
      href={href({ ...route, ...selection, line: place.line, file: isHome ? undefined : place.file, tab: undefined })}
      title={fullPlace(place)}
      // In a narrow window the source is further down.
      onClick={() => document.querySelector(".panel.source")?.scrollIntoView({ block: "nearest" })}
    >
      {text}
    </a>
  );
}

const RUNS_SHOWN = 8;

/** "states 1, 3–6", in which each number selects its state. */
export function StateLinks({ states, part }: { states: number[]; part?: Part }): VNode {
  const { selection, route } = useInspection();
  const runs = runsOf(states);
  const link = (state: number): VNode => {
    const to = { ...part, state };
    const isHere = href(selecting(route, to)) === href({ ...route, ...selection });
    return isHere ? <b>{state}</b> : <SelectLink to={to}>{state}</SelectLink>;
  };
  return (
    <span class="states">
      {states.length === 1 ? "state " : "states "}
      {runs.slice(0, RUNS_SHOWN).map(([first, last], at) => (
        <span key={first}>
          {at > 0 && ", "}
          {link(first)}
          {last > first && (last === first + 1 ? ", " : "–")}
          {last > first && link(last)}
        </span>
      ))}
      {runs.length > RUNS_SHOWN && " and more"}
    </span>
  );
}
