// Slots against states. Rows have one height, so that a large slot leaves the small ones readable.
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { sizeOf } from "../data/report";
import { bytes, keyword, number, percent, plural } from "../ui/format";
import { go } from "../ui/route";
import { useReveal, useScroll, useViewport, visibleRange, visibleRows } from "../ui/viewport";
import { Notice, Panel, Toggle } from "../ui/widgets";
import { isSamePart, rowsOf, statusInSlot, type Row } from "./lookup";
import { useInspection, withState } from "./selection";
import { Mark, StatusLegend } from "./status";

const ROW_HEIGHT = 22;
const NARROWEST_LABELS = 270;
const cellWidth = (states: number): number => (states > 100 ? 28 : 22);

interface Columns {
  shown: number[];
  labels: number;
  cell: number;
}

function StateHeadings({ shown, labels, cell }: Columns): VNode {
  const { coroutine, selection, select } = useInspection();
  return (
    <div class="slot-row headings" role="row" aria-rowindex={1}>
      <span class="labels" style={{ width: labels }}>
        <span role="columnheader" class="offset">
          Offset
        </span>
        <span role="columnheader" class="size">
          Bytes
        </span>
        <span role="columnheader" class="holds">
          Holds <span class="end">State</span>
        </span>
      </span>
      {shown.map((state) => {
        const suspension = coroutine.states[state]!;
        const looks = [state === selection.state && "chosen", suspension.never_suspends && "idle"];
        return (
          <span
            key={state}
            role="columnheader"
            class={["cell", ...looks.filter(Boolean)].join(" ")}
            style={{ left: labels + state * cell, width: cell }}
            title={`${keyword(suspension)}, line ${suspension.location.line}${suspension.never_suspends ? ", never suspends" : ""}`}
            onClick={() => select({ state })}
          >
            {state}
          </span>
        );
      })}
    </div>
  );
}

function SlotRow({
  row,
  at,
  starts,
  chosen,
  columns,
}: {
  row: Row;
  at: number;
  starts: boolean;
  chosen: boolean;
  columns: Columns;
}): VNode {
  const { coroutine, selection, select } = useInspection();
  const { slot, slotIndex, variable, name } = row;
  const own = variable === undefined ? { slot: slotIndex } : { variable };
  const described = variable === undefined ? undefined : coroutine.variables[variable];
  const isPiece = described !== undefined && described.size > slot.size;
  const bar = { width: percent(slot.size, sizeOf(coroutine)), "--waste": percent(slot.waste ?? 0, slot.size) };
  return (
    <div
      class={`slot-row ${slot.kind} ${starts ? "starts" : ""} ${chosen ? "chosen" : ""}`}
      role="row"
      aria-rowindex={at + 2}
      style={{ top: (at + 1) * ROW_HEIGHT }}
    >
      <span
        class="labels"
        style={{ width: columns.labels }}
        onClick={() => select(withState(coroutine, own, selection.state))}
      >
        <span role="cell" class="offset">
          {starts ? number(slot.offset) : "shared"}
        </span>
        <span role="cell" class="size" title={starts && slot.waste ? `${bytes(slot.waste)} of waste` : undefined}>
          {starts && <i style={bar} />}
          <span>{number(starts || isPiece || !described ? slot.size : described.size)}</span>
        </span>
        <span role="rowheader" class="holds" title={described ? `${name}: ${described.type}` : name}>
          {isPiece && <small>part of</small>}
          {described ? <code>{name}</code> : <em>{name}</em>}
          {slot.holds_pointer && (described?.holds_pointer ?? slot.kind === "data") && <small>ptr</small>}
        </span>
      </span>
      {columns.shown.map((state) => {
        const status = statusInSlot(coroutine.states[state]!, row);
        return (
          <span
            key={state}
            role="cell"
            class={`cell ${state === selection.state ? "chosen" : ""}`}
            style={{ left: columns.labels + state * columns.cell, width: columns.cell }}
            onClick={() => select({ ...own, state })}
          >
            {status && <Mark status={status} />}
          </span>
        );
      })}
    </div>
  );
}

function Slots(): VNode {
  const { coroutine, route, selection, shownState } = useInspection();
  const bySize = route.sort === "size";
  const rows = useMemo(
    () => (bySize ? [...rowsOf(coroutine)].sort((a, b) => b.slot.size - a.slot.size) : rowsOf(coroutine)),
    [bySize],
  );
  const isChosen = ({ variable, slotIndex }: Row): boolean => isSamePart({ variable, slot: slotIndex }, selection);

  const viewport = useViewport();
  const states = coroutine.states.length;
  const cell = cellWidth(states);
  const labels = Math.max(NARROWEST_LABELS, viewport.width - states * cell - 6);
  const chosenRow = rows.findIndex(isChosen);
  useReveal(viewport, chosenRow < 0 ? undefined : (chosenRow + 1) * ROW_HEIGHT, ROW_HEIGHT, ROW_HEIGHT);
  const revealColumn = (now: number): number | undefined => {
    if (shownState === undefined) return undefined;
    const left = shownState * cell;
    return Math.min(left, Math.max(now, left + 2 * cell + labels - viewport.width));
  };
  useScroll(viewport, "left", revealColumn, [shownState, viewport.width]);
  const columns = { shown: visibleRange(viewport.left, viewport.width - labels, cell, states), labels, cell };

  return (
    <div
      class="scroller"
      ref={viewport.ref}
      tabIndex={0}
      role="table"
      aria-label="Slots against states"
      aria-rowcount={rows.length + 1}
    >
      <div
        class="rows"
        role="rowgroup"
        style={{ height: (rows.length + 1) * ROW_HEIGHT, minWidth: labels + states * cell }}
      >
        <StateHeadings {...columns} />
        {visibleRows(viewport, ROW_HEIGHT, rows.length).map((at) => {
          const row = rows[at]!;
          return (
            <SlotRow
              key={`${bySize}${at}`}
              row={row}
              at={at}
              starts={rows[at - 1]?.slot !== row.slot}
              chosen={isChosen(row)}
              columns={columns}
            />
          );
        })}
      </div>
    </div>
  );
}

export function FrameTable(): VNode {
  const {
    coroutine: { frame },
    route,
  } = useInspection();
  if (!frame)
    return (
      <Panel title="Frame" area="frame">
        <Notice>This template is never instantiated, so it has no frame.</Notice>
      </Panel>
    );
  const tools = (
    <>
      <span class="aside">{plural(frame.slots.length, "slot")}</span>
      <span class="end" />
      <Toggle
        label="largest first"
        on={route.sort === "size"}
        set={(on) => go({ ...route, sort: on ? "size" : undefined })}
      />
    </>
  );
  return (
    <Panel title="Frame" area="frame" tools={tools}>
      <Slots />
      <p class="legend">
        <StatusLegend />
        <span>
          <small>ptr</small> holds a pointer
        </span>
      </p>
    </Panel>
  );
}
