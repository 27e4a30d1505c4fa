// What the frames of a snapshot hold.
import type { VNode } from "preact";
import { fullTitleOf, titleOf } from "../data/names";
import { useReport, type Population as Counts } from "../data/report";
import { bytes, number, plural } from "../ui/format";
import { coroutineRoute, href } from "../ui/route";
import { Paged, Panel } from "../ui/widgets";

const ROWS = 5;

export function Population({ of }: { of: Counts }): VNode {
  const { coroutines } = useReport();
  const others = of.coroutines.reduce((rest, { count }) => rest - count, of.count);
  const total = (
    <span class="aside">
      {`${plural(of.count, "frame")}, ${bytes(of.bytes)} in all, ${bytes(of.waste)} of waste`}
      {others > 0 && `; ${number(others)} of the frames are of coroutines that this report lacks`}
    </span>
  );
  return (
    <Panel title="In the snapshot" area="population" tools={total}>
      <Paged items={of.coroutines} page={ROWS}>
        {(each) => (
          <a class="total" href={href(coroutineRoute(each.coroutine))}>
            <b class="amount">{bytes(each.bytes)}</b>
            <span class="aside frames">{plural(each.count, "frame")}</span>
            <span class="what">
              <code title={fullTitleOf(coroutines[each.coroutine]!)}>{titleOf(coroutines[each.coroutine]!)}</code>
            </span>
            <span class="aside remedy">
              {`${bytes(each.waste)} of waste`}
              {each.leaked > 0 && `; ${number(each.leaked)} leaked`}
            </span>
          </a>
        )}
      </Paged>
    </Panel>
  );
}
