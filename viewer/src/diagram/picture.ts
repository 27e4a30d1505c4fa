// The geometry of a coroutine's state diagram. Forward edges go down, loops go up on the left, and exceptions and
// destruction leave on the right.
import type { Coroutine, Edge } from "../data/model";
import { cached, groupBy } from "../data/report";
import { clip, ranges } from "../ui/format";
import { CARD_WIDTH, cardOf, TITLE_HEIGHT, type Card } from "./cards";
import { descent, stack, type Box, type Stroke } from "./paths";
import { CLEARANCE, LANE_WIDTH, layRails, railStroke, type Terminal } from "./rails";
import { arrange, inOneColumn, type Link, type Ranks } from "./ranks";

/** Beyond these, dagre takes too long or its picture is too wide to read, and the states go in one column. */
const MOST_STATES = 24;
const MOST_LINKS = 40;
const WIDEST = 2.5 * CARD_WIDTH;

const MOST_LANES = 5;
const MARGIN = 10;
const GAP = 28;
const END_WIDTH = 130;

export type EdgeKind = Edge["kind"];

interface Transition extends Link {
  kind: EdgeKind;
}

export interface Arrow extends Transition, Stroke {
  top: number;
  bottom: number;
}

export interface Picture {
  cards: Card[];
  /** One for each state, and a last one for the end of the frame. */
  boxes: Box[];
  arrows: Arrow[];
  width: number;
  height: number;
}

function transitionsOf({ edges, states }: Coroutine): Transition[] {
  const all = edges.map(({ from, to = states.length, kind }) => ({ from, to, kind }));
  // Several handlers can lead to one state.
  return all.filter(
    (edge, at) => edge.from !== all[at - 1]?.from || edge.to !== all[at - 1]?.to || edge.kind !== all[at - 1]?.kind,
  );
}

function rank(end: number, transitions: Transition[]): { ranks: Ranks; direct: Transition[] } {
  const forward = transitions.filter(({ from, to, kind }) => kind === "resume" && from < to);
  if (end <= MOST_STATES && forward.length <= MOST_LINKS) {
    // Unseen links put a handler below its try block, and the final state and the end below everything.
    const unseen: Link[] = [];
    const links = (): Link[] => [...forward, ...unseen];
    for (let node = 1; node <= end; node++)
      if (!links().some(({ to }) => to === node)) unseen.push({ from: node - 1, to: node });
    for (let node = 0; node < end; node++)
      if (!links().some(({ from }) => from === node)) unseen.push({ from: node, to: node === end - 1 ? end : end - 1 });
    const ranks = arrange(end + 1, links(), CARD_WIDTH);
    const branches = new Set(ranks.nodes.map((node) => node.rank)).size <= end;
    if (branches && ranks.width <= WIDEST) return { ranks, direct: forward };
  }
  const direct = forward.filter(({ from, to }) => to === from + 1);
  return { ranks: inOneColumn(end + 1, direct, CARD_WIDTH), direct };
}

function notesFor(leftOver: Transition[] = []): string[] {
  return [...groupBy(leftOver, ({ kind }) => kind)].map(([kind, edges]) =>
    clip(`${kind === "resume" ? "also resumes" : "throws"} to ${ranges(edges.map(({ to }) => to))}`, 42),
  );
}

export const pictureOf = cached((coroutine: Coroutine): Picture => {
  const end = coroutine.states.length;
  const transitions = transitionsOf(coroutine);
  const { ranks, direct } = rank(end, transitions);
  const rankOf = (node: number): number => ranks.nodes[node]!.rank;

  const isDirect = new Set(direct);
  const sides = groupBy(
    transitions.filter((edge) => !isDirect.has(edge)),
    ({ from, to, kind }) => {
      if (kind === "resume" && to <= from) return "loop";
      return to === end || (kind === "exception" && to === end - 1) ? "exit" : "skip";
    },
  );
  const loops = layRails(sides.get("loop") ?? [], rankOf, MOST_LANES);
  const skips = layRails(sides.get("skip") ?? [], rankOf, MOST_LANES);
  const exits = layRails(sides.get("exit") ?? [], rankOf, Infinity);
  const leftOver = groupBy([...loops.leftOver, ...skips.leftOver], ({ from }) => from);

  const cards = coroutine.states.map((_, state) => cardOf(coroutine, state, notesFor(leftOver.get(state))));
  const left = MARGIN + CLEARANCE + loops.lanes * LANE_WIDTH;
  const right = left + ranks.width + CLEARANCE;
  const size = (node: number): { width: number; height: number } =>
    node === end ? { width: END_WIDTH, height: TITLE_HEIGHT } : { width: CARD_WIDTH, height: cards[node]!.height };
  const { boxes, bands } = stack(ranks.nodes, size, [left, MARGIN], GAP);

  const arrow = (edge: Transition, stroke: Stroke): Arrow => {
    const [a, b] = [boxes[edge.from]!, boxes[edge.to]!];
    return {
      ...edge,
      ...stroke,
      top: Math.min(a.y, b.y) - GAP,
      bottom: Math.max(a.y + a.height, b.y + b.height) + GAP,
    };
  };
  const arrows = direct.map((edge, at) => {
    const passed = bands.slice(rankOf(edge.from), rankOf(edge.to) + 1);
    return arrow(
      edge,
      descent(
        boxes[edge.from]!,
        boxes[edge.to]!,
        passed,
        ranks.passages[at]!.map((x) => x + left),
      ),
    );
  });
  const byRank = groupBy(boxes.keys(), rankOf);
  const lay = ({ rails }: typeof loops, xOf: (lane: number) => number): void => {
    for (const { edges, lane } of rails) {
      const x = xOf(lane);
      const terminal = (node: number): Terminal => ({
        box: boxes[node]!,
        band: bands[rankOf(node)]!,
        blocked: byRank
          .get(rankOf(node))!
          .some((other) => (boxes[other]!.x - boxes[node]!.x) * (x - boxes[node]!.x) > 0),
      });
      for (const edge of edges)
        arrows.push(
          arrow(
            edge,
            railStroke(
              terminal(edge.from),
              terminal(edge.to),
              x,
              ["destroy", "exception", "resume"].indexOf(edge.kind),
            ),
          ),
        );
    }
  };
  lay(loops, (lane) => left - CLEARANCE - (lane + 1) * LANE_WIDTH);
  lay(skips, (lane) => right + (lane + 1) * LANE_WIDTH);
  lay(exits, (lane) => right + (skips.lanes + lane + 1) * LANE_WIDTH);

  const width = right + (skips.lanes + exits.lanes) * LANE_WIDTH + MARGIN;
  return { cards, boxes, arrows, width, height: bands.at(-1)!.bottom + MARGIN };
});
