import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { prepareCoroutine } from "../coroutine/prepare";
import { fullTitleOf, titleOf } from "../data/names";
import { cached, sizeOf, useReport, wasteOf, type Report } from "../data/report";
import { describeStack } from "../data/words";
import { bytes, clip, fullPlace, number, plural, shortPlace, unqualified } from "../ui/format";
import { useLoaded } from "../ui/hooks";
import { usePrepare } from "../ui/prepare";
import { amend, coroutineRoute, go, type Route } from "../ui/route";
import { useReveal, useScroll, useViewport, visibleRows, type Viewport } from "../ui/viewport";
import { Flags, frameSize, Notice, Panel, SizeBar, Toggle } from "../ui/widgets";
import { FILTERS, itemsOf, listIn, matching, orderOf, rowsOf, sorted, stackOf, toggled } from "./listing";
import type { Row, SortKey } from "./listing";

const ROW_HEIGHT = 28;
const ROWS_PER_PAGE = 10;

const COLUMNS: [SortKey, string][] = [
  ["name", "Name"],
  ["size", "Size"],
  ["floor", "Floor"],
  ["waste", "Waste"],
  ["stack", "Stack"],
  ["suspensions", "Awaits"],
  ["location", "Location"],
];

const hasStacks = cached(({ coroutines }: Report) => coroutines.some(({ stack }) => stack));

/** Where the user left the list, and which list that was. */
const placeIn = cached<Report, { query?: string; top: number; active: number }>(() => ({ top: 0, active: 0 }));

function Headings({ route }: { route: Route }): VNode {
  const order = orderOf(route.sort);
  const report = useReport();
  return (
    <div class="list-row headings" role="group" aria-label="Sort by">
      {COLUMNS.filter(([key]) => key !== "stack" || hasStacks(report)).map(([key, label]) => {
        const chosen = key === order.key;
        const ascending = (key === "name" || key === "location") !== order.reversed;
        const sort = chosen && !order.reversed ? `-${key}` : key;
        return (
          <button key={key} class={key} aria-pressed={chosen} onClick={() => go({ ...route, sort })}>
            {label}
            {chosen && (ascending ? " ↑" : " ↓")}
          </button>
        );
      })}
    </div>
  );
}

/** For instantiations without an `instance`. Only their full names differ, which the index leaves out. */
function InstantiationName({ id }: { id: number }): VNode {
  const report = useReport();
  const name = useLoaded(() => report.builds(id), [id])?.[0]?.coroutine.full_name ?? "";
  return <code title={clip(name, 1000)}>{clip(unqualified(name), 200)}</code>;
}

function Cells({ row: { item, members, nested }, open, scale }: { row: Row; open: boolean; scale: number }): VNode {
  const { summary } = item;
  const report = useReport();
  return (
    <>
      <span class={`name ${nested ? "nested" : ""}`}>
        {nested && !summary.instance ? (
          <InstantiationName id={item.id} />
        ) : (
          <code title={fullTitleOf(summary)}>{members ? item.label : titleOf(summary)}</code>
        )}
        {members && <span class="tag group">{`${open ? "▾" : "▸"} ${plural(members.length, "instantiation")}`}</span>}
        <Flags of={summary} findings={item.findings} />
      </span>
      <span class="size">
        <SizeBar size={sizeOf(summary)} waste={wasteOf(summary)} scale={scale} />
        <b>{frameSize(summary)}</b>
      </span>
      <span class="floor">{summary.frame && bytes(summary.frame.floor)}</span>
      <span class="waste">{summary.frame && bytes(wasteOf(summary))}</span>
      {hasStacks(report) && (
        <span class="stack" title={summary.stack && describeStack(summary.stack)}>
          {summary.stack && bytes(stackOf(summary))}
        </span>
      )}
      <span class="suspensions">{summary.suspensions}</span>
      <span class="location" title={fullPlace(summary.location)}>
        {shortPlace(summary.location)}
      </span>
    </>
  );
}

function Filters({ route }: { route: Route }): VNode {
  return (
    <>
      {Object.entries(FILTERS).map(([name, { label }]) => (
        <Toggle
          key={name}
          label={label}
          on={listIn(route.only).includes(name)}
          set={() => go({ ...route, only: toggled(route.only, name) })}
        />
      ))}
      {route.bin !== undefined && (
        <Toggle label={`about ${bytes(2 ** route.bin)}`} on set={() => go({ ...route, bin: undefined })} />
      )}
    </>
  );
}

/** The active row. A new query starts at the top, and the same query returns to its row and scroll position. */
function usePlace(viewport: Viewport, query: string): [number, (row: number) => void] {
  const place = placeIn(useReport());
  const isBack = useRef(place.query === query).current;
  if (place.query !== query) Object.assign(place, { query, top: 0, active: 0 });
  const [, redraw] = useState({});
  useReveal(viewport, place.active * ROW_HEIGHT, ROW_HEIGHT);
  useScroll(viewport, "top", () => place.top, [query]);
  useLayoutEffect(() => {
    const list = viewport.ref.current!;
    if (isBack) list.focus({ preventScroll: true });
    return () => void (place.top = list.scrollTop);
  }, []);
  const setActive = (row: number): void => {
    place.active = row;
    redraw({});
  };
  return [place.active, setActive];
}

export function CoroutineList({ route }: { route: Route }): VNode {
  const report = useReport();
  const items = itemsOf(report);
  const scale = useMemo(() => items.reduce((most, item) => Math.max(most, sizeOf(item.summary)), 0), [items]);
  const ordered = useMemo(() => sorted(items, route.sort), [items, route.sort]);
  const found = useMemo(() => matching(ordered, route), [ordered, route.search, route.only, route.bin]);
  const rows = useMemo(() => rowsOf(found, route.open), [found, route.open]);

  const viewport = useViewport();
  const [active, setActive] = usePlace(viewport, JSON.stringify([route.search, route.sort, route.only, route.bin]));
  const prepare = usePrepare((id?: number) => prepareCoroutine(report, id));
  const activeCoroutine = rows[active]?.item.id;
  useLayoutEffect(() => prepare(activeCoroutine), [activeCoroutine]);

  const choose = (at: number): void => {
    const row = rows[at];
    setActive(at);
    if (row?.members) amend({ ...route, open: toggled(route.open, String(row.item.group)) });
    else if (row) go(coroutineRoute(row.item.id));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: ROWS_PER_PAGE,
      PageUp: -ROWS_PER_PAGE,
    };
    if (event.target === viewport.ref.current) Object.assign(steps, { End: rows.length, Home: -rows.length });
    const step = steps[event.key];
    if (step !== undefined) setActive(Math.max(0, Math.min(rows.length - 1, active + step)));
    else if (event.key === "Enter") choose(active);
    else if (event.key === "Escape") viewport.ref.current?.focus();
    else return;
    event.preventDefault();
  };

  const shown = visibleRows(viewport, ROW_HEIGHT, rows.length);
  const activeId = shown.includes(active) ? `row-${active}` : undefined;
  const tools = (
    <>
      <input
        type="search"
        aria-label="Search by name or file"
        aria-controls="coroutines"
        aria-activedescendant={activeId}
        placeholder="Name or file  ( / )"
        value={route.search ?? ""}
        onInput={(event) => amend({ ...route, search: event.currentTarget.value })}
        onKeyDown={onKeyDown}
      />
      <Filters route={route} />
      <span class="aside" role="status">{`${number(found.length)} of ${number(items.length)}`}</span>
    </>
  );
  return (
    <Panel title="Coroutines" area={hasStacks(report) ? "list with-stack" : "list"} tools={tools}>
      <Headings route={route} />
      {rows.length === 0 && <Notice>No coroutine matches.</Notice>}
      <div
        id="coroutines"
        class="scroller"
        ref={viewport.ref}
        role="listbox"
        aria-label="Coroutines"
        aria-activedescendant={activeId}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div class="rows" style={{ height: rows.length * ROW_HEIGHT }}>
          {shown.map((at) => (
            <div
              key={at}
              id={`row-${at}`}
              class="list-row"
              role="option"
              aria-selected={at === active}
              aria-posinset={at + 1}
              aria-setsize={rows.length}
              style={{ top: at * ROW_HEIGHT }}
              onClick={() => choose(at)}
              onPointerEnter={() => prepare(rows[at]!.item.id)}
            >
              <Cells row={rows[at]!} open={rows[at + 1]?.nested === true} scale={scale} />
            </div>
          ))}
        </div>
      </div>
    </Panel>
  );
}
