// The JSON that awaitlens writes, as far as the viewer reads it.
import * as v from "valibot";

export const SCHEMA_VERSION = 1;

const text = v.string();
const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const flag = v.boolean();

const place = v.object({ file: text, line: count, column: count });

const variable = v.object({
  id: count,
  name: text,
  kind: text,
  type: text,
  size: count,
  location: place,
  end: v.optional(place),
  uses: v.array(place),
  holds_pointer: flag,
  operand_of: v.optional(count),
  callee: v.optional(text),
});

const liveVariable = v.object({
  variable: count,
  reason: v.picklist(["used", "borrowed", "destructor"]),
  needed_at: v.optional(place),
  borrower: v.optional(count),
});

const state = v.object({
  kind: v.picklist(["initial", "await", "yield", "final"]),
  location: place,
  awaited: text,
  awaiter_type: text,
  never_suspends: flag,
  live: v.array(liveVariable),
  dead: v.array(count),
  borrows: v.array(v.object({ borrower: count, target: count, location: place })),
  live_bytes: count,
});

const edge = v.object({
  from: count,
  to: v.optional(count),
  kind: v.picklist(["resume", "exception", "destroy"]),
  handler: v.optional(place),
});

const storeReason = v.object({
  variable: v.optional(count),
  cause: text,
  text,
  states: v.array(count),
  needed_at: v.optional(place),
  borrower: v.optional(count),
});

const slot = v.object({
  offset: count,
  size: count,
  kind: v.picklist(["resume_fn", "destroy_fn", "promise", "index", "data", "padding", "elided_frame"]),
  occupants: v.array(count),
  holds_pointer: flag,
  reasons: v.array(storeReason),
  callee: v.optional(text),
});

const frame = v.object({
  source: text,
  size: count,
  align: count,
  allocated: flag,
  slots: v.array(slot),
  floor: count,
  heaviest_state: v.optional(count),
  estimate_reason: v.optional(text),
});

const variant = v.object({
  name: text,
  full_name: text,
  symbol: text,
  location: place,
  end: place,
  library: flag,
  self_referential: flag,
  start: text,
  return_type: text,
  promise_type: text,
  allocator: text,
  variables: v.array(variable),
  states: v.array(state),
  edges: v.array(edge),
  calls: v.array(v.object({ name: text, symbol: text })),
  frame: v.optional(frame),
  budget: v.optional(count),
  units: v.array(text),
});

const coroutine = v.object({ ...variant.entries, variants: v.array(variant) });

const finding = v.object({
  rule: text,
  severity: text,
  message: text,
  location: place,
  function: text,
  subject: text,
  notes: v.array(v.object({ role: text, message: text, location: place })),
  advice: text,
  fingerprint: text,
});

const unit = v.object({
  file: text,
  status: text,
  error: v.optional(text),
  toolchain: v.optional(v.object({ compiler: text, optimization: text, target: text, standard: text })),
  flags: v.array(text),
  notes: v.array(text),
});

const graphEdge = v.object({
  caller: count,
  callee: v.optional(count),
  callee_name: text,
  location: place,
  awaited: flag,
  elided: flag,
});

const entryPoint = v.object({
  caller: text,
  callee_name: text,
  location: place,
  chain: v.array(count),
  peak_bytes: count,
  allocations: count,
  lower_bound: flag,
  unbounded: flag,
  estimated: flag,
});

const graph = v.object({
  edges: v.array(graphEdge),
  entries: v.array(entryPoint),
  cycles: v.array(v.array(count)),
});

export const resultSchema = v.object({
  has_frames: flag,
  units: v.array(unit),
  coroutines: v.array(coroutine),
  graph,
  findings: v.array(finding),
  unchecked: v.optional(v.array(v.object({ function: text, location: place })), []),
});

export type Place = v.InferOutput<typeof place>;
export type Variable = v.InferOutput<typeof variable>;
export type State = v.InferOutput<typeof state>;
export type Edge = v.InferOutput<typeof edge>;
export type Slot = v.InferOutput<typeof slot>;
export type Frame = v.InferOutput<typeof frame>;
export type Coroutine = v.InferOutput<typeof variant>;
export type Finding = v.InferOutput<typeof finding>;
export type Unit = v.InferOutput<typeof unit>;
export type GraphEdge = v.InferOutput<typeof graphEdge>;
export type EntryPoint = v.InferOutput<typeof entryPoint>;
export type AwaitGraph = v.InferOutput<typeof graph>;
export type Result = v.InferOutput<typeof resultSchema>;

export interface FrameChange {
  kind: "grew" | "shrank" | "added" | "removed" | "same_size";
  name: string;
  location: Place;
  coroutine?: number;
  old_size: number;
  new_size: number;
  estimated: boolean;
  variables: { name: string; old_size: number; new_size: number }[];
  elisions_lost: string[];
}

export interface Comparison {
  warnings: string[];
  frames: FrameChange[];
  new_findings: Finding[];
}
