// Where the waste of all frames comes from.
import type { VNode } from "preact";
import type { Waste } from "../data/model";
import { titleOf } from "../data/names";
import { useReport } from "../data/report";
import { causeHelp, causeTitle } from "../data/words";
import { bytes, clip, plural, unqualified } from "../ui/format";
import { coroutineRoute, href } from "../ui/route";
import { Advice, Paged, Panel } from "../ui/widgets";

const ROWS = 4;
/** A longer name loses its namespaces. */
const WHOLE_NAME = 60;

function Amount({ of }: { of: { bytes: number; frames: number } }): VNode {
  return (
    <>
      <b class="amount">{bytes(of.bytes)}</b>
      <span class="aside frames">{plural(of.frames, "frame")}</span>
    </>
  );
}

function Source({ source }: { source: Waste["by_source"][number] }): VNode {
  const { kind, name, cause, coroutine } = source;
  const worst = useReport().coroutines[coroutine]!;
  return (
    <a class="total" href={href(coroutineRoute(coroutine, { pane: "waste" }))} title={`Most in ${titleOf(worst)}`}>
      <Amount of={source} />
      <span class="what">
        <small>{kind}</small>{" "}
        <code title={clip(name, 1000)}>{name.length > WHOLE_NAME ? clip(unqualified(name), 120) : name}</code>
      </span>
      <span class="aside remedy">
        {causeTitle(cause)}: <Advice text={causeHelp(cause)} />
      </span>
    </a>
  );
}

export function WasteSummary({ waste }: { waste: Waste }): VNode {
  const estimated = waste.estimated_bytes > 0 ? `, ${bytes(waste.estimated_bytes)} of them estimated` : "";
  const total = <span class="aside">{`${bytes(waste.bytes)} in all${estimated}; each frame counts once`}</span>;
  return (
    <div class="cards totals">
      <Panel title="Waste by cause" area="by-cause" tools={total}>
        <Paged items={waste.by_cause} page={ROWS}>
          {(each) => (
            <div class="total">
              <Amount of={each} />
              <span class="what">{causeTitle(each.cause)}</span>
              <span class="aside remedy">
                <Advice text={each.help} />
              </span>
            </div>
          )}
        </Paged>
      </Panel>
      {waste.by_source.length > 0 && (
        <Panel title="Waste by type or callee" area="by-source">
          <Paged items={waste.by_source} page={ROWS}>
            {(source) => <Source source={source} />}
          </Paged>
        </Panel>
      )}
    </div>
  );
}
