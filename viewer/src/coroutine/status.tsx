// The part that a variable plays in a state. Each has a letter as well as a colour.
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";

export const STATUSES = {
  used: { letter: "U", label: "used later", meaning: "Live: it is read after the coroutine resumes." },
  borrowed: { letter: "B", label: "borrowed", meaning: "Live: something else that is live points at it." },
  used_borrowed: { letter: "UB", label: "used later and borrowed", meaning: "Live for both of these reasons." },
  destructor: { letter: "D", label: "destructor pending", meaning: "Live: its destructor has still to run." },
  embedded: { letter: "F", label: "callee's frame", meaning: "The frame of an elided call, inside this one." },
  dead: { letter: "×", label: "stored though dead", meaning: "In the frame, though nothing needs it." },
  kept: {
    letter: "+",
    label: "kept by the compiler",
    meaning: "Not live in the source, but the generated code keeps it.",
  },
};

export type Status = keyof typeof STATUSES;

export const Mark = ({ status }: { status: Status }): VNode => (
  <i class={`mark ${status}`} role="img" aria-label={STATUSES[status].label} title={STATUSES[status].label}>
    {STATUSES[status].letter}
  </i>
);

export const StatusLegend = (): VNode =>
  useMemo(
    () => (
      <>
        {(Object.keys(STATUSES) as Status[]).map((status) => (
          <span key={status}>
            <Mark status={status} /> {STATUSES[status].label}
          </span>
        ))}
      </>
    ),
    [],
  );
