// The top of a coroutine's page: its size, and in one sentence what makes it so.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Frame } from "../data/model";
import { findingsByCoroutine, useReport, wasteOf, type Build } from "../data/report";
import { describeToolchain } from "../overview/Toolchains";
import { bytes, clip, fullPlace, keyword, number, plural, shortName, shortPlace, unqualified } from "../ui/format";
import { go, href } from "../ui/route";
import { Flags, frameSize } from "../ui/widgets";
import { culpritOf } from "./culprit";
import { FrameStrip } from "./FrameStrip";
import { SelectLink, selecting, useInspection } from "./selection";
import { Mark, STATUSES } from "./status";
import { isInBody, statusAt } from "./storage";

const FINDINGS_LINKED = 3;

function Verdict({ frame }: { frame: Frame }): VNode | null {
  const { coroutine } = useInspection();
  const culprit = culpritOf(coroutine, "size");
  if (!culprit) return null;
  const { variable, state } = culprit.selection;
  const status = state === undefined ? undefined : statusAt(coroutine, variable, state);
  const suspension = coroutine.states[state ?? -1];
  return (
    <p class="verdict">
      Largest part:{" "}
      <SelectLink to={culprit.selection}>
        <code>{clip(culprit.row.name, 44)}</code>
      </SelectLink>
      , <b>{bytes(culprit.bytes)}</b> ({Math.round((100 * culprit.bytes) / Math.max(frame.size, 1))}%)
      {status && suspension && (
        <>
          , <Mark status={status} /> <b>{STATUSES[status].label}</b> at{" "}
          <SelectLink to={{ state }}>state {state}</SelectLink>:{" "}
          <code>
            {clip(`${keyword(suspension)} ${isInBody(suspension) ? unqualified(suspension.awaited) : ""}`.trim(), 48)}
          </code>
          , line {suspension.location.line}
        </>
      )}
      .
    </p>
  );
}

function Details(): VNode {
  const { coroutine } = useInspection();
  const { units } = useReport();
  const { frame, start, allocator } = coroutine;
  const toolchains = units.filter(({ file }) => coroutine.units.includes(file)).map(describeToolchain);
  const facts: [string, string | false | undefined][] = [
    ["Full name", coroutine.full_name],
    ["Symbol", coroutine.symbol],
    ["Defined at", fullPlace(coroutine.location)],
    ["Returns", coroutine.return_type],
    ["Promise", coroutine.promise_type],
    ["Starts", start !== "unknown" && (start === "lazy" ? "lazily" : "eagerly")],
    [
      "Allocated by",
      frame?.allocated && (allocator === "promise" ? "the promise's operator new" : "the global operator new"),
    ],
    ["Alignment", frame && bytes(frame.align)],
    ["Sizes are for", [...new Set(toolchains)].join("; ")],
    ["Units", coroutine.units.join(", ")],
  ];
  return (
    <dl class="facts" tabIndex={0}>
      {facts.map(
        ([term, value]) =>
          value && (
            <div key={term}>
              <dt>{term}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

function Variants({ builds }: { builds: Build[] }): VNode {
  const { route } = useInspection();
  return (
    <select
      aria-label="Units compile this coroutine differently"
      value={route.variant ?? 0}
      onChange={(event) => go({ ...selecting(route, {}), variant: event.currentTarget.selectedIndex })}
    >
      {builds.map(({ coroutine }, at) => (
        <option key={at} value={at}>
          {frameSize(coroutine)} in{" "}
          {coroutine.units.length === 1 ? coroutine.units[0] : plural(coroutine.units.length, "unit")}
        </option>
      ))}
    </select>
  );
}

export function Heading({ id, builds }: { id: number; builds: Build[] }): VNode {
  const report = useReport();
  const { coroutine } = useInspection();
  const [detailed, setDetailed] = useState(false);
  const { frame, budget } = coroutine;
  const findings = findingsByCoroutine(report).get(id) ?? [];
  return (
    <header class="heading">
      <div class="title">
        <h1>
          <code title={coroutine.name}>{shortName(coroutine.name)}</code>
          <span>{frameSize(coroutine)}</span>
        </h1>
        {frame && (
          <span class="aside">
            {number(frame.size - wasteOf(coroutine))} needed + {number(wasteOf(coroutine))} waste
            {budget !== undefined && `; budget ${number(budget)}`}
          </span>
        )}
        <Flags of={coroutine} />
        {findings.slice(0, FINDINGS_LINKED).map((finding, at) => (
          <a key={finding} class="tag bad" href={href({ view: "findings", finding })}>
            {report.findings[finding]!.rule}
            {at === FINDINGS_LINKED - 1 &&
              findings.length > FINDINGS_LINKED &&
              ` and ${findings.length - FINDINGS_LINKED} more`}
          </a>
        ))}
        {builds.length > 1 && <Variants builds={builds} />}
        <span class="aside end" title={fullPlace(coroutine.location)}>
          {shortPlace(coroutine.location)}
        </span>
        <a href={href({ view: "graph", id })}>Callers and callees</a>
        <details class="popup" onToggle={(event) => setDetailed(event.currentTarget.open)}>
          <summary>Full name</summary>
          {detailed && <Details />}
        </details>
      </div>
      {frame && <Verdict frame={frame} />}
      {frame?.source === "estimate" && (
        <p class="aside">Every size here is an estimate: {frame.estimate_reason ?? "no code was generated"}.</p>
      )}
      {frame && <FrameStrip frame={frame} />}
    </header>
  );
}
