import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { isOverBudget, type Framed, type Summary } from "../data/report";
import { bytes, number, percent, plural } from "./format";

interface PanelProps {
  title: string;
  area: string;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ title, area, tools, children }: PanelProps): VNode {
  return (
    <section class={`panel ${area}`} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {tools}
      </header>
      {children}
    </section>
  );
}

export function Toggle(props: { label: ComponentChildren; on: boolean; set: (on: boolean) => void }): VNode {
  return (
    <label class="toggle">
      <input type="checkbox" checked={props.on} onChange={() => props.set(!props.on)} />
      {props.label}
    </label>
  );
}

/** A frame's size, with "~" before an estimate. */
export const frameSize = ({ frame }: Framed): string =>
  frame ? (frame.source === "estimate" ? "~" : "") + bytes(frame.size) : "no frame";

export function Flags({
  of,
  findings = 0,
}: {
  of: Framed & Pick<Summary, "self_referential" | "library">;
  findings?: number;
}): VNode {
  return (
    <>
      {findings > 0 && <span class="tag bad">{plural(findings, "finding")}</span>}
      {isOverBudget(of) && <span class="tag bad">over budget</span>}
      {of.self_referential && <span class="tag borrowed">self-referential</span>}
      {of.frame?.source === "estimate" && <span class="tag">estimate</span>}
      {of.frame?.allocated === false && <span class="tag">never allocated</span>}
      {!of.frame && <span class="tag">never instantiated</span>}
      {of.library && <span class="tag">library</span>}
    </>
  );
}

/** A bar whose hatched end is waste. */
export function SizeBar({ size, waste = 0, scale }: { size: number; waste?: number; scale: number }): VNode {
  return (
    <span class="size-bar" aria-hidden="true">
      <span class="needed" style={{ width: percent(size - waste, scale) }} />
      <span class="waste" style={{ width: percent(waste, scale) }} />
    </span>
  );
}

interface PagedProps<Item> {
  items: Item[];
  page: number;
  /** An item that must be among those shown. */
  including?: number;
  children: (item: Item, index: number) => VNode;
}

/** A list that shows a page of its items, and more on request. */
export function Paged<Item>({ items, page, including = 0, children }: PagedProps<Item>): VNode {
  const [extra, setExtra] = useState({ before: 0, after: 0 });
  const anchor = including - (including % page);
  const first = Math.max(0, anchor - extra.before);
  const end = anchor + page + extra.after;
  const more = (label: string, side: keyof typeof extra): VNode => (
    <li class="more">
      <button onClick={() => setExtra({ ...extra, [side]: extra[side] + 100 })}>{label}</button>
    </li>
  );
  return (
    <ul class="items">
      {first > 0 && more(`${number(first)} earlier`, "before")}
      {items.slice(first, end).map((item, at) => (
        <li key={first + at}>{children(item, first + at)}</li>
      ))}
      {end < items.length && more(`${number(items.length - end)} more`, "after")}
    </ul>
  );
}

/** One of the program's own sentences, in which backquotes set code apart. */
export const Advice = ({ text }: { text: string }): VNode => (
  <>{text.split("`").map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}</>
);

export const Notice = ({ children }: { children: ComponentChildren }): VNode => <p class="notice">{children}</p>;
