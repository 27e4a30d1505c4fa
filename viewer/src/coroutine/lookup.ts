// Indices into what the result says of one coroutine.
import type { Coroutine, Holding, LiveVariable, Slot, State } from "../data/model";
import { nameOf, slotName, type Part } from "../data/names";
import { cached, groupBy } from "../data/report";
import type { Status } from "./status";

/** One occupant of a slot, or a slot that has none. */
export interface Row {
  slot: Slot;
  slotIndex: number;
  variable?: number;
  name: string;
}

export const rowsOf = cached((coroutine: Coroutine): Row[] =>
  (coroutine.frame?.slots ?? []).flatMap((slot, slotIndex): Row[] => {
    const { variables } = coroutine;
    if (slot.occupants.length === 0) return [{ slot, slotIndex, name: slotName(coroutine, slot) }];
    return [...slot.occupants]
      .sort((a, b) => variables[b]!.size - variables[a]!.size)
      .map((variable) => ({ slot, slotIndex, variable, name: nameOf(variables[variable]!) }));
  }),
);

const rowsByVariable = cached((coroutine: Coroutine) => groupBy(rowsOf(coroutine), (row) => row.variable));

/** The optimiser may split a variable over several slots, or give it none. */
export const rowsHolding = (coroutine: Coroutine, variable: number): Row[] =>
  rowsByVariable(coroutine).get(variable) ?? [];

export const reasonsFor = (coroutine: Coroutine, variable: number): Slot["reasons"] =>
  rowsHolding(coroutine, variable).flatMap(({ slot }) => slot.reasons.filter((reason) => reason.variable === variable));

/** A state that never suspends has a live list too, but keeps nothing. */
const liveOf = ({ live, never_suspends }: State): LiveVariable[] => (never_suspends ? [] : live);

export const liveEntry = (state: State, variable: number | undefined): LiveVariable | undefined =>
  liveOf(state).find((entry) => entry.variable === variable);

const withBorrow = (role: Status, entry?: LiveVariable): Status =>
  role === "used" && entry?.borrowed ? "used_borrowed" : role;

const holdingsBySlot = cached((state: State) => new Map(state.holds?.map((holding) => [holding.slot, holding])));

/** Undefined when the slot is empty in this state, or has another of its occupants. */
export function statusInSlot(state: State, { slotIndex, variable }: Row): Status | undefined {
  const holding = holdingsBySlot(state).get(slotIndex);
  if (!holding || holding.variable !== variable) return undefined;
  return holding.role === "used" ? withBorrow("used", liveEntry(state, variable)) : holding.role;
}

export const isSamePart = (a: Part, b: Part): boolean =>
  a.variable === b.variable && (a.variable !== undefined || (a.slot !== undefined && a.slot === b.slot));

/** A live variable has one even without a slot. */
export function statusIn(state: State, part: Part): Status | undefined {
  const entry = liveEntry(state, part.variable);
  return entry ? withBorrow(entry.reason, entry) : state.holds?.find((holding) => isSamePart(holding, part))?.role;
}

/** The states in which a part has each status. */
export function statesByStatus({ states }: Coroutine, part: Part): [Status, number[]][] {
  const groups = groupBy(states.keys(), (state) => statusIn(states[state]!, part));
  return [...groups].filter((group): group is [Status, number[]] => group[0] !== undefined);
}

export interface Held extends Part {
  status: Status;
  bytes: number;
}

const largestFirst = (held: Held[]): Held[] => held.sort((a, b) => b.bytes - a.bytes);

export const totalOf = (held: Held[]): number => held.reduce((sum, { bytes }) => sum + bytes, 0);

/** Their bytes add up to the state's live bytes. */
export const liveIn = ({ variables }: Coroutine, state: State): Held[] =>
  largestFirst(
    liveOf(state).map((entry) => ({
      variable: entry.variable,
      status: withBorrow(entry.reason, entry),
      bytes: variables[entry.variable]!.size,
    })),
  );

const isBeside = ({ role }: Holding): boolean => role === "embedded" || role === "kept" || role === "dead";

/** What the slots hold beside the live variables. The pieces of one variable are joined. */
export function storedIn(state: State, atMost = Infinity): Held[] {
  const parts = new Map<number, Held>();
  for (const holding of state.holds ?? []) {
    if (parts.size >= atMost) break;
    if (!isBeside(holding)) continue;
    const { slot, variable, role, bytes } = holding;
    const key = variable ?? -1 - slot;
    const part = variable === undefined ? { slot } : { variable };
    parts.set(key, { ...part, status: role, bytes: bytes + (parts.get(key)?.bytes ?? 0) });
  }
  return largestFirst([...parts.values()]);
}
