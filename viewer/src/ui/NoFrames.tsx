// Why a result has no coroutines to show.
import type { VNode } from "preact";
import { useReport, type Report } from "../data/report";
import { plural } from "./format";
import { Advice, Notice } from "./widgets";

export const failedUnits = ({ units }: Report): Report["units"] => units.filter(({ status }) => status !== "ok");

export const allFailed = (report: Report): boolean =>
  report.units.length > 0 && failedUnits(report).length === report.units.length;

function causeOf(report: Report): string {
  if (allFailed(report)) return "There are no frames, because no unit could be analysed. The overview has the errors.";
  if (!report.has_frames) return "This is a result of `lint`, which computes no frames. `awaitlens audit` does.";
  const failed = failedUnits(report).length;
  const hidden = report.hidden_coroutines;
  const sentences = [
    failed > 0
      ? `The units that were analysed have no coroutines, and ${plural(failed, "unit")} failed.`
      : "There are no coroutines in this result.",
    hidden > 0 && `It leaves out ${plural(hidden, "coroutine")}: see \`--system-headers\` and \`--header-filter\`.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

export const NoFrames = (): VNode => (
  <Notice>
    <Advice text={causeOf(useReport())} />
  </Notice>
);
