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

export interface Viewport {
  ref: RefObject<HTMLDivElement>;
  top: number;
  left: number;
  width: number;
  height: number;
}

/** Scrolling renders again only after this many pixels. Views draw twice as many beyond each edge. */
const SCROLL_STEP = 60;
export const OVERSCAN = 2 * SCROLL_STEP;

/** The visible part of a scrolling element, so that a view draws only that. */
export function useViewport(): Viewport {
  const ref = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const [left, setLeft] = useState(0);
  const [width, setWidth] = useState(0);
  const [height, setHeight] = useState(0);
  useLayoutEffect(() => {
    const element = ref.current!;
    const measure = (): void => {
      setTop(Math.round(element.scrollTop / SCROLL_STEP) * SCROLL_STEP);
      setLeft(Math.round(element.scrollLeft / SCROLL_STEP) * SCROLL_STEP);
      setWidth(element.clientWidth);
      setHeight(element.clientHeight);
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener("scroll", measure);
    return () => observer.disconnect();
  }, []);
  return { ref, top, left, width, height };
}

/** The indices of the rows or columns to draw. */
export function visibleRange(start: number, length: number, itemSize: number, items: number): number[] {
  const first = Math.max(0, Math.floor((start - OVERSCAN) / itemSize));
  const end = Math.min(items, Math.ceil((start + length + OVERSCAN) / itemSize));
  return Array.from({ length: Math.max(0, end - first) }, (_, at) => first + at);
}

export const visibleRows = ({ top, height }: Viewport, rowHeight: number, rows: number): number[] =>
  visibleRange(top, height, rowHeight, rows);

/** Scrolls a span into sight when it changes: by the least distance if it is near, else to the middle. */
export function useReveal({ ref, height }: Viewport, top: number | undefined, size: number, margin = 0): void {
  useLayoutEffect(() => {
    const element = ref.current!;
    if (top === undefined || height === 0) return;
    const above = element.scrollTop - (top - margin);
    const below = top + size + margin - (element.scrollTop + height);
    if (Math.max(above, below) > size) element.scrollTop = top - Math.max(margin, (height - size) / 2);
    else if (above > 0) element.scrollTop -= above;
    else if (below > 0) element.scrollTop += Math.min(below, -above);
  }, [top, height > 0]);
}

/** The neighbour of `current` in `items`, stopping at the ends. */
export function neighbour<Item>(items: Item[], current: Item | undefined, step: number): Item | undefined {
  const at = current === undefined ? -1 : items.indexOf(current);
  return items[at < 0 ? 0 : Math.min(items.length - 1, Math.max(0, at + step))];
}
