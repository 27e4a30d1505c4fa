// What makes a frame large, or wasteful.
import type { Coroutine } from "../data/model";
import { isLive } from "./status";
import { isInBody, isOnlyDead, rowsOf, statesByStatus, statusAt, storedBytes, type Row } from "./storage";

export interface Culprit {
  row: Row;
  bytes: number;
  selection: { variable?: number; slot?: number; state?: number };
}

export const isNeverLive = (coroutine: Coroutine, { slot, variable }: Row): boolean =>
  variable === undefined ? slot.kind === "padding" : isOnlyDead(coroutine, variable);

/** The state that best shows why a variable is stored: one that needs it, and of those the heaviest. */
function tellingState(coroutine: Coroutine, variable: number): number | undefined {
  const merit = (state: number): number =>
    4 * Number(isLive(statusAt(coroutine, variable, state))) +
    2 * Number(isInBody(coroutine.states[state]!)) +
    Number(state === coroutine.frame?.heaviest_state);
  return [...statesByStatus(coroutine, variable).values()].flat().sort((a, b) => merit(b) - merit(a) || a - b)[0];
}

/** Waste is what the heaviest state does not need, since the floor is that state's size. */
function isWaste(coroutine: Coroutine, { slot, variable }: Row): boolean {
  if (variable === undefined) return slot.kind === "padding";
  const heaviest = coroutine.frame?.heaviest_state ?? -1;
  return !slot.occupants.some((occupant) => isLive(statusAt(coroutine, occupant, heaviest)));
}

export function culpritOf(coroutine: Coroutine, by: "size" | "waste"): Culprit | undefined {
  const bytesOf = (row: Row): number => (row.variable === undefined ? row.bytes : storedBytes(coroutine, row.variable));
  const [row] = rowsOf(coroutine)
    .filter((each) =>
      by === "waste" ? isWaste(coroutine, each) : ["data", "promise", "elided_frame"].includes(each.slot.kind),
    )
    .sort((a, b) => bytesOf(b) - bytesOf(a));
  if (!row) return undefined;
  const { variable, slotIndex } = row;
  const selection =
    variable === undefined ? { slot: slotIndex } : { variable, state: tellingState(coroutine, variable) };
  return { row, bytes: bytesOf(row), selection };
}
