// The frame to scale, from its first byte to its last. Each slot's waste is hatched.
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Frame } from "../data/model";
import { bytes, percent } from "../ui/format";
import { useViewport } from "../ui/viewport";
import { rowsOf } from "./lookup";
import { useInspection } from "./selection";

const LETTER_WIDTH = 7.3;
const SHORTEST_NAME = 12;

export function FrameStrip({ frame }: { frame: Frame }): VNode {
  const { coroutine, selection, select } = useInspection();
  const { ref, width } = useViewport();
  const rows = useMemo(() => rowsOf(coroutine).filter((row, at, all) => row.slot !== all[at - 1]?.slot), [coroutine]);
  return (
    // The table of slots says the same, and takes the keyboard.
    <div class="strip" ref={ref} aria-hidden="true">
      {width > 0 &&
        rows.map(({ slot, name, variable, slotIndex }) => {
          const letters = (width * slot.size) / frame.size / LETTER_WIDTH - 2;
          const size = bytes(slot.size);
          const named = letters >= Math.min(name.length, SHORTEST_NAME) + size.length + 1;
          const chosen = slotIndex === selection.slot || slot.occupants.includes(selection.variable ?? -1);
          const look = slot.kind === "data" || slot.kind === "elided_frame" ? "data" : "fixed";
          return (
            <span
              key={slotIndex}
              class={`${look} ${chosen ? "chosen" : ""}`}
              style={{ flexGrow: slot.size, "--waste": percent(slot.waste ?? 0, slot.size) }}
              title={`${name}: ${size} at offset ${slot.offset}${slot.waste ? `, ${bytes(slot.waste)} of waste` : ""}`}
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
