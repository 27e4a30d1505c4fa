// All that one state keeps, where the diagram has room only for the largest.
import type { VNode } from "preact";
import type { Edge } from "../data/model";
import { shareName } from "../data/names";
import { groupBy, useReport } from "../data/report";
import { bytes, clip, fullPlace, keyword, unqualified } from "../ui/format";
import { Paged } from "../ui/widgets";
import { CallLine } from "./Calls";
import { liveIn, rowsHolding, storedIn, type Held } from "./lookup";
import { PlaceLink, SelectLink, StateLinks, useInspection, VariableLink } from "./selection";
import { Mark } from "./status";

function Targets({ edges }: { edges: Edge[] }): VNode {
  const states = [...new Set(edges.flatMap(({ to }) => to ?? []))];
  return states.length > 0 ? <StateLinks states={states} /> : <>the end of the frame</>;
}

function Exits({ state }: { state: number }): VNode {
  const edges = useInspection().coroutine.edges.filter(({ from }) => from === state);
  const resumed = edges.filter(({ kind }) => kind === "resume");
  const thrown = edges.filter(({ kind }) => kind === "exception");
  const routes = [...groupBy(thrown, ({ handler }) => handler && fullPlace(handler)).values()];
  const lineOf = ([edge]: Edge[]): number => edge!.handler?.line ?? Number.MAX_SAFE_INTEGER;
  return (
    <ul class="exits">
      {resumed.length > 0 && (
        <li>
          Resumes to <Targets edges={resumed} />.
        </li>
      )}
      {routes
        .sort((a, b) => lineOf(a) - lineOf(b))
        .map((route, at) => (
          <li key={at}>
            An exception through{" "}
            {route[0]!.handler ? (
              <>
                the catch at <PlaceLink place={route[0]!.handler} />
              </>
            ) : (
              <code>unhandled_exception</code>
            )}{" "}
            leads to <Targets edges={route} />.
          </li>
        ))}
    </ul>
  );
}

function HeldList({ held, state, group }: { held: Held[]; state: number; group: string }): VNode {
  const { coroutine } = useInspection();
  return (
    <Paged items={held} page={30}>
      {({ variable, slot, status, bytes: size }) => {
        const name = shareName(coroutine, { variable, slot });
        return (
          <div class={`held ${group}`}>
            <Mark status={status} />
            <SelectLink to={{ variable, slot, state }} title={name}>
              <code class="clipped">{name}</code>
            </SelectLink>
            {variable !== undefined && rowsHolding(coroutine, variable).length === 0 && <small>no slot</small>}
            <span class="end">{bytes(size)}</span>
          </div>
        );
      }}
    </Paged>
  );
}

export function StateDetails({ state }: { state: number }): VNode {
  const { outdated } = useReport();
  const { coroutine } = useInspection();
  const suspension = coroutine.states[state]!;
  const stored = storedIn(suspension);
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
      <HeldList held={liveIn(coroutine, suspension)} state={state} group="live" />
      {stored.length > 0 && (
        <>
          <p class="aside">Also in the frame:</p>
          <HeldList held={stored} state={state} group="stored" />
        </>
      )}
      {outdated && (
        <Paged items={suspension.dead} page={10}>
          {(variable) => (
            <p>
              <VariableLink variable={variable} state={state} /> is in scope, but not needed.
            </p>
          )}
        </Paged>
      )}
      <Paged items={suspension.borrows} page={10}>
        {({ borrower, target, location }) => (
          <p>
            <VariableLink variable={borrower} state={state} /> points at{" "}
            <VariableLink variable={target} state={state} />, since <PlaceLink place={location} />.
          </p>
        )}
      </Paged>
      {coroutine.calls.map((call, at) => call.awaited_at === state && <CallLine key={at} call={call} />)}
      <Exits state={state} />
    </>
  );
}
