// A frame's waste by cause, as the result gives it.
import type { VNode } from "preact";
import type { Share, WasteCause } from "../data/model";
import { shareName, type Part } from "../data/names";
import { useReport } from "../data/report";
import { causeHelp, causeTitle } from "../data/words";
import { bytes } from "../ui/format";
import { Advice, Notice, Paged } from "../ui/widgets";
import { isSamePart } from "./lookup";
import { PlaceLink, SelectLink, selectionFor, useInspection } from "./selection";

export function ShareLink({ share }: { share: Share }): VNode {
  const name = shareName(useInspection().coroutine, share);
  return (
    <SelectLink to={selectionFor(share)} title={name}>
      <code class="clipped">{name}</code>
    </SelectLink>
  );
}

export function WhatHelps({ cause }: { cause: string }): VNode | null {
  const help = causeHelp(cause);
  return help ? (
    <>
      What helps: <Advice text={help} />.
    </>
  ) : null;
}

function Cause({ cause, bytes: size, shares }: WasteCause): VNode {
  const { variables } = useInspection().coroutine;
  return (
    <div class="waste-cause">
      <h3>
        {causeTitle(cause)} <span class="end">{bytes(size)}</span>
      </h3>
      <p class="aside">
        <WhatHelps cause={cause} />
      </p>
      {cause !== "padding" && (
        <Paged items={shares} page={3}>
          {(share) => (
            <div class="held">
              <ShareLink share={share} />
              {share.variable !== undefined && <PlaceLink place={variables[share.variable]!.location} />}
              <span class="end">{bytes(share.bytes)}</span>
            </div>
          )}
        </Paged>
      )}
    </div>
  );
}

export function WasteByCause(): VNode {
  const { outdated } = useReport();
  const causes = useInspection().coroutine.frame?.causes ?? [];
  if (causes.length === 0) return <Notice>{outdated ? "This result gives no causes." : "There is no waste."}</Notice>;
  return (
    <>
      {causes.map((cause) => (
        <Cause key={cause.cause} {...cause} />
      ))}
    </>
  );
}

/** The waste that one variable or slot answers for. */
export function WasteOf({ part }: { part: Part }): VNode {
  const causes = useInspection().coroutine.frame?.causes ?? [];
  return (
    <>
      {causes.map(({ cause, shares }) => {
        const share = shares.find((each) => isSamePart(each, part));
        return (
          share && (
            <p key={cause} class="own-waste">
              <i class="swatch waste" /> <b>{bytes(share.bytes)}</b> of waste: <b>{causeTitle(cause)}</b>.{" "}
              <WhatHelps cause={cause} />
            </p>
          )
        );
      })}
    </>
  );
}
