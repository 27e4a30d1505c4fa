// The terminal's words for causes and obstacles, which lib/Html puts in every page.
import { bytes } from "../ui/format";
import type { Call, Stack } from "./model";

interface Words {
  causes: Record<string, { title: string; help: string }>;
  obstacles: Record<string, string>;
}

const words = JSON.parse(document.getElementById("data-words")!.textContent!) as Words;
const causes = new Map(Object.entries(words.causes));
const obstacles = new Map(Object.entries(words.obstacles));

/** For a value that a later release added. */
const spelledOut = (value: string): string => value.replaceAll("_", " ");

export const causeTitle = (cause: string): string => causes.get(cause)?.title ?? spelledOut(cause);
export const causeHelp = (cause: string): string => causes.get(cause)?.help ?? "";

/** Empty when the result gives no reason. */
export const whyAllocated = ({ allocates_because = [] }: Pick<Call, "allocates_because">): string =>
  allocates_because.map((obstacle) => obstacles.get(obstacle) ?? spelledOut(obstacle)).join(", and ");

export const ORDINARY = "an ordinary function, with no frame";

export function describeElision(call: Call): string {
  if (call.elided) return "elided into this frame";
  if (call.kind === "ordinary") return ORDINARY;
  return ["not elided", whyAllocated(call)].filter(Boolean).join(": ");
}

export function describeStack({ ramp, resume, dynamic }: Stack): string {
  const part = (size: number | undefined, owner: string): string =>
    size === undefined ? `no separate ${owner}` : `${bytes(size)} in the ${owner}`;
  return `${part(ramp, "ramp")}, ${part(resume, "resume function")}${dynamic ? ", and more at run time" : ""}`;
}
