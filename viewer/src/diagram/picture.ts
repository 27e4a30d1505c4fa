// The geometry of a coroutine's state diagram. Forward edges go down, loops go up on the left, and exceptions and
// destruction leave on the right.
import type { Coroutine, Edge } from "../data/model";
import { cached, groupBy } from "../data/report";
import { CARD_WIDTH, cardOf, TITLE_HEIGHT, type Card, type Undrawn } from "./cards";
import { descent, stack, type Band, type Box, type Stroke } from "./paths";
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
const KINDS: EdgeKind[] = ["destroy", "exception", "resume"];

interface Transition extends Link {
  kind: EdgeKind;
}

export interface Arrow extends Transition, Band {
  stroke(sight: Band): Stroke;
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
  const transitions: Transition[] = [];
  let last: Transition | undefined;
  for (const { from, to = states.length, kind } of edges)
    // Several handlers can lead to one state.
    if (from !== last?.from || to !== last.to || kind !== last.kind) transitions.push((last = { from, to, kind }));
  return transitions;
}

const isForward = ({ from, to, kind }: Transition): boolean => kind === "resume" && from < to;
const isStep = (edge: Transition): boolean => edge.to === edge.from + 1 && isForward(edge);

/** `isDirect` tells the edges that run down between the ranks from those that take a rail. */
function rank(end: number, transitions: Transition[]): { ranks: Ranks; isDirect: (edge: Transition) => boolean } {
  const forward = end <= MOST_STATES ? transitions.filter(isForward) : [];
  if (forward.length <= MOST_LINKS && !forward.every(isStep)) {
    // Unseen links put a handler below its try block, and the final state and the end below everything.
    const unseen: Link[] = [];
    const links = (): Link[] => [...forward, ...unseen];
    for (let node = 1; node <= end; node++)
      if (!links().some(({ to }) => to === node)) unseen.push({ from: node - 1, to: node });
    for (let node = 0; node < end; node++)
      if (!links().some(({ from }) => from === node)) unseen.push({ from: node, to: node === end - 1 ? end : end - 1 });
    const ranks = arrange(new Array<number>(end + 1).fill(CARD_WIDTH), links());
    const branches = new Set(ranks.nodes.map((node) => node.rank)).size <= end;
    if (branches && ranks.width <= WIDEST) return { ranks, isDirect: isForward };
  }
  return { ranks: inOneColumn(end + 1, CARD_WIDTH), isDirect: isStep };
}

type Side = "loops" | "skips" | "exits";

/** Sorts the edges by the side that they run on. All of one kind into one node make a bundle. */
function bundle(end: number, edges: Transition[]): Record<Side, Transition[][]> {
  const sides: Record<Side, Transition[][]> = { loops: [], skips: [], exits: [] };
  for (const edge of edges) {
    const { from, to, kind } = edge;
    const leaves = to === end || (kind === "exception" && to === end - 1);
    const side = kind === "resume" && to <= from ? sides.loops : leaves ? sides.exits : sides.skips;
    (side[to * KINDS.length + KINDS.indexOf(kind)] ??= []).push(edge);
  }
  return { loops: Object.values(sides.loops), skips: Object.values(sides.skips), exits: Object.values(sides.exits) };
}

function undrawnByState(end: number, bundles: Transition[][]): Undrawn[] {
  const undrawn = Array.from({ length: end }, (): Undrawn => new Map());
  for (const edges of bundles)
    for (const { from, to, kind } of edges) {
      const targets = undrawn[from]!.get(kind);
      if (targets) targets.push(to);
      else undrawn[from]!.set(kind, [to]);
    }
  return undrawn;
}

export const pictureOf = cached((coroutine: Coroutine): Picture => {
  const end = coroutine.states.length;
  const transitions = transitionsOf(coroutine);
  const { ranks, isDirect } = rank(end, transitions);
  const rankOf = (node: number): number => ranks.nodes[node]!.rank;

  const sides = bundle(
    end,
    transitions.filter((edge) => !isDirect(edge)),
  );
  const loops = layRails(sides.loops, rankOf, MOST_LANES);
  const skips = layRails(sides.skips, rankOf, MOST_LANES);
  const exits = layRails(sides.exits, rankOf, Infinity);
  const undrawn = undrawnByState(end, [...loops.leftOver, ...skips.leftOver]);

  const cards = undrawn.map((edges, state) => cardOf(coroutine, state, edges));
  const left = MARGIN + CLEARANCE + loops.lanes * LANE_WIDTH;
  const right = left + ranks.width + CLEARANCE;
  const size = (node: number): { width: number; height: number } =>
    node === end ? { width: END_WIDTH, height: TITLE_HEIGHT } : { width: CARD_WIDTH, height: cards[node]!.height };
  const { boxes, bands } = stack(ranks.nodes, size, [left, MARGIN], GAP);

  const arrow = ({ from, to, kind }: Transition, stroke: Arrow["stroke"]): Arrow => {
    const [a, b] = [boxes[from]!, boxes[to]!];
    return {
      from,
      to,
      kind,
      stroke,
      top: Math.min(a.y, b.y) - GAP,
      bottom: Math.max(a.y + a.height, b.y + b.height) + GAP,
    };
  };
  const arrows = transitions.filter(isDirect).map((edge, at) =>
    arrow(edge, () => {
      const passed = bands.slice(rankOf(edge.from), rankOf(edge.to) + 1);
      const passages = (ranks.passages[at] ?? []).map((x) => x + left);
      return descent(boxes[edge.from]!, boxes[edge.to]!, passed, passages);
    }),
  );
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
          arrow(edge, (sight) =>
            railStroke(terminal(edge.from), terminal(edge.to), x, KINDS.indexOf(edge.kind), sight),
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
