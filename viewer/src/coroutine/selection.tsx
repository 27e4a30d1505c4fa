// What is chosen in one coroutine. Every view reads it, and any may change it.
import { createContext, type ComponentChildren, type VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Coroutine, Place } from "../data/model";
import { fullPlace, runsOf, shortPlace } from "../ui/format";
import { go, href, type Route } from "../ui/route";
import { culpritOf } from "./culprit";
import { isInBody, nameOf, rowsHolding } from "./storage";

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

/** With nothing chosen, the page points at what makes the frame large. */
export function selectionOf(coroutine: Coroutine, { line, file, ...route }: Route): Selection {
  const state = within(route.state, coroutine.states);
  const variable = within(route.variable, coroutine.variables);
  const slot = within(route.slot, coroutine.frame?.slots);
  if ((state ?? variable ?? slot) !== undefined) return { state, variable, slot, line, file };
  if (line !== undefined) return { ...impliedBy(coroutine, line, file), line, file };
  return culpritOf(coroutine, "size")?.selection ?? {};
}

export const selecting = (route: Route, selection: Selection): Route => ({ ...route, ...NOTHING, ...selection });

export interface Inspection {
  coroutine: Coroutine;
  route: Route;
  selection: Selection;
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
  const name = nameOf(useInspection().coroutine.variables[variable]!);
  return (
    <SelectLink to={{ variable, state }} title={name}>
      <code class="clipped">{name}</code>
    </SelectLink>
  );
}

/** Shows a place in the source, and keeps the rest of the selection. */
export function PlaceLink({ place }: { place: Place }): VNode {
  const { coroutine, selection } = useInspection();
  if (place.line === 0) return <>an unknown line</>;
  const isHome = place.file === coroutine.location.file;
  return (
    <SelectLink to={{ ...selection, line: place.line, file: isHome ? undefined : place.file }} title={fullPlace(place)}>
      {isHome ? `line ${place.line}` : shortPlace(place)}
    </SelectLink>
  );
}

const RUNS_SHOWN = 8;

/** "states 1, 3–6", in which each number selects its state. */
export function StateLinks({ states, variable }: { states: number[]; variable?: number }): VNode {
  const runs = runsOf(states);
  const link = (state: number): VNode => <SelectLink to={{ state, variable }}>{state}</SelectLink>;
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
