import type { Place, State } from "../data/model";

const grouped = new Intl.NumberFormat("en-US");

export const number = (value: number): string => grouped.format(value);
export const bytes = (value: number): string => `${number(value)} B`;
export const signedBytes = (value: number): string => (value > 0 ? "+" : value < 0 ? "−" : "") + bytes(Math.abs(value));
export const plural = (count: number, noun: string): string => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const percent = (part: number, whole: number): string => `${(100 * part) / Math.max(whole, 1)}%`;

export const fileName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const shortPlace = ({ file, line }: Place): string => `${fileName(file)}:${line}`;
export const fullPlace = ({ file, line, column }: Place): string => `${file}:${line}:${column}`;

export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ");

export function clip(text: string, columns: number): string {
  const characters = [...oneLine(text.slice(0, columns * 8))];
  return characters.length > columns ? `${characters.slice(0, columns - 1).join("")}…` : characters.join("");
}

/** "1, 3–6" */
export function ranges(numbers: number[]): string {
  return runsOf(numbers)
    .map(([first, last]) => (last > first ? `${first}–${last}` : first))
    .join(", ");
}

export function runsOf(numbers: number[]): [first: number, last: number][] {
  const runs: [number, number][] = [];
  for (const each of [...new Set(numbers)].sort((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run?.[1] === each - 1) run[1] = each;
    else runs.push([each, each]);
  }
  return runs;
}

/** One that was cut short has no closing quote. */
const LITERAL = /R"([^\s()\\]{0,16})\([^]*?\)\1"|"(?:[^"\\]|\\[^])*"?|'\\?"'/.source;
const NAME_PARTS = new RegExp(`${LITERAL}|\\boperator[-<=>]+|::|->|[<>()]`, "g");
const SCOPES = new RegExp(`${LITERAL}|(?<![\\p{L}\\p{N}_])(?<scope>[\\p{L}\\p{N}_]+::)(?![<*])`, "gu");

/** Keeps the last two parts of a qualified name. What is in brackets or quotes is not split. */
export function shortName(name: string): string {
  if (!/[<("]/.test(name)) return name.split("::").slice(-2).join("::");
  let [depth, last, beforeLast] = [0, 0, 0];
  NAME_PARTS.lastIndex = 0;
  for (let match; (match = NAME_PARTS.exec(name));) {
    const [part] = match;
    if (part === "<" || part === "(") depth++;
    else if (part === ">" || part === ")") depth--;
    else if (part === "::" && depth === 0) [beforeLast, last] = [last, NAME_PARTS.lastIndex];
  }
  return name.slice(beforeLast);
}

/** Drops the namespaces in a type or an expression, and leaves its literals alone. */
export const unqualified = (text: string): string =>
  text.replace(SCOPES, (whole, _fence, scope?: string) => (scope ? "" : whole));

const KEYWORDS = { initial: "initial suspend", await: "co_await", yield: "co_yield", final: "final suspend" };
export const keyword = (state: State): string => KEYWORDS[state.kind];
