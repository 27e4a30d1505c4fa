// What each node of the state diagram says.
import type { Coroutine } from "../data/model";
import { heldIn, isInBody, type Held } from "../coroutine/storage";

export const CARD_WIDTH = 300;
export const TITLE_HEIGHT = 24;
export const ROW_HEIGHT = 17;
const PADDING = 5;
const LARGEST_SHOWN = 5;
const BORROWS_SHOWN = 4;

export interface Card {
  rows: Held[];
  /** As indices into `rows`. */
  borrows: { borrower: number; target: number }[];
  /** Lines of small print: what has no room above. */
  notes: string[];
  rowsTop: number;
  height: number;
}

export function cardOf(coroutine: Coroutine, state: number, notes: string[]): Card {
  const suspension = coroutine.states[state]!;
  const held = heldIn(coroutine, state);
  const rank = new Map(held.map(({ variable }, at) => [variable, at]));
  const allBorrows = suspension.borrows.filter(({ borrower, target }) => rank.has(borrower) && rank.has(target));
  const drawn = allBorrows.sort((a, b) => rank.get(a.target)! - rank.get(b.target)!).slice(0, BORROWS_SHOWN);
  const linked = new Set(drawn.flatMap(({ borrower, target }) => [borrower, target]));
  const room = held.length === LARGEST_SHOWN + 1 ? held.length : LARGEST_SHOWN;
  const rows = held.filter(({ variable }, at) => at < room || linked.has(variable));
  const rowOf = (id: number): number => rows.findIndex(({ variable }) => variable === id);

  const omitted = [
    held.length > rows.length && `${held.length - rows.length} smaller`,
    allBorrows.length > drawn.length && `${allBorrows.length - drawn.length} more borrows`,
  ].filter(Boolean);
  const allNotes = omitted.length > 0 ? [`and ${omitted.join(", ")}`, ...notes] : notes;
  const hasOperand = isInBody(suspension) && suspension.awaited !== "";
  const rowsTop = TITLE_HEIGHT + (hasOperand ? ROW_HEIGHT : 0);
  const lines = rows.length + allNotes.length;
  return {
    rows,
    borrows: drawn.map(({ borrower, target }) => ({ borrower: rowOf(borrower), target: rowOf(target) })),
    notes: allNotes,
    rowsTop,
    height: rowsTop + (lines > 0 ? lines * ROW_HEIGHT + PADDING + 2 : 0),
  };
}
