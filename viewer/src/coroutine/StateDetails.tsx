// All that one state keeps, where the diagram has room only for the largest.
import type { VNode } from "preact";
import { bytes, clip, keyword, unqualified } from "../ui/format";
import { Paged } from "../ui/widgets";
import { PlaceLink, StateLinks, useInspection, VariableLink } from "./selection";
import { Mark } from "./status";
import { heldAs, heldIn } from "./storage";

function Exits({ state }: { state: number }): VNode {
  const edges = useInspection().coroutine.edges.filter(({ from }) => from === state);
  const targets = (kind: string): number[] => [
    ...new Set(edges.flatMap((edge) => (edge.kind === kind ? (edge.to ?? []) : []))),
  ];
  const [next, thrown] = [targets("resume"), targets("exception")];
  const handler = edges.find((edge) => edge.handler)?.handler;
  return (
    <p>
      {next.length > 0 && (
        <>
          Resumes to <StateLinks states={next} />.{" "}
        </>
      )}
      {thrown.length > 0 && (
        <>
          An exception leads to <StateLinks states={thrown} /> through{" "}
          {handler ? (
            <>
              the catch at <PlaceLink place={handler} />
            </>
          ) : (
            <code>unhandled_exception</code>
          )}
          .
        </>
      )}
    </p>
  );
}

export function StateDetails({ state }: { state: number }): VNode {
  const { coroutine } = useInspection();
  const suspension = coroutine.states[state]!;
  return (
    <>
      <h3>
        State {state}{" "}
        <span class="aside">
          {keyword(suspension)} at <PlaceLink place={suspension.location} />,{" "}
          {suspension.never_suspends ? "which never suspends" : `${bytes(suspension.live_bytes)} live`}
        </span>
      </h3>
      <p class="type" title={clip(suspension.awaiter_type, 1000)}>
        awaiter: {clip(unqualified(suspension.awaiter_type), 200)}
      </p>
      <Paged items={heldIn(coroutine, state).map((variable) => heldAs(coroutine, state, variable))} page={30}>
        {({ variable, status, bytes: size }) => (
          <div class="held">
            <Mark status={status} />
            <VariableLink variable={variable} state={state} />
            <span class="end">{size > 0 ? bytes(size) : "no slot"}</span>
          </div>
        )}
      </Paged>
      <Paged items={suspension.borrows} page={10}>
        {({ borrower, target, location }) => (
          <p>
            <VariableLink variable={borrower} state={state} /> points at{" "}
            <VariableLink variable={target} state={state} />, since <PlaceLink place={location} />.
          </p>
        )}
      </Paged>
      <Exits state={state} />
    </>
  );
}
