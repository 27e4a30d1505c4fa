// The state diagram as SVG, for the page and for export.
import type { VNode } from "preact";
import { isSamePart } from "../coroutine/lookup";
import type { Selection } from "../coroutine/selection";
import { STATUSES, type Status } from "../coroutine/status";
import type { Coroutine } from "../data/model";
import { isInBody, labelOf, shareName } from "../data/names";
import { sizeOf } from "../data/report";
import { bytes, clip, keyword, plural, unqualified } from "../ui/format";
import { CARD_WIDTH, contentsOf, LETTER_WIDTH, ROW_HEIGHT, TITLE_HEIGHT, type Card } from "./cards";
import { arrowhead, EVERYTHING, rounded, type Band, type Box, type Point } from "./paths";
import { pictureOf, type EdgeKind } from "./picture";

const INSET = 9;
const CHIP_WIDTH = 16;
const NAME_INSET = INSET + CHIP_WIDTH + 6;
const BORROW_LANE = 6;

export interface DrawingProps {
  coroutine: Coroutine;
  hidden: EdgeKind[];
  selection: Selection;
  select?: (selection: Selection) => void;
  /** How many frames of a snapshot are in each state. */
  waiting?: number[];
  scale?: number;
  /** The part to draw. */
  sight?: Band;
}

export function Chip({ status, x }: { status: Status; x: number }): VNode {
  return (
    <>
      <rect class="chip" x={x} y={-6.5} width={CHIP_WIDTH} height={13} rx={3} />
      {status === "used_borrowed" && (
        <rect class="half" x={x + CHIP_WIDTH / 2} y={-6.5} width={CHIP_WIDTH / 2} height={13} rx={2} />
      )}
      <text class="letter" x={x + CHIP_WIDTH / 2} y={3.5}>
        {STATUSES[status].letter}
      </text>
    </>
  );
}

function Rows({ coroutine, selection, select, state, card }: DrawingProps & { state: number; card: Card }): VNode {
  const { lines, borrows } = contentsOf(coroutine, state, card, selection);
  const right = CARD_WIDTH - INSET - (borrows.length > 0 ? 10 + borrows.length * BORROW_LANE : 0);
  const middle = (row: number): number => card.rowsTop + 3 + (row + 0.5) * ROW_HEIGHT;
  return (
    <>
      {lines.map(({ group, held, text, amount = "" }, at) => {
        const transform = `translate(0 ${middle(at)})`;
        const size = amount && (
          <text class="amount" x={right - 1} y={4}>
            {amount}
          </text>
        );
        if (!held)
          return (
            <g key={at} class={`rest ${group}`} transform={transform}>
              {group === "divider" && <path class="rule" d={`M1 -7h${CARD_WIDTH - 2}`} />}
              <text x={group === "divider" ? INSET : NAME_INSET} y={4}>
                {text}
              </text>
              {size}
            </g>
          );
        const { variable, slot, status } = held;
        const name = shareName(coroutine, held);
        const onClick = (event: Event): void => {
          event.stopPropagation();
          select?.({ state, variable, slot });
        };
        return (
          <g
            key={at}
            class={`held ${group} ${status} ${isSamePart(held, selection) ? "chosen" : ""}`}
            transform={transform}
            onClick={onClick}
          >
            <title>{`${clip(name, 200)}: ${STATUSES[status].label}`}</title>
            <rect class="back" x={3} y={-ROW_HEIGHT / 2} width={right} height={ROW_HEIGHT} rx={3} />
            <rect
              class="share"
              x={NAME_INSET - 2}
              y={-6.5}
              width={(right - NAME_INSET + 3) * Math.min(1, held.bytes / (sizeOf(coroutine) || 1))}
              height={13}
              rx={2}
            />
            <Chip status={status} x={INSET} />
            <text x={NAME_INSET} y={4}>
              {clip(name, Math.floor((right - NAME_INSET) / LETTER_WIDTH) - amount.length - 1)}
            </text>
            {size}
          </g>
        );
      })}
      {borrows.map(({ borrower, target }, lane) => {
        const [x, turn] = [right + 4, right + 15 + lane * BORROW_LANE];
        const [from, to] = [middle(borrower) + 4, middle(target) - 2];
        const points: Point[] = [
          [x + 2, from],
          [turn, from],
          [turn, to],
          [x, to],
        ];
        return (
          <g key={lane} class="arrow borrow">
            <circle cx={x + 2} cy={from} r={2} />
            <path class="line" d={rounded(points)} />
            <path class="head" d={arrowhead(points)} />
          </g>
        );
      })}
    </>
  );
}

function StateNode(props: DrawingProps & { state: number; card: Card; box: Box }): VNode {
  const { coroutine, selection, select, state, card, box } = props;
  const suspension = coroutine.states[state]!;
  const heaviest = state === coroutine.frame?.heaviest_state && !suspension.never_suspends;
  const count = props.waiting?.[state] ?? 0;
  const frames = plural(count, "frame");
  const badge = 9 + String(state).length * 7;
  const weight = suspension.never_suspends ? "never suspends" : `${bytes(suspension.live_bytes)} live`;
  const title = isInBody(suspension) ? `${keyword(suspension)}, line ${suspension.location.line}` : keyword(suspension);
  const looks = [heaviest && "heaviest", suspension.never_suspends && "idle", state === selection.state && "chosen"];
  return (
    <g
      class={["node", ...looks.filter(Boolean)].join(" ")}
      data-state={state}
      transform={`translate(${box.x} ${box.y})`}
      onClick={() => select?.({ state })}
    >
      <title>{clip(`${keyword(suspension)} ${suspension.awaited}`, 400)}</title>
      <rect class="card" width={box.width} height={box.height} rx={6} />
      {card.height > card.rowsTop && <path class="rule" d={`M1 ${card.rowsTop}h${box.width - 2}`} />}
      <rect class="badge" x={INSET - 2} y={4.5} width={badge} height={16} rx={8} />
      <text class="letter" x={INSET - 2 + badge / 2} y={16}>
        {state}
      </text>
      <text class="title" x={INSET + badge + 3} y={16.5}>
        {title}
      </text>
      <text class={`amount ${heaviest ? "title" : "quiet"}`} x={box.width - INSET} y={16.5}>
        {weight}
      </text>
      {card.rowsTop > TITLE_HEIGHT && (
        <text class="operand" x={INSET} y={TITLE_HEIGHT + 10}>
          {clip(unqualified(suspension.awaited), Math.floor((box.width - 2 * INSET) / LETTER_WIDTH))}
        </text>
      )}
      {heaviest && (
        <g class="flag" transform={`translate(${box.width - 74} -10)`}>
          <rect width={66} height={14} rx={4} />
          <text class="letter" x={33} y={10.5}>
            heaviest
          </text>
        </g>
      )}
      {count > 0 && (
        <g class="flag count" transform={`translate(${INSET - 2} -11)`}>
          <rect width={frames.length * LETTER_WIDTH + INSET} height={14} rx={4} />
          <text class="letter" x={(frames.length * LETTER_WIDTH + INSET) / 2} y={10.5}>
            {frames}
          </text>
        </g>
      )}
      <Rows {...props} />
    </g>
  );
}

export function Drawing(props: DrawingProps): VNode {
  const { coroutine, hidden, selection, scale = 1, sight = EVERYTHING } = props;
  const { top, bottom } = sight;
  const { cards, boxes, arrows, width, height } = pictureOf(coroutine);
  const shown = arrows.filter(({ kind }) => !hidden.includes(kind));
  const isInSight = (y: number, size: number): boolean => y <= bottom && y + size >= top;
  // Edges on one rail overlap, so of those that only pass through what is in sight, one is enough.
  const passing = new Set<string>();
  const drawn = shown.filter(({ from, to, kind, top: first, bottom: last }) => {
    if (!isInSight(first, last - first)) return false;
    if (isInSight(boxes[from]!.y, boxes[from]!.height) || from === selection.state) return true;
    const rail = `${kind} ${to} ${boxes[from]!.y < top}`;
    return !passing.has(rail) && passing.add(rail);
  });
  const end = boxes.at(-1)!;
  return (
    <svg
      class="drawing"
      width={width * scale}
      height={height * scale}
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label={`State diagram of ${labelOf(coroutine)}`}
    >
      {drawn
        .sort((a, b) => Number(a.from === selection.state) - Number(b.from === selection.state))
        .map((arrow) => ({ ...arrow, ...arrow.stroke(sight) }))
        .map(({ from, to, kind, line, head }) => (
          <g key={`${kind} ${from} ${to}`} class={`arrow ${kind} ${from === selection.state ? "chosen" : ""}`}>
            <path class="under" d={line} />
            <path class="line" d={line} />
            <path class="head" d={head} />
          </g>
        ))}
      {cards.map(
        (card, state) =>
          isInSight(boxes[state]!.y, card.height) && (
            <StateNode key={state} {...props} state={state} card={card} box={boxes[state]!} />
          ),
      )}
      {shown.some(({ to }) => to === cards.length) && (
        <g class="node idle" transform={`translate(${end.x} ${end.y})`}>
          <rect class="card" width={end.width} height={end.height} rx={12} />
          <text class="quiet centred" x={end.width / 2} y={16}>
            frame destroyed
          </text>
        </g>
      )}
    </svg>
  );
}
