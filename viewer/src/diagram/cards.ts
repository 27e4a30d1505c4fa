// What each node of the state diagram says.
import type { Coroutine, Edge, State } from "../data/model";
import { heldAs, heldIn, isInBody, type Held } from "../coroutine/storage";
import { clip, ranges } from "../ui/format";

export const CARD_WIDTH = 300;
export const TITLE_HEIGHT = 24;
export const ROW_HEIGHT = 17;
/** Of the monospace font in drawing.css. */
export const LETTER_WIDTH = 6.65;
const PADDING = 5;
const LARGEST_SHOWN = 5;
const BORROWS_SHOWN = 4;
const NOTE_COLUMNS = 42;

export type Undrawn = Map<Edge["kind"], number[]>;

export interface Card {
  rows: Held[];
  /** As indices into `rows`. */
  borrows: { borrower: number; target: number }[];
  /** Small print on what has no room above. */
  omitted?: string;
  /** Edges for which there is no lane. Each kind takes a line. */
  undrawn: Undrawn;
  rowsTop: number;
  height: number;
}

export function cardOf(coroutine: Coroutine, state: number, undrawn: Undrawn): Card {
  const suspension = coroutine.states[state]!;
  const held = heldIn(coroutine, state);
  const ends = (borrows: State["borrows"]): Set<number> =>
    new Set(borrows.flatMap(({ borrower, target }) => [borrower, target]));
  const involved = ends(suspension.borrows);
  const rank = new Map(held.filter((variable) => involved.has(variable)).map((variable, at) => [variable, at]));
  const allBorrows = suspension.borrows.filter(({ borrower, target }) => rank.has(borrower) && rank.has(target));
  const drawn = allBorrows.sort((a, b) => rank.get(a.target)! - rank.get(b.target)!).slice(0, BORROWS_SHOWN);
  const linked = ends(drawn);
  const room = held.length === LARGEST_SHOWN + 1 ? held.length : LARGEST_SHOWN;
  const rows = held.filter((variable, at) => at < room || linked.has(variable));

  const omitted = [
    held.length > rows.length && `${held.length - rows.length} more`,
    allBorrows.length > drawn.length && `${allBorrows.length - drawn.length} more borrows`,
  ].filter(Boolean);
  const hasOperand = isInBody(suspension) && suspension.awaited !== "";
  const rowsTop = TITLE_HEIGHT + (hasOperand ? ROW_HEIGHT : 0);
  const lines = rows.length + Math.min(omitted.length, 1) + undrawn.size;
  return {
    rows: rows.map((variable) => heldAs(coroutine, state, variable)),
    borrows: drawn.map(({ borrower, target }) => ({ borrower: rows.indexOf(borrower), target: rows.indexOf(target) })),
    omitted: omitted.length > 0 ? `and ${omitted.join(", ")}` : undefined,
    undrawn,
    rowsTop,
    height: rowsTop + (lines > 0 ? lines * ROW_HEIGHT + PADDING + 2 : 0),
  };
}

export function notesOf({ omitted, undrawn }: Card): string[] {
  const edges = [...undrawn].map(([kind, targets]) =>
    clip(`${kind === "resume" ? "also resumes" : "throws"} to ${ranges(targets)}`, NOTE_COLUMNS),
  );
  return omitted ? [omitted, ...edges] : edges;
}
