// A variable's life, line by line.
import type { Coroutine } from "../data/model";
import { isLive, type Status } from "./status";
import { rowsHolding, statusAt } from "./storage";

export interface LiveRange {
  first: number;
  last: number;
  /** Undefined where it is neither needed nor stored. */
  at(line: number): "live" | "dead" | undefined;
}

/** Liveness is known at suspensions and uses only. A line between them is as the next of them is. */
export function liveRangeOf(coroutine: Coroutine, variable: number): LiveRange | undefined {
  const { location, end, uses } = coroutine.variables[variable]!;
  if (location.file !== coroutine.location.file || location.line === 0) return undefined;
  const points = uses.map(({ line }) => ({ line, live: true }));
  const statuses = new Set<Status | undefined>();
  coroutine.states.forEach(({ location: { line }, live, never_suspends }, state) => {
    if (never_suspends) return;
    const status = statusAt(coroutine, variable, state);
    const needed = live.find((entry) => entry.variable === variable)?.needed_at;
    statuses.add(status);
    if (line >= location.line && (status || line <= (end?.line ?? 0)))
      points.push({ line, live: isLive(status) || status === "kept" });
    if (needed?.file === location.file) points.push({ line: needed.line, live: true });
  });
  points.sort((a, b) => a.line - b.line || Number(b.live) - Number(a.live));

  const first = location.line;
  const last = Math.max(first, end?.line ?? points.findLast(({ live }) => live)?.line ?? first);
  const wastes = statuses.has("dead") && rowsHolding(coroutine, variable).length > 0;
  return {
    first,
    last,
    at(line) {
      if (line < first || line > last) return undefined;
      const next = points.find((point) => point.line >= line);
      return next?.live || line === first ? "live" : wastes ? "dead" : undefined;
    },
  };
}
