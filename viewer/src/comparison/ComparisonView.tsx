// What grew since an older result, and why.
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { FrameChange } from "../data/model";
import { groupBy, useReport } from "../data/report";
import { FindingLink } from "../findings/FindingsView";
import { bytes, clip, fullPlace, number, percent, plural, shortName, shortPlace, signedBytes } from "../ui/format";
import { coroutineRoute, href } from "../ui/route";
import { Notice, Paged, Panel } from "../ui/widgets";

const CAUSES_SHOWN = 6;

const SECTIONS: [FrameChange["kind"], string][] = [
  ["grew", "Grew"],
  ["added", "New"],
  ["same_size", "Same size, but allocates more"],
  ["shrank", "Shrank"],
  ["removed", "Removed"],
];

const growth = ({ old_size, new_size }: { old_size: number; new_size: number }): number => new_size - old_size;

const Delta = ({ by }: { by: number }): VNode => <b class={`delta ${by > 0 ? "up" : "down"}`}>{signedBytes(by)}</b>;

function Change({ change, scale }: { change: FrameChange; scale: number }): VNode {
  const { name, location, coroutine, old_size, new_size, estimated, variables, elisions_lost } = change;
  const label = <code title={name}>{shortName(name)}</code>;
  return (
    <div class="change">
      <div class="what">
        {coroutine === undefined ? label : <a href={href(coroutineRoute(coroutine))}>{label}</a>}
        <span class="aside" title={fullPlace(location)}>
          {shortPlace(location)}
        </span>
        {estimated && <span class="tag">estimate</span>}
      </div>
      <div class="before-after">
        before{" "}
        <span>
          <i class="before" style={{ width: percent(old_size, scale) }} />
        </span>{" "}
        <span>{bytes(old_size)}</span>
        after{" "}
        <span>
          <i class="after" style={{ width: percent(new_size, scale) }} />
        </span>{" "}
        <span>{bytes(new_size)}</span>
      </div>
      <Delta by={growth(change)} />
      <ul class="causes">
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
  const { frames, warnings, new_findings } = comparison!;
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
      <h1>
        Since the older result: {plural(byKind.get("grew")?.length ?? 0, "frame")} grew,{" "}
        {number(byKind.get("shrank")?.length ?? 0)} shrank, {plural(new_findings.length, "new finding")}
      </h1>
      {warnings.map((warning) => (
        <p key={warning} class="problem">
          Warning: {warning}
        </p>
      ))}
      {frames.length === 0 && <Notice>No frame changed.</Notice>}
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
