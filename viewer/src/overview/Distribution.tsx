// How many frames there are of each size, against the budget.
import type { VNode } from "preact";
import { cached, groupBy, isOverBudget, sizeOf, useReport, type Report } from "../data/report";
import { bytes, number, percent, plural } from "../ui/format";
import { href, type Route } from "../ui/route";
import { Panel } from "../ui/widgets";
import { binOf } from "./listing";

const FEWEST_BINS = 6;
const BUDGETS_DRAWN = 3;

const histogramOf = cached((report: Report) => {
  const framed = report.coroutines.filter(({ frame }) => frame);
  const budgets = [...new Set(framed.flatMap(({ budget }) => budget ?? []))].sort((a, b) => a - b);
  const groups = groupBy(framed, (each) => binOf(sizeOf(each)));
  const used = [...groups.keys(), ...budgets.map(binOf)];
  const last = Math.max(...used, binOf(0) + FEWEST_BINS - 1);
  const first = Math.min(...used, last - FEWEST_BINS + 1);
  const bins = Array.from({ length: last - first + 1 }, (_, at) => {
    const members = groups.get(first + at) ?? [];
    return { bin: first + at, count: members.length, over: members.filter(isOverBudget).length };
  });
  return { bins, budgets, first, over: framed.filter(isOverBudget).length };
});

function binLabel(bin: number): string {
  return bin >= 20 ? `${2 ** (bin - 20)}M` : bin >= 10 ? `${2 ** (bin - 10)}K` : `${2 ** bin}`;
}

export function Distribution({ route }: { route: Route }): VNode {
  const { bins, budgets, first, over } = histogramOf(useReport());
  const tallest = Math.max(...bins.map(({ count }) => count));
  const limit = budgets.length === 1 ? `the budget of ${bytes(budgets[0]!)}` : "their budgets";
  return (
    <Panel title="Frame sizes" area="distribution" tools={<span class="aside">frames of up to … bytes</span>}>
      <div class="histogram">
        {bins.map(({ bin, count, over }) => (
          <a
            key={bin}
            href={href({ ...route, bin: route.bin === bin ? undefined : bin })}
            aria-current={route.bin === bin}
            title={`${plural(count, "frame")} of up to ${binLabel(bin)} bytes, ${over} over budget`}
          >
            <span class="column">
              {count > 0 && <span class="count">{number(count)}</span>}
              {over > 0 && <span class="over" style={{ height: percent(over * 0.8, tallest) }} />}
              {count > over && <span class="within" style={{ height: percent((count - over) * 0.8, tallest) }} />}
            </span>
            {binLabel(bin)}
          </a>
        ))}
        {budgets.length <= BUDGETS_DRAWN &&
          budgets.map((budget) => {
            const left = percent(Math.max(0, Math.log2(budget) - first + 1), bins.length);
            return <span key={budget} class="budget-line" style={{ left }} />;
          })}
      </div>
      <p class="legend">
        {budgets.length === 0 ? (
          <span>
            No budget is set: see <code>--max-frame-size</code>.
          </span>
        ) : (
          <>
            <span>
              <i class="swatch over" /> {plural(over, "frame")} over {limit}
            </span>
            {budgets.length <= BUDGETS_DRAWN && (
              <span>
                <i class="swatch budget" /> budget
              </span>
            )}
          </>
        )}
      </p>
    </Panel>
  );
}
