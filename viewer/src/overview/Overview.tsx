import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { selectionFor } from "../coroutine/selection";
import { fullTitleOf, titleOf } from "../data/names";
import { sizeOf, useReport, wasteOf } from "../data/report";
import { causeTitle } from "../data/words";
import { FindingLink } from "../findings/FindingsView";
import { bytes, plural, shortPlace, unqualified } from "../ui/format";
import { allFailed, failedUnits, NoFrames } from "../ui/NoFrames";
import { coroutineRoute, href, type Route } from "../ui/route";
import { frameSize, Notice, Paged, Panel, SizeBar } from "../ui/widgets";
import { CoroutineList } from "./CoroutineList";
import { Distribution } from "./Distribution";
import { itemsOf, leadersOf, type Item } from "./listing";
import { Population } from "./Population";
import { Toolchains } from "./Toolchains";
import { WasteSummary } from "./WasteSummary";

const LEADERS = 5;

function Leader({ item: { id, summary }, by, scale }: { item: Item; by: "size" | "waste"; scale: number }): VNode {
  const main = by === "waste" ? summary.frame?.most_waste : undefined;
  const share = by === "waste" ? main : summary.frame?.largest;
  return (
    <a class="leader" href={href(coroutineRoute(id, main && selectionFor(main)))}>
      <code title={fullTitleOf(summary)}>{titleOf(summary)}</code>
      <b>{by === "size" ? frameSize(summary) : bytes(wasteOf(summary))}</b>
      <SizeBar size={sizeOf(summary)} waste={wasteOf(summary)} scale={scale} />
      {share && (
        <span class="cause">
          {main && <span>{causeTitle(main.cause)}:</span>}
          {main?.cause !== "padding" && <code title={share.name}>{unqualified(share.name)}</code>}
          {main && main.cause !== "padding" && main.bytes < main.cause_bytes && <span>and more</span>}
          <span>{bytes(main?.cause_bytes ?? share.bytes)}</span>
        </span>
      )}
    </a>
  );
}

function Leaders({ title, by }: { title: string; by: "size" | "waste" }): VNode {
  const items = itemsOf(useReport());
  const leaders = useMemo(() => leadersOf(items, by === "size" ? sizeOf : wasteOf, LEADERS), [items, by]);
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
  const failed = failedUnits(useReport());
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

function Headline(): VNode {
  const report = useReport();
  const { has_frames, units, coroutines, findings } = report;
  const found = findings.length === 0 ? "no findings" : plural(findings.length, "finding");
  const counts = `${has_frames ? `${plural(coroutines.length, "coroutine")} in ` : ""}${plural(units.length, "unit")}`;
  return (
    <>
      <header>
        <h1>{allFailed(report) ? "No unit could be analysed" : `${counts}, ${found}`}</h1>
        <Toolchains />
      </header>
      <FailedUnits />
      <UncheckedFunctions />
      {report.population && <Population of={report.population} />}
      {findings.length > 0 && (
        <Panel title="Findings" area="top-findings">
          <Paged items={findings} page={3}>
            {(finding, index) => <FindingLink finding={finding} index={index} />}
          </Paged>
        </Panel>
      )}
    </>
  );
}

export function Overview({ route }: { route: Route }): VNode {
  const { coroutines, waste } = useReport();
  // These do not depend on the route, so that typing in the search need not render them again.
  const [headline, largest, mostWaste, totals] = useMemo(
    () => [
      <Headline />,
      <Leaders title="Largest frames" by="size" />,
      <Leaders title="Most waste" by="waste" />,
      waste && waste.bytes > 0 && <WasteSummary waste={waste} />,
    ],
    [waste],
  );
  return (
    <div class="overview">
      {headline}
      {coroutines.length === 0 ? (
        <NoFrames />
      ) : (
        <>
          <div class="cards">
            {largest}
            {mostWaste}
            <Distribution route={route} />
          </div>
          {totals}
          <CoroutineList route={route} />
        </>
      )}
    </div>
  );
}
