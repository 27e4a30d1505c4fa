// The selection, which lives in the URL's fragment.
import { useLayoutEffect, useState } from "preact/hooks";

const NUMBERS = [
  "id",
  "variant",
  "state",
  "variable",
  "slot",
  "line",
  "finding",
  "step",
  "entry",
  "cycle",
  "bin",
] as const;
const WORDS = ["view", "file", "tab", "pane", "search", "sort", "only", "open", "hide"] as const;

export type Route = { [Key in (typeof NUMBERS)[number]]?: number } & { [Key in (typeof WORDS)[number]]?: string };

function parse(fragment: string): Route {
  const parameters = new URLSearchParams(fragment.slice(1));
  const route: Route = {};
  for (const key of WORDS) route[key] = parameters.get(key) ?? undefined;
  for (const key of NUMBERS) {
    const value = parameters.get(key) ?? "";
    if (/^\d+$/.test(value)) route[key] = Number(value);
  }
  return route;
}

export function href(route: Route): string {
  const parameters = new URLSearchParams();
  for (const key of [...WORDS, ...NUMBERS]) {
    const value = route[key];
    if (value !== undefined && value !== "") parameters.set(key, String(value));
  }
  return `#${parameters}`;
}

export const currentRoute = (): Route => parse(location.hash);

const NAVIGATED = "navigated";

/** Goes to a route; Back returns. */
export function go(route: Route): void {
  if (href(route) !== href(currentRoute())) history.pushState(null, "", href(route));
  dispatchEvent(new Event(NAVIGATED));
}

/** Changes the route without a step in the history, for typing and held keys. */
export function amend(route: Route): void {
  history.replaceState(null, "", href(route));
  dispatchEvent(new Event(NAVIGATED));
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useLayoutEffect(() => {
    const listening = new AbortController();
    for (const event of ["popstate", NAVIGATED])
      addEventListener(event, () => setRoute(currentRoute()), { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return route;
}

export const coroutineRoute = (id: number, selection: Route = {}): Route => ({ view: "coroutine", id, ...selection });
