// The panel that explains: what is chosen, the frame's waste, or its calls.
import type { VNode } from "preact";
import type { Slot } from "../data/model";
import { nameOf, slotName, type Part } from "../data/names";
import { causeTitle } from "../data/words";
import { bytes, clip, number, ranges, unqualified } from "../ui/format";
import { href } from "../ui/route";
import { Notice, Paged, Panel } from "../ui/widgets";
import { CallLine, Calls } from "./Calls";
import { Chain } from "./Chain";
import { reasonsFor, rowsHolding, statesByStatus } from "./lookup";
import { StateLinks, useInspection } from "./selection";
import { StateDetails } from "./StateDetails";
import { Mark, STATUSES } from "./status";
import { WasteByCause, WasteOf } from "./Waste";

const SLOT_PURPOSES = {
  resume_fn: "Every frame begins with the address of the function that resumes it.",
  destroy_fn: "Every frame holds the address of the function that destroys it.",
  promise: "Every frame holds the promise, which the coroutine's return type chooses.",
  index: "The number of the state at which the coroutine is suspended.",
  data: "The compiler keeps something here that could not be traced to the source.",
  padding: "Unused bytes that align what follows.",
  elided_frame: "A callee's whole frame, embedded so that the call does not allocate.",
};

function Roles({ part }: { part: Part }): VNode {
  return (
    <ul class="roles">
      {statesByStatus(useInspection().coroutine, part).map(([status, states]) => (
        <li key={status}>
          <Mark status={status} /> {STATUSES[status].label} in <StateLinks states={states} part={part} />
        </li>
      ))}
    </ul>
  );
}

function Reasons({ reasons }: { reasons: Slot["reasons"] }): VNode | null {
  const lines = reasons.map(({ states, text, cause }) => {
    const across = states.length > 0 ? `${states.length === 1 ? "state" : "states"} ${ranges(states)}: ` : "";
    return across + (text || causeTitle(cause));
  });
  if (lines.length === 0) return null;
  return (
    <div class="reasons">
      <p class="aside">Why it has a slot:</p>
      <Paged items={[...new Set(lines)]} page={6}>
        {(line) => <p>{line}</p>}
      </Paged>
    </div>
  );
}

function WhySlot({ index }: { index: number }): VNode {
  const { coroutine } = useInspection();
  const slot = coroutine.frame!.slots[index]!;
  // Each call of one callee has a slot of its own.
  const awaits = slot.reasons.flatMap(({ states }) => states);
  const call = coroutine.calls.find(
    ({ symbol, awaited_at = -1 }) => symbol === slot.callee && awaits.includes(awaited_at),
  );
  return (
    <>
      <h3>
        {slotName(coroutine, slot)} <span class="aside">{`${bytes(slot.size)} at offset ${number(slot.offset)}`}</span>
      </h3>
      {slot.kind === "promise" && <p class="type">{clip(unqualified(coroutine.promise_type), 200)}</p>}
      <WasteOf part={{ slot: index }} />
      <p>{SLOT_PURPOSES[slot.kind]}</p>
      {call && <CallLine call={call} withState />}
      <Roles part={{ slot: index }} />
    </>
  );
}

function WhyVariable({ variable }: { variable: number }): VNode {
  const { coroutine, shownState } = useInspection();
  const described = coroutine.variables[variable]!;
  const rows = rowsHolding(coroutine, variable);
  const place = rows.length === 1 ? `at offset ${number(rows[0]!.slot.offset)}` : `in ${rows.length} slots`;
  return (
    <>
      <h3>
        <code title={described.name}>{clip(nameOf(described), 120)}</code>{" "}
        <span class="aside">
          {rows.length > 0 ? `${bytes(described.stored_bytes ?? described.size)} ${place}` : "has no slot in the frame"}
        </span>
      </h3>
      <p class="type" title={clip(described.type, 1000)}>
        {clip(unqualified(described.type), 200)}
      </p>
      <WasteOf part={{ variable }} />
      <Chain variable={variable} state={shownState} />
      <Roles part={{ variable }} />
      <Reasons reasons={reasonsFor(coroutine, variable)} />
    </>
  );
}

function Chosen(): VNode {
  const { variable, slot, state } = useInspection().selection;
  if (variable !== undefined) return <WhyVariable variable={variable} />;
  if (slot !== undefined) return <WhySlot index={slot} />;
  if (state !== undefined) return <StateDetails state={state} />;
  return <Notice>Choose a state, a variable or a line that has one.</Notice>;
}

export function Why(): VNode {
  const { coroutine, route, selection } = useInspection();
  const { variable, slot, state } = selection;
  const panes = [
    { pane: undefined, label: "Selection", View: Chosen },
    { pane: "waste", label: "Waste", View: WasteByCause },
    { pane: "calls", label: `Calls (${number(coroutine.calls.length)})`, View: Calls },
  ];
  const current = panes.find(({ pane }) => pane === route.pane) ?? panes[0]!;
  const tabs = panes.map(({ pane, label }) => (
    <a key={label} class="tab" href={href({ ...route, pane })} aria-current={pane === current.pane}>
      {label}
    </a>
  ));
  const subject = current.pane ?? `${variable} ${slot} ${(variable ?? slot) === undefined && state}`;
  return (
    <Panel title="Why" area="why" tools={tabs}>
      <div key={subject} class="scroller prose" tabIndex={0} aria-live="polite">
        <current.View />
      </div>
    </Panel>
  );
}
