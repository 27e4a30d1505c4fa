// Turns a file that the user picked into a report, or says why it cannot.
import { getDotPath, safeParse } from "valibot";
import { resultSchema, SCHEMA_VERSION, type Coroutine, type Result, type Share } from "./model";
import { isInBody, shareName } from "./names";
import type { NamedShare, Report, Summary } from "./report";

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

function checkCoroutine({ name, variables, states, edges, calls, frame }: Coroutine): void {
  const slots = frame?.slots ?? [];
  const reasons = slots.flatMap((slot) => slot.reasons);
  const holdings = states.flatMap((state) => state.holds ?? []);
  const shares = [frame?.largest ?? [], ...(frame?.causes ?? []).map((cause) => cause.shares)].flat();
  const variableIds = [
    variables.map(({ id }) => id),
    states.flatMap((state) => state.dead),
    states.flatMap((state) => state.borrows).flatMap(({ borrower, target }) => [borrower, target]),
    [...states.flatMap((state) => state.live), ...reasons].flatMap(({ variable, borrower }) => [variable, borrower]),
    [...holdings, ...shares].map(({ variable }) => variable),
    slots.flatMap((slot) => slot.occupants),
  ];
  const stateIds = [
    frame?.heaviest_state,
    edges.flatMap(({ from, to }) => [from, to]),
    variables.map(({ operand_of }) => operand_of),
    calls.map(({ awaited_at }) => awaited_at),
    reasons.flatMap((reason) => reason.states),
    shares.map(({ state }) => state),
  ];
  const slotIds = [...holdings, ...shares].map(({ slot }) => slot);
  checkIds(variableIds.flat(), variables, name, "variable");
  checkIds(stateIds.flat(), states, name, "state");
  checkIds(slotIds, slots, name, "slot");
}

function checkReferences({ coroutines, graph, findings, waste }: Result): void {
  for (const coroutine of coroutines) [coroutine, ...coroutine.variants].forEach(checkCoroutine);
  const calls = graph.edges.flatMap((edge) => [edge.caller, edge.callee]);
  const chains = graph.entries.flatMap((entry) => entry.chain);
  checkIds([...calls, ...chains, ...graph.cycles.flat()], coroutines, "the await graph", "coroutine");
  for (const { callee_name, chain, elided = [], chosen = [] } of graph.entries)
    checkIds([...elided, ...chosen], chain, `the chain from ${callee_name}`, "position");
  for (const { coroutine } of findings) checkIds([coroutine], coroutines, "a finding", "coroutine");
  for (const { coroutine } of waste?.by_source ?? []) checkIds([coroutine], coroutines, "the waste", "coroutine");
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
  checkReferences(parsed.output);
  return parsed.output;
}

/** As lib/Html writes it in a page's index. */
function summaryOf(coroutine: Coroutine): Summary {
  const { frame, states } = coroutine;
  const named = (share: Share): NamedShare => ({ ...share, name: shareName(coroutine, share) });
  const main = frame?.causes?.[0];
  return {
    ...coroutine,
    suspensions: states.filter(isInBody).length,
    frame: frame && {
      ...frame,
      largest: frame.largest && named(frame.largest),
      most_waste: main?.shares[0] && { ...named(main.shares[0]), cause: main.cause, cause_bytes: main.bytes },
    },
  };
}

export async function openFile(file: File): Promise<Report> {
  if (file.size > MAX_MEGABYTES * 1e6)
    throw new Error(`it is larger than ${MAX_MEGABYTES} MB. Give it to awaitlens report --from.`);
  const { coroutines, graph, hidden, ...rest } = parseResult(await file.text());
  return {
    ...rest,
    coroutines: coroutines.map(summaryOf),
    hidden_coroutines: hidden.filter(({ kind }) => kind === "coroutine").length,
    outdated: coroutines.some(({ frame }) => frame && !frame.causes),
    hasSource: () => false,
    async builds(id) {
      const found = coroutines[id];
      return found ? [found, ...found.variants].map((coroutine) => ({ coroutine })) : [];
    },
    graph: async () => graph,
    source: async () => ({ problem: "A JSON result holds no source. awaitlens report --from adds it." }),
  };
}
