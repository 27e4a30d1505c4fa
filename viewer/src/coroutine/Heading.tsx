// The top of a coroutine's page: its size, and what makes it so.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { fullTitleOf, titleOf } from "../data/names";
import { findingsByCoroutine, useReport, wasteOf, type Build } from "../data/report";
import { describeToolchain } from "../overview/Toolchains";
import { bytes, fullPlace, number, plural, shortPlace } from "../ui/format";
import { go, href } from "../ui/route";
import { Flags, frameSize } from "../ui/widgets";
import { FrameStrip } from "./FrameStrip";
import { selecting, useInspection } from "./selection";
import { Verdict } from "./Verdict";

const FINDINGS_LINKED = 3;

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
          <code title={fullTitleOf(coroutine)}>{titleOf(coroutine)}</code>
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
