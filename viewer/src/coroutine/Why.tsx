// Why the chosen variable or slot is in the frame, as a chain of places.
import type { VNode } from "preact";
import type { Coroutine, Slot, State } from "../data/model";
import { bytes, clip, keyword, number, unqualified } from "../ui/format";
import { Notice, Panel } from "../ui/widgets";
import { PlaceLink, SelectLink, StateLinks, useInspection, VariableLink } from "./selection";
import { StateDetails } from "./StateDetails";
import { isLive, Mark, STATUSES } from "./status";
import { nameOf, reasonsFor, rowsHolding, rowsOf, statesByStatus, statusAt, storedBytes } from "./storage";

const SLOT_PURPOSES = {
  resume_fn: "Every frame begins with the address of the function that resumes it.",
  destroy_fn: "Every frame holds the address of the function that destroys it.",
  promise: "Every frame holds the promise, which the coroutine's return type chooses.",
  index: "The number of the state at which the coroutine is suspended.",
  data: "The compiler keeps something here that could not be traced to the source.",
  padding: "Unused bytes that align what follows.",
  elided_frame: "A callee's whole frame, embedded so that the call does not allocate.",
};

const ORIGINS: Record<string, string> = {
  parameter: "A parameter, copied into the frame at",
  this: "The object's address, copied into the frame at",
  temporary: "A temporary, made at",
  awaiter: "An awaiter, made at",
  implicit: "Declared by the compiler for",
  inlined: "Declared in an inlined callee at",
  spill: "A value computed at",
};

const TOLD_BY_CHAIN = ["needed_later", "borrowed", "destructor_pending", "dead_in_scope"];

function WhySlot({ slot, name }: { slot: Slot; name: string }): VNode {
  const { coroutine } = useInspection();
  return (
    <>
      <h3>
        {name} <span class="aside">{`${bytes(slot.size)} at offset ${number(slot.offset)}`}</span>
      </h3>
      {slot.kind === "promise" && <p class="type">{clip(unqualified(coroutine.promise_type), 200)}</p>}
      <p>{SLOT_PURPOSES[slot.kind]}</p>
    </>
  );
}

/** From the variable through each borrower in turn, to the place that needs the last of them. */
function needsAt(variable: number, state: number, { live, borrows }: State): VNode[] {
  const steps: VNode[] = [];
  const seen = new Set<number>();
  for (let current: number | undefined = variable; current !== undefined && !seen.has(current);) {
    seen.add(current);
    const target: number = current;
    const entry = live.find((each) => each.variable === target);
    if (!entry) break;
    const subject = target === variable ? "It" : <VariableLink variable={target} state={state} />;
    current = entry.reason === "borrowed" ? entry.borrower : undefined;
    if (current !== undefined) {
      const taken = borrows.find((borrow) => borrow.target === target && borrow.borrower === current);
      steps.push(
        <>
          {subject} is borrowed by <VariableLink variable={current} state={state} />
          {taken && (
            <>
              , since <PlaceLink place={taken.location} />
            </>
          )}
          .
        </>,
      );
    } else {
      const need = {
        used: "is read",
        borrowed: "may be reached through a pointer",
        destructor: "has a destructor that runs",
      };
      steps.push(
        <>
          {subject} {need[entry.reason]}{" "}
          {entry.needed_at ? (
            <>
              at <PlaceLink place={entry.needed_at} />
            </>
          ) : (
            "later"
          )}
          .
        </>,
      );
    }
  }
  return steps;
}

const isKeptByScope = (coroutine: Coroutine, variable: number, state: number): boolean =>
  reasonsFor(coroutine, variable).some(({ cause, states }) => cause === "dead_in_scope" && states.includes(state));

function Chain({ variable, state }: { variable: number; state?: number }): VNode {
  const { coroutine } = useInspection();
  const { kind, location, uses, end } = coroutine.variables[variable]!;
  const steps = [
    <>
      {ORIGINS[kind] ?? "Declared at"} <PlaceLink place={location} />.
    </>,
  ];
  const suspension = coroutine.states[state ?? -1];
  if (suspension && state !== undefined) {
    const status = statusAt(coroutine, variable, state);
    const isDead = suspension.dead.includes(variable);
    const lastUse = uses.findLast(({ line }) => line <= suspension.location.line);
    if (isDead && lastUse)
      steps.push(
        <>
          Last used at <PlaceLink place={lastUse} />.
        </>,
      );
    const role = isLive(status)
      ? "Kept across"
      : isDead
        ? "Not needed across"
        : status
          ? "Kept by the compiler across"
          : "Not kept across";
    steps.push(
      <>
        {role} <SelectLink to={{ state }}>state {state}</SelectLink>, the {keyword(suspension)} at{" "}
        <PlaceLink place={suspension.location} />.
      </>,
    );
    if (isLive(status)) steps.push(...needsAt(variable, state, suspension));
    if (status === "dead" && end && isKeptByScope(coroutine, variable, state))
      steps.push(
        <>
          Stored all the same, since it is in scope until <PlaceLink place={end} />.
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

function WhyVariable({ variable }: { variable: number }): VNode {
  const { coroutine, selection } = useInspection();
  const described = coroutine.variables[variable]!;
  const rows = rowsHolding(coroutine, variable);
  const byStatus = [...statesByStatus(coroutine, variable)];
  const reasons = reasonsFor(coroutine, variable);
  const place = rows.length === 1 ? `at offset ${number(rows[0]!.slot.offset)}` : `in ${rows.length} slots`;
  return (
    <>
      <h3>
        <code title={described.name}>{clip(nameOf(described), 120)}</code>{" "}
        <span class="aside">
          {rows.length > 0 ? `${bytes(storedBytes(coroutine, variable))} ${place}` : "has no slot in the frame"}
        </span>
      </h3>
      <p class="type" title={clip(described.type, 1000)}>
        {clip(unqualified(described.type), 200)}
      </p>
      <Chain
        variable={variable}
        state={selection.state ?? (byStatus.find(([status]) => isLive(status)) ?? byStatus[0])?.[1][0]}
      />
      <ul class="roles">
        {byStatus.map(([status, states]) => (
          <li key={status}>
            <Mark status={status} /> {STATUSES[status].label} in <StateLinks states={states} variable={variable} />
          </li>
        ))}
      </ul>
      {[
        ...new Set(
          reasons
            .filter(({ cause }) => !TOLD_BY_CHAIN.includes(cause))
            .map(({ cause, text }) => text || cause.replaceAll("_", " ")),
        ),
      ].map((text) => (
        <p key={text} class="cause">
          Why it has a slot: {text}.
        </p>
      ))}
    </>
  );
}

function Explanation(): VNode {
  const { coroutine, selection } = useInspection();
  const row = rowsOf(coroutine).find(({ slotIndex }) => slotIndex === selection.slot);
  const variable = selection.variable ?? row?.variable;
  if (variable !== undefined) return <WhyVariable variable={variable} />;
  if (row) return <WhySlot slot={row.slot} name={row.name} />;
  if (selection.state !== undefined) return <StateDetails state={selection.state} />;
  return <Notice>Choose a state, a variable or a line that has one.</Notice>;
}

export function Why(): VNode {
  const { variable, slot, state } = useInspection().selection;
  const onlyState = (variable ?? slot) === undefined && state !== undefined;
  return (
    <Panel title={onlyState ? "What this state keeps" : "Why is this here?"} area="why">
      <div key={`${variable} ${slot} ${onlyState && state}`} class="scroller prose" tabIndex={0} aria-live="polite">
        <Explanation />
      </div>
    </Panel>
  );
}
