import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Undefined until `load` has answered for these inputs. A failure goes to the error boundary. */
export function useLoaded<Value>(load: () => Promise<Value>, inputs: unknown[]): Value | undefined {
  const [outcome, setOutcome] = useState<{ inputs: unknown[]; value?: Value; error?: unknown }>();
  useLayoutEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setOutcome({ inputs, value }),
      (error: unknown) => wanted && setOutcome({ inputs, error }),
    );
    return () => {
      wanted = false;
    };
  }, inputs);
  if (!outcome?.inputs.every((input, at) => input === inputs[at])) return undefined;
  if (outcome.error) throw outcome.error;
  return outcome.value;
}

/** Binds keys for the whole page, except while the user types or a dialog is open. */
export function useKeys(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const action = actions[event.key];
      const command = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
      if (!action || command || event.defaultPrevented) return;
      if ((event.target as Element).closest("input[type=search], select, dialog")) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}

/** For an element that shows one page after another: each returns to its scroll position. */
export function useScrollOfPages(page: string): RefObject<HTMLElement> {
  const ref = useRef<HTMLElement>(null);
  const seen = useRef({ page, tops: new Map<string, number>() }).current;
  // During the render, the element still has the page before.
  if (page !== seen.page) seen.tops.set(seen.page, ref.current!.scrollTop);
  useLayoutEffect(() => {
    const [from, to] = [seen.tops.get(seen.page), seen.tops.get(page)];
    if (from || to) ref.current!.scrollTop = to ?? 0;
    seen.page = page;
  }, [page]);
  return ref;
}

/** The neighbour of `current` in `items`, stopping at the ends. */
export function neighbour<Item>(items: Item[], current: Item | undefined, step: number): Item | undefined {
  const at = current === undefined ? -1 : items.indexOf(current);
  return items[at < 0 ? 0 : Math.min(items.length - 1, Math.max(0, at + step))];
}
