// Turns a file that the user picked into a report, or says why it cannot.
import { getDotPath, safeParse } from "valibot";
import { resultSchema, SCHEMA_VERSION, type Coroutine, type Result } from "./model";
import type { Report } from "./report";

/** Browsers cannot hold a string of much more than this. */
const MAX_MEGABYTES = 500;

function parseJson(text: string): unknown {
  if (!text.trim()) throw new Error("it is empty.");
  if (text.trimStart().startsWith("<")) throw new Error("it is HTML or XML, not JSON.");
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`it is not valid JSON (${(error as Error).message}).`);
  }
}

function checkVersion(json: unknown): void {
  if (typeof json !== "object" || json === null || !("schema_version" in json))
    throw new Error('it is JSON, but not a result of awaitlens: it has no "schema_version".');
  if (json.schema_version !== SCHEMA_VERSION)
    throw new Error(
      `it has schema version ${JSON.stringify(json.schema_version)}, and this page reads version ${SCHEMA_VERSION}.`,
    );
}

function checkIds(ids: (number | undefined)[], among: unknown[], owner: string, noun: string): void {
  const missing = ids.find((id) => id !== undefined && id >= among.length);
  if (missing !== undefined) throw new Error(`${owner} refers to ${noun} ${missing}, which does not exist.`);
}

function checkCoroutine({ name, variables, states, edges, frame }: Coroutine): void {
  const variableIds = states.flatMap((state) => [
    ...state.live.flatMap((live) => [live.variable, live.borrower]),
    ...state.borrows.flatMap((borrow) => [borrow.borrower, borrow.target]),
    ...state.dead,
  ]);
  checkIds([...variableIds, ...(frame?.slots.flatMap((slot) => slot.occupants) ?? [])], variables, name, "variable");
  checkIds([...edges.flatMap((edge) => [edge.from, edge.to]), frame?.heaviest_state], states, name, "state");
}

function parseResult(text: string): Result {
  const json = parseJson(text);
  checkVersion(json);
  const parsed = safeParse(resultSchema, json, { abortEarly: true });
  if (!parsed.success) {
    const [issue] = parsed.issues;
    const fault = issue.input === undefined ? "is missing" : `should be ${issue.expected ?? issue.type}`;
    throw new Error(`${getDotPath(issue)} ${fault}.`);
  }
  const { coroutines, graph } = parsed.output;
  for (const coroutine of coroutines) [coroutine, ...coroutine.variants].forEach(checkCoroutine);
  const calls = graph.edges.flatMap((edge) => [edge.caller, edge.callee]);
  const chains = graph.entries.flatMap((entry) => entry.chain);
  checkIds([...calls, ...chains, ...graph.cycles.flat()], coroutines, "the await graph", "coroutine");
  return parsed.output;
}

export async function openFile(file: File): Promise<Report> {
  if (file.size > MAX_MEGABYTES * 1e6)
    throw new Error(`it is larger than ${MAX_MEGABYTES} MB. Give it to awaitlens report --from.`);
  const { has_frames, units, coroutines, findings, unchecked, graph } = parseResult(await file.text());
  return {
    has_frames,
    units,
    findings,
    unchecked,
    coroutines: coroutines.map((coroutine) => ({
      ...coroutine,
      suspensions: coroutine.states.filter(({ kind }) => kind === "await" || kind === "yield").length,
    })),
    async builds(id) {
      const found = coroutines[id];
      return found ? [found, ...found.variants].map((coroutine) => ({ coroutine })) : [];
    },
    graph: async () => graph,
    source: async () => ({ problem: "A JSON result holds no source. awaitlens report --from adds it." }),
  };
}
