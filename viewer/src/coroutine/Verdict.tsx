// In a line each: the main cause of a frame's waste, its largest part, and the stack.
import type { VNode } from "preact";
import type { Frame, Share, WasteCause } from "../data/model";
import { isInBody } from "../data/names";
import { causeTitle, describeStack } from "../data/words";
import { bytes, clip, keyword, plural, unqualified } from "../ui/format";
import { href } from "../ui/route";
import { statusIn } from "./lookup";
import { SelectLink, useInspection } from "./selection";
import { Mark, STATUSES } from "./status";
import { ShareLink, WhatHelps } from "./Waste";

function MainCause({ main, others }: { main: WasteCause; others: number }): VNode {
  const { route } = useInspection();
  const [share, ...rest] = main.cause === "padding" ? [] : main.shares;
  const toAll = (text: string): VNode => <a href={href({ ...route, pane: "waste" })}>{text}</a>;
  return (
    <p class="verdict main-cause">
      Most waste: <b>{bytes(main.bytes)}</b>, <b>{causeTitle(main.cause)}</b>
      {share && (
        <>
          : <ShareLink share={share} />
          {rest.length > 0 && (
            <>
              {" "}
              ({bytes(share.bytes)}) and {toAll(`${rest.length} more`)}
            </>
          )}
        </>
      )}
      . <WhatHelps cause={main.cause} /> {others > 0 && toAll(plural(others, "other cause"))}
    </p>
  );
}

function Largest({ share, size }: { share: Share; size: number }): VNode {
  const suspension = useInspection().coroutine.states[share.state ?? -1];
  const status = suspension && statusIn(suspension, share);
  return (
    <p class="verdict largest">
      Largest part: <ShareLink share={share} />, <b>{bytes(share.bytes)}</b> (
      {Math.round((100 * share.bytes) / Math.max(size, 1))}%)
      {status && (
        <>
          , <Mark status={status} /> {STATUSES[status].label} at{" "}
          <SelectLink to={{ state: share.state }}>state {share.state}</SelectLink>:{" "}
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

export function Verdict({ frame: { causes = [], largest, size } }: { frame: Frame }): VNode {
  const { stack } = useInspection().coroutine;
  return (
    <>
      {causes[0] && <MainCause main={causes[0]} others={causes.length - 1} />}
      {largest && <Largest share={largest} size={size} />}
      {stack && <p class="verdict native-stack">Native stack: {describeStack(stack)}.</p>}
    </>
  );
}
