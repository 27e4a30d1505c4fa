// What each node of the state diagram says.
import { isSamePart, liveIn, storedIn, totalOf, type Held } from "../coroutine/lookup";
import type { Coroutine, Edge, State } from "../data/model";
import { isInBody, type Part } from "../data/names";
import { bytes, clip, plural, ranges } from "../ui/format";

export const CARD_WIDTH = 300;
export const TITLE_HEIGHT = 24;
export const ROW_HEIGHT = 17;
/** Of the monospace font in drawing.css. */
export const LETTER_WIDTH = 6.65;
const PADDING = 7;
/** Each includes the line that counts the rest. */
const LIVE_LINES = 6;
const STORED_LINES = 3;
const BORROWS_SHOWN = 4;
const NOTE_COLUMNS = 42;

export type Undrawn = Map<Edge["kind"], number[]>;

/** The room in a node. It does not depend on the selection, so that choosing moves nothing. */
export interface Card {
  liveLines: number;
  /** Edges and borrows for which there is no lane. */
  notes: string[];
  rowsTop: number;
  height: number;
}

const endsOf = (borrows: State["borrows"]): number[] => borrows.flatMap(({ borrower, target }) => [borrower, target]);

/** Those of the largest targets. */
const borrowsToDraw = ({ variables }: Coroutine, { borrows, never_suspends }: State): State["borrows"] =>
  never_suspends
    ? []
    : [...borrows].sort((a, b) => variables[b.target]!.size - variables[a.target]!.size).slice(0, BORROWS_SHOWN);

export function cardOf(coroutine: Coroutine, state: number, undrawn: Undrawn): Card {
  const suspension = coroutine.states[state]!;
  const { live, borrows, never_suspends, awaited } = suspension;
  const drawn = borrowsToDraw(coroutine, suspension);
  // Beside the ends of the borrows there is room for the largest, the chosen one, and the count of the rest.
  const liveLines = never_suspends ? 0 : Math.min(live.length, Math.max(LIVE_LINES, new Set(endsOf(drawn)).size + 3));
  const storedLines = storedIn(suspension, STORED_LINES).length;
  const notes = [...undrawn].map(([kind, targets]) =>
    clip(`${kind === "resume" ? "also resumes" : "throws"} to ${ranges(targets)}`, NOTE_COLUMNS),
  );
  if (drawn.length > 0 && borrows.length > drawn.length)
    notes.unshift(plural(borrows.length - drawn.length, "more borrow"));

  const rowsTop = TITLE_HEIGHT + (isInBody(suspension) && awaited !== "" ? ROW_HEIGHT : 0);
  const lines = liveLines + (storedLines > 0 ? storedLines + 1 : 0) + notes.length;
  return { liveLines, notes, rowsTop, height: rowsTop + (lines > 0 ? lines * ROW_HEIGHT + PADDING : 0) };
}

export interface Line {
  /** The live lines add up to the state's live bytes. */
  group: "live" | "divider" | "stored" | "note";
  held?: Held;
  text?: string;
  amount?: string;
}

/** The wanted ones, then the largest, and a last line for the rest. */
function fit(group: Line["group"], all: Held[], room: number, wanted: (Held | undefined)[]): Line[] {
  const line = (held: Held): Line => ({ group, held, amount: bytes(held.bytes) });
  if (all.length <= room) return all.map(line);
  const shown = new Set([...new Set([...wanted.filter(Boolean), ...all])].slice(0, room - 1));
  const rest = all.filter((held) => !shown.has(held));
  return [
    ...all.filter((held) => shown.has(held)).map(line),
    { group, text: `and ${rest.length} more`, amount: bytes(totalOf(rest)) },
  ];
}

export interface Contents {
  lines: Line[];
  /** As indices into `lines`. */
  borrows: { borrower: number; target: number }[];
}

export function contentsOf(coroutine: Coroutine, state: number, card: Card, chosen: Part): Contents {
  const suspension = coroutine.states[state]!;
  const [live, stored] = [liveIn(coroutine, suspension), storedIn(suspension)];
  const drawn = borrowsToDraw(coroutine, suspension);
  const among = (all: Held[], part: Part): Held | undefined => all.find((held) => isSamePart(held, part));
  const ends = endsOf(drawn).map((variable) => among(live, { variable }));
  const lines: Line[] = [
    ...fit("live", live, card.liveLines, [among(live, chosen), ...ends]),
    ...(stored.length > 0 ? [{ group: "divider", text: "also in the frame" } as const] : []),
    ...fit("stored", stored, STORED_LINES, [among(stored, chosen)]),
    ...card.notes.map((text) => ({ group: "note", text }) as const),
  ];
  const lineOf = (variable: number): number => lines.findIndex(({ held }) => held?.variable === variable);
  const borrows = drawn.map(({ borrower, target }) => ({ borrower: lineOf(borrower), target: lineOf(target) }));
  return { lines, borrows: borrows.filter(({ borrower, target }) => borrower >= 0 && target >= 0) };
}
