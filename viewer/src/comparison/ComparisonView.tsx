// What grew since an older result, and why.
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Comparison, FrameChange } from "../data/model";
import { titleOf } from "../data/names";
import { groupBy, useReport } from "../data/report";
import { whyAllocated } from "../data/words";
import { FindingLink } from "../findings/FindingsView";
import { bytes, clip, fullPlace, number, percent, plural, shortName, shortPlace, signedBytes } from "../ui/format";
import { coroutineRoute, href } from "../ui/route";
import { Paged, Panel } from "../ui/widgets";

const CAUSES_SHOWN = 6;

const SECTIONS: [FrameChange["kind"], string][] = [
  ["grew", "Grew"],
  ["added", "New"],
  ["same_size", "Same size, but allocates more"],
  ["shrank", "Shrank"],
  ["removed", "Removed"],
  ["not_analysed", "Not analysed"],
];

/** As the last line of `awaitlens diff`. */
function headline({ frames, frames_compared, launches_not_elided, new_findings }: Comparison): string {
  const changes = ["grew", "shrank", "added", "removed", "not_analysed"].flatMap((kind) => {
    const count = frames.filter((change) => change.kind === kind).length;
    return count > 0 ? `${plural(count, "frame")} ${kind.replace("_", " ")}` : [];
  });
  const lost = frames.reduce((sum, change) => sum + change.elisions_lost.length, launches_not_elided.length);
  const parts = [
    changes.join(", ") || (frames_compared ? "no frame changed size" : "frames were not compared"),
    lost > 0 && `${plural(lost, "elision")} lost`,
    new_findings.length > 0 ? plural(new_findings.length, "new finding") : "no new findings",
  ];
  return parts.filter(Boolean).join(", ");
}

const growth = ({ old_size, new_size }: { old_size: number; new_size: number }): number => new_size - old_size;

const Delta = ({ by }: { by: number }): VNode => <b class={`delta ${by > 0 ? "up" : "down"}`}>{signedBytes(by)}</b>;

function Change({ change, scale }: { change: FrameChange; scale: number }): VNode {
  const { kind, name, location, coroutine, old_size, new_size, estimated, variables, elisions_lost, units } = change;
  const summary = useReport().coroutines[coroutine ?? -1];
  const label = <code title={name}>{summary ? titleOf(summary) : shortName(name)}</code>;
  const sizeText = (size: number): string => (size > 0 ? bytes(size) : kind === "not_analysed" ? "unknown" : "none");
  return (
    <div class="change">
      <div class="what">
        {coroutine === undefined ? label : <a href={href(coroutineRoute(coroutine))}>{label}</a>}
        <span class="aside" title={fullPlace(location)}>
          {shortPlace(location)}
        </span>
        {units.length > 0 && (
          <span class="aside">in {units.length === 1 ? units[0] : plural(units.length, "unit")}</span>
        )}
        {estimated && <span class="tag">estimate</span>}
      </div>
      <div class="before-after">
        before{" "}
        <span>
          <i class="before" style={{ width: percent(old_size, scale) }} />
        </span>{" "}
        <span>{sizeText(old_size)}</span>
        after{" "}
        <span>
          <i class="after" style={{ width: percent(new_size, scale) }} />
        </span>{" "}
        <span>{sizeText(new_size)}</span>
      </div>
      {kind === "not_analysed" ? <b class="delta">?</b> : <Delta by={growth(change)} />}
      <ul class="causes">
        {kind === "not_analysed" && <li>Not analysed in the {coroutine === undefined ? "new" : "old"} result.</li>}
        {variables.slice(0, CAUSES_SHOWN).map((variable, at) => (
          <li key={at}>
            <Delta by={growth(variable)} /> <code title={variable.name}>{clip(variable.name, 60)}</code>{" "}
            <span class="aside">
              {variable.old_size === 0
                ? "newly stored"
                : variable.new_size === 0
                  ? "no longer stored"
                  : `${number(variable.old_size)} → ${bytes(variable.new_size)}`}
            </span>
          </li>
        ))}
        {variables.length > CAUSES_SHOWN && (
          <li class="aside">and {plural(variables.length - CAUSES_SHOWN, "smaller change")}</li>
        )}
        {elisions_lost.map((callee) => (
          <li key={callee}>
            The call of <code>{shortName(callee)}</code> is no longer elided, so it allocates.
          </li>
        ))}
      </ul>
    </div>
  );
}

export function ComparisonView(): VNode {
  const { comparison, findings } = useReport();
  const { frames, warnings, new_findings, launches_not_elided } = comparison!;
  const byKind = useMemo(
    () =>
      groupBy(
        [...frames].sort((a, b) => Math.abs(growth(b)) - Math.abs(growth(a))),
        ({ kind }) => kind,
      ),
    [frames],
  );
  const scale = frames.reduce((most, { old_size, new_size }) => Math.max(most, old_size, new_size), 0);
  return (
    <div class="comparison">
      <h1>Since the older result: {headline(comparison!)}</h1>
      {warnings.map((warning) => (
        <p key={warning} class="problem">
          Warning: {warning}
        </p>
      ))}
      {new_findings.length > 0 && (
        <Panel title="New findings" area="top-findings">
          <Paged items={new_findings} page={10}>
            {(finding) => (
              <FindingLink
                finding={finding}
                index={findings.findIndex(({ fingerprint }) => fingerprint === finding.fingerprint)}
              />
            )}
          </Paged>
        </Panel>
      )}
      {launches_not_elided.length > 0 && (
        <Panel title="Elisions lost in ordinary functions" area="launches">
          <Paged items={launches_not_elided} page={20}>
            {({ caller, call }) => (
              <p class="prose">
                In <code>{shortName(caller)}</code> at {shortPlace(call.location)}, <code>{shortName(call.name)}</code>{" "}
                now allocates{whyAllocated(call) && `, because ${whyAllocated(call)}`}.
              </p>
            )}
          </Paged>
        </Panel>
      )}
      {SECTIONS.map(
        ([kind, title]) =>
          byKind.has(kind) && (
            <Panel key={kind} title={title} area="changes">
              <Paged items={byKind.get(kind)!} page={20}>
                {(change) => <Change change={change} scale={scale} />}
              </Paged>
            </Panel>
          ),
      )}
    </div>
  );
}
