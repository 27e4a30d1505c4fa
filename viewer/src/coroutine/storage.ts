// Joins a coroutine's slots to its states: what is stored, and what part it plays when.
import type { Coroutine, Slot, State, Variable } from "../data/model";
import { cached, groupBy } from "../data/report";
import { oneLine, unqualified } from "../ui/format";
import { isLive, type Status } from "./status";

/** One occupant of a slot, or a slot that has none. */
export interface Row {
  slot: Slot;
  slotIndex: number;
  variable?: number;
  name: string;
  bytes: number;
}

const PREFIXES: Record<string, string> = { temporary: "temporary ", awaiter: "awaiter " };

export function nameOf({ name, kind, operand_of, callee }: Variable): string {
  if (kind === "awaiter" && operand_of !== undefined) return `awaiter of state ${operand_of}`;
  if (!name) return `unnamed ${kind}`;
  if (kind === "inlined") return `${oneLine(name)} in ${callee ? unqualified(callee) : "a callee"}`;
  return (PREFIXES[kind] ?? "") + unqualified(oneLine(name));
}

const SLOT_NAMES = {
  resume_fn: "resume function",
  destroy_fn: "destroy function",
  promise: "promise",
  index: "state index",
  data: "data of unknown origin",
  padding: "padding",
};

function slotName({ kind, callee }: Slot, { calls }: Coroutine): string {
  if (kind !== "elided_frame") return SLOT_NAMES[kind];
  return `frame of ${unqualified(calls.find(({ symbol }) => symbol === callee)?.name ?? "a callee")}`;
}

export const rowsOf = cached((coroutine: Coroutine): Row[] =>
  (coroutine.frame?.slots ?? []).flatMap((slot, slotIndex): Row[] => {
    if (slot.occupants.length === 0) return [{ slot, slotIndex, name: slotName(slot, coroutine), bytes: slot.size }];
    const occupants = slot.occupants.map((id) => {
      const variable = coroutine.variables[id]!;
      return {
        slot,
        slotIndex,
        variable: id,
        name: nameOf(variable),
        bytes: Math.min(variable.size || slot.size, slot.size),
      };
    });
    return occupants.sort((a, b) => b.bytes - a.bytes);
  }),
);

const rowsByVariable = cached((coroutine: Coroutine) => groupBy(rowsOf(coroutine), (row) => row.variable));

/** The optimiser may split a variable over several slots. */
export const rowsHolding = (coroutine: Coroutine, variable: number): Row[] =>
  rowsByVariable(coroutine).get(variable) ?? [];

export const reasonsFor = (coroutine: Coroutine, variable: number): Slot["reasons"] =>
  rowsHolding(coroutine, variable).flatMap(({ slot }) => slot.reasons.filter((reason) => reason.variable === variable));

const storedBytesOf = cached((coroutine: Coroutine): number[] =>
  coroutine.variables.map((_, variable) => rowsHolding(coroutine, variable).reduce((sum, row) => sum + row.bytes, 0)),
);

export const storedBytes = (coroutine: Coroutine, variable: number): number => storedBytesOf(coroutine)[variable] ?? 0;

/** By state, then by variable. A state that never suspends keeps nothing. */
const statusesOf = cached((coroutine: Coroutine): (Status | undefined)[][] => {
  const { states, variables, frame } = coroutine;
  const statuses = states.map(() => new Array<Status | undefined>(variables.length));
  const stored = storedBytesOf(coroutine);
  for (const slot of frame?.slots ?? [])
    for (const { variable, states: across } of slot.reasons)
      if (variable !== undefined) for (const state of across) if (statuses[state]) statuses[state][variable] = "kept";
  states.forEach(({ dead, live, never_suspends }, state) => {
    const marks = statuses[state]!;
    for (const variable of dead) if (stored[variable]) marks[variable] = "dead";
    for (const { variable, reason } of live) marks[variable] = reason;
    if (never_suspends) marks.fill(undefined);
  });
  return statuses;
});

export const statusAt = (coroutine: Coroutine, variable: number | undefined, state: number): Status | undefined =>
  variable === undefined ? undefined : statusesOf(coroutine)[state]?.[variable];

/** Whether some state stores it dead, and none needs it. */
export function isOnlyDead(coroutine: Coroutine, variable: number): boolean {
  const statuses = statusesOf(coroutine);
  return !statuses.some((marks) => isLive(marks[variable])) && statuses.some((marks) => marks[variable] === "dead");
}

export interface Held {
  variable: number;
  status: Status;
  /** 0 when the optimiser needs no slot for it. */
  bytes: number;
}

export const heldAs = (coroutine: Coroutine, state: number, variable: number): Held => ({
  variable,
  status: statusAt(coroutine, variable, state)!,
  bytes: storedBytes(coroutine, variable),
});

const variablesBySize = cached((coroutine: Coroutine): number[][] => {
  const stored = storedBytesOf(coroutine);
  const largestFirst = [...stored.keys()].sort((a, b) => stored[b]! - stored[a]!);
  return [...groupBy(largestFirst, (variable) => stored[variable]).values()];
});

/** The variables that a state keeps, largest first. Of one size the live come first, or the dead would bury them. */
export function heldIn(coroutine: Coroutine, state: number): number[] {
  const marks = statusesOf(coroutine)[state]!;
  const groups = variablesBySize(coroutine).flatMap((peers) => {
    const held = peers.filter((variable) => marks[variable]);
    return [held.filter((variable) => isLive(marks[variable])), held.filter((variable) => !isLive(marks[variable]))];
  });
  return ([] as number[]).concat(...groups);
}

/** The states in which a variable plays each part. */
export function statesByStatus(coroutine: Coroutine, variable: number): Map<Status, number[]> {
  const states = [...coroutine.states.keys()].filter((state) => statusAt(coroutine, variable, state));
  return groupBy(states, (state) => statusAt(coroutine, variable, state)!);
}

export const isInBody = ({ kind }: State): boolean => kind === "await" || kind === "yield";
