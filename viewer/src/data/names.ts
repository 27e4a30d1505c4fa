// What the page calls the things in a result. lib/Report/Wording.cpp has the terminal's names for them.
import { clip, oneLine, shortName, unqualified } from "../ui/format";
import type { Coroutine, Share, Slot, State, Variable } from "./model";

type Named = Pick<Coroutine, "name" | "label" | "instance">;

export const labelOf = ({ label, name }: Named): string => label ?? name;
export const fullTitleOf = (named: Named): string => labelOf(named) + (named.instance ?? "");

/** Short, yet different for each lambda and each instantiation. */
export const titleOf = (named: Named): string => shortName(labelOf(named)) + unqualified(named.instance ?? "");

const PREFIXES: Record<string, string> = { temporary: "temporary ", awaiter: "awaiter " };

export function nameOf({ name, kind, operand_of, callee }: Variable): string {
  if (kind === "awaiter" && operand_of !== undefined) return `awaiter of state ${operand_of}`;
  if (!name) return `unnamed ${kind}`;
  const short = unqualified(oneLine(name));
  if (kind === "inlined") return `${clip(short, 28)} inlined${callee ? ` from ${shortName(callee)}` : ""}`;
  return (PREFIXES[kind] ?? "") + short;
}

const SLOT_NAMES = {
  resume_fn: "resume function",
  destroy_fn: "destroy function",
  promise: "promise",
  index: "state index",
  data: "data of unknown origin",
  padding: "padding",
};

export function slotName({ calls }: Coroutine, { kind, callee }: Slot): string {
  if (kind !== "elided_frame") return SLOT_NAMES[kind];
  return `frame of ${shortName(calls.find(({ symbol }) => symbol === callee)?.name ?? "a callee")}`;
}

/** A variable, or else a slot that has none. */
export type Part = Partial<Pick<Share, "slot" | "variable">>;

export const shareName = (coroutine: Coroutine, { slot, variable }: Part): string =>
  variable === undefined ? slotName(coroutine, coroutine.frame!.slots[slot!]!) : nameOf(coroutine.variables[variable]!);

export const isInBody = ({ kind }: State): boolean => kind === "await" || kind === "yield";
