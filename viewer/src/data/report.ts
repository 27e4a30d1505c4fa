// What the views read: a small index at once, and the rest on request.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { AwaitGraph, Comparison, Coroutine, Finding, Frame, Place, Result, Share, Unit, Waste } from "./model";

export interface NamedShare extends Share {
  name: string;
}

export interface Summary extends Pick<
  Coroutine,
  "name" | "label" | "instance" | "location" | "end" | "library" | "self_referential" | "budget" | "stack"
> {
  frame?: Pick<Frame, "source" | "size" | "floor" | "allocated"> & {
    largest?: NamedShare;
    /** The largest share of the main cause. */
    most_waste?: NamedShare & { cause: string; cause_bytes: number };
  };
  /** How many co_await and co_yield it has. */
  suspensions: number;
}

export interface Build {
  coroutine: Coroutine;
  lowered?: string;
}

interface Totals {
  count: number;
  bytes: number;
  waste: number;
}

/** The frames of a process, from a snapshot. `waiting` has a count for each state. */
export interface Population extends Totals {
  coroutines: (Totals & { coroutine: number; leaked: number; waiting: number[] })[];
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
  /** How many the options left out. */
  hidden_coroutines: number;
  waste?: Waste;
  comparison?: Comparison;
  population?: Population;
  /** An earlier release wrote it, so it has no holdings, causes or live lines. */
  outdated: boolean;
  hasSource(file: string): boolean;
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

export type Framed = Pick<Coroutine, "budget"> & { frame?: Pick<Frame, "source" | "size" | "floor" | "allocated"> };

export const sizeOf = ({ frame }: Framed): number => frame?.size ?? 0;

export const wasteOf = ({ frame }: Framed): number => (frame ? Math.max(0, frame.size - frame.floor) : 0);

export const isOverBudget = ({ frame, budget }: Framed): boolean =>
  frame !== undefined && frame.allocated && budget !== undefined && frame.size > budget;

const compare = (a: Place, b: Place): number => a.line - b.line || a.column - b.column;

export const contains = ({ location, end }: Pick<Summary, "location" | "end">, place: Place): boolean =>
  place.file === location.file && compare(location, place) <= 0 && compare(place, end) <= 0;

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

/** The innermost coroutine around a place, unless it has several instantiations. */
export function coroutineAt(report: Report, place: Place): number | undefined {
  const order = (a: number, b: number): number =>
    compare(report.coroutines[b]!.location, report.coroutines[a]!.location);
  const inFile = idsByFile(report).get(place.file) ?? [];
  const [innermost, next] = inFile.filter((id) => contains(report.coroutines[id]!, place)).sort(order);
  return next !== undefined && order(innermost!, next) === 0 ? undefined : innermost;
}

/** The indices of the findings in each coroutine. An earlier release gave only their places. */
export const findingsByCoroutine = cached((report: Report) =>
  groupBy(report.findings.keys(), (index) => {
    const { coroutine, location } = report.findings[index]!;
    return report.outdated ? coroutineAt(report, location) : coroutine;
  }),
);
