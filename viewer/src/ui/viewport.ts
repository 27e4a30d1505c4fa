// What is in sight of a scrolling element, so that a view draws only that.
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

export interface Viewport {
  ref: RefObject<HTMLDivElement>;
  top: number;
  left: number;
  /** Both are 0 until the element has been laid out. */
  width: number;
  height: number;
  measure(): void;
}

/** Scrolling renders again only after this many pixels. Views draw twice as many beyond each edge. */
const SCROLL_STEP = 30;
export const OVERSCAN = 2 * SCROLL_STEP;

export function useViewport(): Viewport {
  const [, redraw] = useState({});
  const drawn = useRef({ top: 0, left: 0, width: 0, height: 0 });
  const [viewport] = useState<Viewport>(() => ({
    ref: { current: null },
    ...drawn.current,
    measure() {
      const { scrollTop: top, scrollLeft: left, clientWidth: width, clientHeight: height } = viewport.ref.current!;
      Object.assign(viewport, { top, left, width, height });
      const last = drawn.current;
      const moved = Math.max(Math.abs(top - last.top), Math.abs(left - last.left));
      if (moved >= SCROLL_STEP || width !== last.width || height !== last.height) redraw({});
    },
  }));
  useLayoutEffect(() => {
    drawn.current = { ...viewport };
  });
  useLayoutEffect(() => {
    const element = viewport.ref.current!;
    viewport.measure();
    const observer = new ResizeObserver(viewport.measure);
    observer.observe(element);
    element.addEventListener("scroll", viewport.measure);
    return () => {
      observer.disconnect();
      element.removeEventListener("scroll", viewport.measure);
    };
  }, []);
  return viewport;
}

/** Scrolls when the inputs change. The viewport moves at once, so that this render already draws the new place. */
export function useScroll(
  viewport: Viewport,
  side: "top" | "left",
  destination: (now: number) => number | undefined,
  inputs: unknown[],
): void {
  const isLaidOut = viewport.height > 0;
  const request = useMemo(() => {
    const to = isLaidOut ? destination(viewport[side]) : undefined;
    if (to === undefined || to === viewport[side]) return undefined;
    viewport[side] = Math.max(0, to);
    return {};
  }, [isLaidOut, ...inputs]);
  useLayoutEffect(() => {
    if (!request) return;
    viewport.ref.current!.scrollTo(viewport.left, viewport.top);
    // The content may end before that.
    viewport.measure();
  }, [request]);
}

/** Scrolls a span into sight when it changes: by the least distance if it is near, else to the middle. */
export function useReveal(viewport: Viewport, top: number | undefined, size: number, margin = 0): void {
  const destination = (now: number): number | undefined => {
    if (top === undefined) return undefined;
    const above = now - (top - margin);
    const below = top + size + margin - (now + viewport.height);
    if (Math.max(above, below) > size) return top - Math.max(margin, (viewport.height - size) / 2);
    return above > 0 ? now - above : now + Math.max(0, Math.min(below, -above));
  };
  useScroll(viewport, "top", destination, [top]);
}

/** The indices of the rows or columns to draw. */
export function visibleRange(start: number, length: number, itemSize: number, items: number): number[] {
  if (length <= 0) return [];
  const first = Math.max(0, Math.floor((start - OVERSCAN) / itemSize));
  const end = Math.min(items, Math.ceil((start + length + OVERSCAN) / itemSize));
  return Array.from({ length: Math.max(0, end - first) }, (_, at) => first + at);
}

export const visibleRows = ({ top, height }: Viewport, rowHeight: number, rows: number): number[] =>
  visibleRange(top, height, rowHeight, rows);
