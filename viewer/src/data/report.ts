// What the views read: a small index at once, and the rest on request.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { AwaitGraph, Comparison, Coroutine, Finding, Frame, Place, Result, Unit } from "./model";

export interface Summary extends Pick<
  Coroutine,
  "name" | "location" | "end" | "library" | "self_referential" | "budget"
> {
  frame?: Pick<Frame, "source" | "size" | "floor" | "allocated">;
  /** How many co_await and co_yield it has. */
  suspensions: number;
}

export interface Build {
  coroutine: Coroutine;
  lowered?: string;
}

export type SourceFile = { text: string } | { problem: string };

export interface Report {
  /** False in a result of `lint`, which lists no coroutines. */
  has_frames: boolean;
  units: Unit[];
  coroutines: Summary[];
  findings: Finding[];
  /** The functions whose analysis ran out of its budget. */
  unchecked: Result["unchecked"];
  comparison?: Comparison;
  /** A coroutine, and then its variants. */
  builds(id: number): Promise<Build[]>;
  graph(): Promise<AwaitGraph>;
  source(file: string): Promise<SourceFile>;
}

export const ReportContext = createContext<Report | undefined>(undefined);

export function useReport(): Report {
  const report = useContext(ReportContext);
  if (!report) throw new Error("no report is open");
  return report;
}

export const sizeOf = ({ frame }: Pick<Summary, "frame">): number => frame?.size ?? 0;

export const wasteOf = ({ frame }: Pick<Summary, "frame">): number =>
  frame ? Math.max(0, frame.size - frame.floor) : 0;

export const isOverBudget = ({ frame, budget }: Pick<Summary, "frame" | "budget">): boolean =>
  frame !== undefined && frame.allocated && budget !== undefined && frame.size > budget;

export const contains = ({ location, end }: Pick<Summary, "location" | "end">, place: Place): boolean =>
  place.file === location.file && place.line >= location.line && place.line <= end.line;

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Computes `derive(key)` once for each key. */
export function cached<Key extends object, Value>(derive: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, derive(key));
    return values.get(key) as Value;
  };
}

const idsByFile = cached((report: Report) =>
  groupBy(report.coroutines.keys(), (id) => report.coroutines[id]?.location.file),
);

/** The innermost coroutine around a place, in each of its instantiations. */
export function coroutinesAt(report: Report, place: Place): number[] {
  const around = (idsByFile(report).get(place.file) ?? []).filter((id) => contains(report.coroutines[id]!, place));
  const start = (id: number): number => report.coroutines[id]!.location.line;
  const innermost = around.reduce((line, id) => Math.max(line, start(id)), 0);
  return around.filter((id) => start(id) === innermost);
}

/** For each coroutine, the findings whose stories pass through it. */
export const findingsByCoroutine = cached((report: Report) => {
  const found = new Map<number, number[]>();
  report.findings.forEach((finding, index) => {
    const ids = [finding, ...finding.notes].flatMap(({ location }) => coroutinesAt(report, location));
    for (const id of new Set(ids)) found.set(id, [...(found.get(id) ?? []), index]);
  });
  return found;
});
