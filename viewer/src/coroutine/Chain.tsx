// From a variable's declaration, across one state, to the places that need it.
import type { VNode } from "preact";
import type { State } from "../data/model";
import { keyword } from "../ui/format";
import { liveEntry, reasonsFor, statusIn } from "./lookup";
import { PlaceLink, SelectLink, useInspection, VariableLink } from "./selection";

const ORIGINS: Record<string, string> = {
  parameter: "A parameter, copied into the frame at",
  this: "The object's address, copied into the frame at",
  temporary: "A temporary, made at",
  awaiter: "An awaiter, made at",
  implicit: "Declared by the compiler for",
  inlined: "Declared in an inlined callee at",
  spill: "A value computed at",
};

const NEEDS = {
  used: "is read",
  borrowed: "may be reached through a pointer",
  destructor: "has a destructor that runs",
};

/** What needs the variable, and then what needs each borrower in turn. */
function needsAt(variable: number, state: number, suspension: State): VNode[] {
  const steps: VNode[] = [];
  const seen = new Set<number>();
  for (let entry = liveEntry(suspension, variable); entry && !seen.has(entry.variable);) {
    const { variable: target, reason, needed_at, borrower } = entry;
    seen.add(target);
    const subject = target === variable ? "It" : <VariableLink variable={target} state={state} />;
    if (reason !== "borrowed" || borrower === undefined)
      steps.push(
        <>
          {subject} {NEEDS[reason]} {needed_at ? <>at {<PlaceLink place={needed_at} />}</> : "later"}.
        </>,
      );
    const taken = suspension.borrows.find((borrow) => borrow.target === target && borrow.borrower === borrower);
    if (borrower !== undefined)
      steps.push(
        <>
          {subject} is borrowed by <VariableLink variable={borrower} state={state} />
          {taken && <>, since {<PlaceLink place={taken.location} />}</>}.
        </>,
      );
    else if (entry.borrowed && reason !== "borrowed") steps.push(<>{subject} is borrowed too.</>);
    entry = liveEntry(suspension, borrower);
  }
  return steps;
}

function roleAcross(suspension: State, variable: number): string {
  if (liveEntry(suspension, variable)) return "Kept across";
  if (suspension.dead.includes(variable)) return "Not needed across";
  return statusIn(suspension, { variable }) ? "Kept by the compiler across" : "Not kept across";
}

export function Chain({ variable, state }: { variable: number; state?: number }): VNode {
  const { coroutine } = useInspection();
  const { kind, location, end } = coroutine.variables[variable]!;
  const steps = [
    <>
      {ORIGINS[kind] ?? "Declared at"} <PlaceLink place={location} />.
    </>,
  ];
  if (state !== undefined) {
    const suspension = coroutine.states[state]!;
    steps.push(
      <>
        {roleAcross(suspension, variable)} <SelectLink to={{ state }}>state {state}</SelectLink>, the{" "}
        {keyword(suspension)} at <PlaceLink place={suspension.location} />.
      </>,
      ...needsAt(variable, state, suspension),
    );
    const reasons = reasonsFor(coroutine, variable);
    if (end && reasons.some(({ cause, states }) => cause === "dead_in_scope" && states.includes(state)))
      steps.push(
        <>
          It has a slot all the same, since it is in scope until <PlaceLink place={end} />.
        </>,
      );
  }
  return (
    <ol class="chain">
      {steps.map((step, at) => (
        <li key={at}>{step}</li>
      ))}
    </ol>
  );
}
