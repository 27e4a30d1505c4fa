import type { VNode } from "preact";
import { useInspection } from "../coroutine/selection";
import { useReport } from "../data/report";
import { listIn, toggled } from "../overview/listing";
import { useKeys } from "../ui/hooks";
import { amend } from "../ui/route";
import { OVERSCAN, useReveal, useViewport } from "../ui/viewport";
import { Notice, Panel, Toggle } from "../ui/widgets";
import { Drawing } from "./Drawing";
import { exportSvg } from "./exportSvg";
import { pictureOf, type EdgeKind } from "./picture";

/** Smaller text is hard to read, so a wider diagram scrolls. */
const SMALLEST_SCALE = 0.75;
const LARGEST_SCALE = 1;

export function Diagram(): VNode {
  const { coroutine, route, selection, shownState, select } = useInspection();
  const waiting = useReport().population?.coroutines.find((each) => each.coroutine === route.id)?.waiting;
  const hidden = listIn(route.hide) as EdgeKind[];
  const toggle = (kind: EdgeKind): void => amend({ ...route, hide: toggled(route.hide, kind) });
  useKeys({ e: () => toggle("exception"), d: () => toggle("destroy") });

  const viewport = useViewport();
  const { boxes, width } = pictureOf(coroutine);
  const scale = Math.max(SMALLEST_SCALE, Math.min(LARGEST_SCALE, viewport.width / width));
  const box = shownState === undefined ? undefined : boxes[shownState];
  useReveal(viewport, box && box.y * scale, (box?.height ?? 0) * scale, 24);

  const edges = (kind: EdgeKind): VNode => (
    <Toggle
      on={!hidden.includes(kind)}
      set={() => toggle(kind)}
      label={
        <>
          <i class={`stroke ${kind}`} /> {kind}
        </>
      }
    />
  );
  const tools = (
    <button class="end" onClick={() => exportSvg({ coroutine, hidden, waiting })}>
      Export SVG
    </button>
  );
  return (
    <Panel title="States" area="diagram" tools={tools}>
      <div class="scroller" ref={viewport.ref} tabIndex={0} role="group" aria-label="State diagram">
        {coroutine.states.length === 0 ? (
          <Notice>A template that is never instantiated has no states.</Notice>
        ) : (
          viewport.height > 0 && (
            <Drawing
              coroutine={coroutine}
              hidden={hidden}
              waiting={waiting}
              selection={selection}
              select={select}
              scale={scale}
              sight={{
                top: (viewport.top - OVERSCAN) / scale,
                bottom: (viewport.top + viewport.height + OVERSCAN) / scale,
              }}
            />
          )
        )}
      </div>
      <p class="legend">
        <span>
          <i class="stroke resume" /> resume
        </span>
        {edges("exception")}
        {edges("destroy")}
        <span>
          <i class="borrow-key">•→</i> points at
        </span>
      </p>
    </Panel>
  );
}
