import type { Report } from "../data/report";
import { pictureOf } from "../diagram/picture";
import { tokensIn } from "../source/tokens";

/** Unpacks a coroutine, lays out its diagram and reads its source. All three are kept. */
export async function prepareCoroutine(report: Report, id: number | undefined): Promise<void> {
  const [build] = id === undefined ? [] : await report.builds(id);
  if (!build) return;
  pictureOf(build.coroutine);
  const source = await report.source(build.coroutine.location.file);
  if ("text" in source) tokensIn(source.text)(build.coroutine.end.line);
}
