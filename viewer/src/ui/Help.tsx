import type { RefObject, VNode } from "preact";
import { Mark, STATUSES, type Status } from "../coroutine/status";

const KEYS: [string, string][] = [
  ["/", "Search the coroutines"],
  ["↑ ↓ Enter", "Move in the list or the source; open"],
  ["1 … 5", "Change view"],
  ["j k", "Next or previous state, finding or entry point"],
  ["n p", "Next or previous variable, or step of a finding"],
  ["Esc", "Clear the selection"],
  ["e d", "Show or hide exception and destroy edges"],
  ["l", "Source or lowered code"],
  ["t", "Light or dark theme"],
  ["?", "This help"],
];

const TERMS: [string, string][] = [
  ["state", "A point at which the coroutine can be suspended. They are numbered in source order."],
  ["floor", "The size if only what is live were stored, and the states overlapped."],
  ["waste", "The size less the floor."],
  ["elided", "A call whose frame is inside its caller's, so that it does not allocate."],
  ["ramp", "The function that makes the frame, and runs up to the first suspension."],
  ["heaviest", "The state that keeps the most live bytes."],
  ["self-referential", "Something live points into the frame: an arrow inside a state. This alone is no bug."],
  ["~", "An estimate: the compiler made no code for this coroutine."],
];

function Entries({ entries }: { entries: [VNode | string, string][] }): VNode {
  return (
    <dl>
      {entries.map(([term, meaning]) => (
        <div key={meaning}>
          <dt>{term}</dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Help({ dialog }: { dialog: RefObject<HTMLDialogElement> }): VNode {
  const marks = Object.entries(STATUSES).map(([status, { label, meaning }]): [VNode, string] => [
    <>
      <Mark status={status as Status} /> {label}
    </>,
    meaning,
  ]);
  return (
    <dialog ref={dialog} class="help" aria-label="Legend and keys">
      <form method="dialog">
        <button>Close</button>
      </form>
      <div>
        <h2>Legend</h2>
        <Entries entries={[...marks, ...TERMS]} />
      </div>
      <div>
        <h2>Keys</h2>
        <Entries entries={KEYS.map(([keys, meaning]) => [<kbd>{keys}</kbd>, meaning])} />
      </div>
    </dialog>
  );
}
