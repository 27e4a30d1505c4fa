import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { culpritOf } from "../coroutine/culprit";
import { sizeOf, useReport, wasteOf } from "../data/report";
import { FindingLink } from "../findings/FindingsView";
import { bytes, plural, shortPlace } from "../ui/format";
import { useLoaded } from "../ui/hooks";
import { coroutineRoute, href, type Route } from "../ui/route";
import { frameSize, Notice, Paged, Panel, SizeBar } from "../ui/widgets";
import { CoroutineList } from "./CoroutineList";
import { Distribution } from "./Distribution";
import { itemsOf, rowsOf, sorted, type Item } from "./listing";
import { Toolchains } from "./Toolchains";

const LEADERS = 5;

function Leader({
  item: { id, label, summary },
  by,
  scale,
}: {
  item: Item;
  by: "size" | "waste";
  scale: number;
}): VNode {
  const report = useReport();
  const coroutine = useLoaded(() => report.builds(id), [id])?.[0]?.coroutine;
  const culprit = coroutine && culpritOf(coroutine, by);
  const cause = culprit && `${culprit.row.name} ${bytes(culprit.bytes)}`;
  return (
    <a class="leader" href={href(coroutineRoute(id, by === "waste" ? culprit?.selection : {}))}>
      <code title={summary.name}>{label}</code>
      <b>{by === "size" ? frameSize(summary) : bytes(wasteOf(summary))}</b>
      <SizeBar size={sizeOf(summary)} waste={wasteOf(summary)} scale={scale} />
      <span class="cause" title={cause}>
        <code>{culprit && culprit.row.name}</code>
        {culprit && <span>{bytes(culprit.bytes)}</span>}
      </span>
    </a>
  );
}

function Leaders({ title, by }: { title: string; by: "size" | "waste" }): VNode {
  const items = itemsOf(useReport());
  const leaders = useMemo(() => {
    const measure = by === "size" ? sizeOf : wasteOf;
    const ranked = sorted(items, by).filter(({ summary }) => measure(summary) > 0);
    return rowsOf(ranked)
      .slice(0, LEADERS)
      .map((row) => row.item);
  }, [items, by]);
  const scale = Math.max(...leaders.map(({ summary }) => sizeOf(summary)));
  return (
    <Panel title={title} area="leaders">
      <div class="leader-list">
        {leaders.map((item) => (
          <Leader key={item.id} item={item} by={by} scale={scale} />
        ))}
        {leaders.length === 0 && <Notice>None.</Notice>}
      </div>
      <p class="legend">
        <span>
          <i class="swatch needed" /> floor: live data
        </span>
        <span>
          <i class="swatch waste" /> waste: the rest
        </span>
      </p>
    </Panel>
  );
}

function FailedUnits(): VNode | null {
  const failed = useReport().units.filter(({ status }) => status !== "ok");
  if (failed.length === 0) return null;
  return (
    <Panel title={`${plural(failed.length, "unit")} could not be analysed`} area="failed">
      <Paged items={failed} page={3}>
        {(unit) => (
          <details open={failed.length === 1}>
            <summary>
              <code>{unit.file}</code>
            </summary>
            <pre tabIndex={0}>{unit.error}</pre>
          </details>
        )}
      </Paged>
    </Panel>
  );
}

function UncheckedFunctions(): VNode | null {
  const { unchecked } = useReport();
  if (unchecked.length === 0) return null;
  return (
    <Panel title={`${plural(unchecked.length, "function")} not fully checked`} area="failed">
      <Paged items={unchecked} page={3}>
        {(each) => (
          <Notice>
            <code>{each.function}</code> at {shortPlace(each.location)}: its analysis ran out of steps.
          </Notice>
        )}
      </Paged>
    </Panel>
  );
}

export function Overview({ route }: { route: Route }): VNode {
  const { has_frames, units, coroutines, findings } = useReport();
  return (
    <div class="overview">
      <header>
        <h1>
          {has_frames && `${plural(coroutines.length, "coroutine")} in `}
          {plural(units.length, "unit")}, {findings.length === 0 ? "no findings" : plural(findings.length, "finding")}
        </h1>
        <Toolchains />
      </header>
      <FailedUnits />
      <UncheckedFunctions />
      {findings.length > 0 && (
        <Panel title="Findings" area="top-findings">
          <Paged items={findings} page={3}>
            {(finding, index) => <FindingLink finding={finding} index={index} />}
          </Paged>
        </Panel>
      )}
      {coroutines.length === 0 ? (
        <Notice>
          {has_frames
            ? "There are no coroutines in this result."
            : "This result has no frames. awaitlens audit computes them."}
        </Notice>
      ) : (
        <>
          <div class="cards">
            <Leaders title="Largest frames" by="size" />
            <Leaders title="Most waste" by="waste" />
            <Distribution route={route} />
          </div>
          <CoroutineList route={route} />
        </>
      )}
    </div>
  );
}
