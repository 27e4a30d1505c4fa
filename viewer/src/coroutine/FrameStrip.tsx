// The frame to scale, from its first byte to its last.
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Frame } from "../data/model";
import { groupBy } from "../data/report";
import { bytes } from "../ui/format";
import { useViewport } from "../ui/viewport";
import { isNeverLive } from "./culprit";
import { useInspection } from "./selection";
import { rowsOf } from "./storage";

const LETTER_WIDTH = 7.3;
const SHORTEST_NAME = 12;

export function FrameStrip({ frame }: { frame: Frame }): VNode {
  const { coroutine, selection, select } = useInspection();
  const { ref, width } = useViewport();
  const parts = useMemo(
    () =>
      [...groupBy(rowsOf(coroutine), (row) => row.slot)].map(([slot, rows]) => {
        const holdsData = slot.kind === "data" || slot.kind === "elided_frame";
        // A small awaiter that shares the slot does not redeem a dead buffer.
        const wasted =
          isNeverLive(coroutine, rows[0]!) &&
          rows.every((row) => 2 * row.bytes < slot.size || isNeverLive(coroutine, row));
        return { slot, row: rows[0]!, look: wasted ? "wasted" : holdsData ? "data" : "fixed" };
      }),
    [coroutine],
  );
  return (
    // The table of slots says the same, and takes the keyboard.
    <div class="strip" ref={ref} aria-hidden="true">
      {width > 0 &&
        parts.map(({ slot, row: { name, variable, slotIndex }, look }) => {
          const letters = (width * slot.size) / frame.size / LETTER_WIDTH - 2;
          const size = bytes(slot.size);
          const named = letters >= Math.min(name.length, SHORTEST_NAME) + size.length + 1;
          const chosen = slotIndex === selection.slot || slot.occupants.includes(selection.variable ?? -1);
          return (
            <span
              key={slotIndex}
              class={`${look} ${chosen ? "chosen" : ""}`}
              style={{ flexGrow: slot.size }}
              title={`${name}: ${size} at offset ${slot.offset}`}
              onClick={() => select(variable === undefined ? { slot: slotIndex } : { variable })}
            >
              {(named || letters >= name.length) && <code>{name}</code>}
              {named && <b>{size}</b>}
            </span>
          );
        })}
    </div>
  );
}
