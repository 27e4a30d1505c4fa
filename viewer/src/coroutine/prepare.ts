import type { Report } from "../data/report";
import { pictureOf } from "../diagram/picture";

/** Unpacks a coroutine and its source, and lays out its diagram. All three are kept. */
export async function prepareCoroutine(report: Report, id: number | undefined): Promise<void> {
  const [build] = id === undefined ? [] : await report.builds(id);
  if (!build) return;
  pictureOf(build.coroutine);
  await report.source(build.coroutine.location.file);
}
