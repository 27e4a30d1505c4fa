// Reads the data that lib/Html puts in the page. HtmlReport.cpp describes it.
import type { AwaitGraph } from "./model";
import type { Build, Report, SourceFile } from "./report";

type Eager =
  | "has_frames"
  | "units"
  | "coroutines"
  | "findings"
  | "unchecked"
  | "hidden_coroutines"
  | "waste"
  | "comparison"
  | "population";

interface Index extends Pick<Report, Eager> {
  coroutines_per_block: number;
  /** Absent under --no-source. */
  files?: string[];
}

// The script runs before the bulky blocks after it are parsed, so that the
// overview does not wait for them.
const parsed = new Promise((done) => document.addEventListener("DOMContentLoaded", done));

async function linesOf(id: string): Promise<string[]> {
  await parsed;
  return document.getElementById(id)?.textContent?.split("\n") ?? [];
}

function complete(line: string | undefined): string {
  if (!line) throw new Error("This file is cut short. Write the report again.");
  return line;
}

async function inflate<Value>(line: string | undefined): Promise<Value> {
  const binary = atob(complete(line));
  const bytes = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
  const stream = new Response(bytes).body!.pipeThrough(new DecompressionStream("deflate"));
  return (await new Response(stream).json()) as Value;
}

function memoized<Key, Value>(load: (key: Key) => Value): (key: Key) => Value {
  const values = new Map<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, load(key));
    return values.get(key) as Value;
  };
}

/** Undefined in the page that has no data. */
export function embeddedReport(): Report | undefined {
  const json = document.getElementById("data-index")?.textContent;
  if (!json) return undefined;
  const index = JSON.parse(json) as Index;
  const details = linesOf("data-details");
  const sources = linesOf("data-sources");
  const block = memoized(async (number: number) => inflate<Build[][]>((await details)[number]));
  let graph: Promise<AwaitGraph> | undefined;

  return {
    ...index,
    outdated: false,
    hasSource: (file) => index.files?.includes(file) ?? false,
    async builds(id) {
      const builds = await block(Math.floor(id / index.coroutines_per_block));
      return builds[id % index.coroutines_per_block] ?? [];
    },
    graph: () => (graph ??= linesOf("data-graph").then(([line]) => inflate<AwaitGraph>(line))),
    source: memoized(async (file: string) => {
      if (!index.files) return { problem: "This report was written with --no-source." };
      const number = index.files.indexOf(file);
      if (number < 0) return { problem: `${file} is not in this report.` };
      return JSON.parse(complete((await sources)[number])) as SourceFile;
    }),
  };
}
