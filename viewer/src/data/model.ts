// The JSON that awaitlens writes, as far as the viewer reads it. test/schema.test.js checks it against
// docs/schema.json. An enumeration is plain text where the page can show a value that it does not know.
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
  live_lines: v.optional(v.array(v.object({ first: count, last: count }))),
  stored_bytes: v.optional(count),
});

const liveVariable = v.object({
  variable: count,
  reason: v.picklist(["used", "borrowed", "destructor"]),
  needed_at: v.optional(place),
  borrower: v.optional(count),
  borrowed: v.optional(flag),
});

const holding = v.object({
  slot: count,
  variable: v.optional(count),
  role: v.picklist(["used", "borrowed", "destructor", "embedded", "kept", "dead"]),
  bytes: count,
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
  holds: v.optional(v.array(holding)),
  resume_indices: v.optional(v.array(count)),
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
  waste: v.optional(count),
});

const share = v.object({ slot: count, variable: v.optional(count), bytes: count, state: v.optional(count) });

const wasteCause = v.object({ cause: text, bytes: count, shares: v.array(share) });

const frame = v.object({
  source: text,
  size: count,
  align: count,
  allocated: flag,
  slots: v.array(slot),
  floor: count,
  heaviest_state: v.optional(count),
  estimate_reason: v.optional(text),
  causes: v.optional(v.array(wasteCause)),
  largest: v.optional(share),
  symbol: v.optional(text),
});

const call = v.object({
  name: text,
  symbol: text,
  location: place,
  awaited_at: v.optional(count),
  elided: flag,
  kind: v.optional(text),
  allocates_because: v.optional(v.array(text)),
});

const stack = v.object({ ramp: v.optional(count), resume: v.optional(count), dynamic: flag });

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
  calls: v.array(call),
  frame: v.optional(frame),
  budget: v.optional(count),
  units: v.array(text),
  label: v.optional(text),
  instance: v.optional(text),
  stack: v.optional(stack),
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
  coroutine: v.optional(count),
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
  kind: v.optional(text),
  targets: v.optional(count),
  allocates_because: v.optional(v.array(text)),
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
  elided: v.optional(v.array(count)),
  chosen: v.optional(v.array(count)),
});

const graph = v.object({
  edges: v.array(graphEdge),
  entries: v.array(entryPoint),
  cycles: v.array(v.array(count)),
});

const waste = v.object({
  bytes: count,
  estimated_bytes: count,
  by_cause: v.array(v.object({ cause: text, bytes: count, frames: count, help: text })),
  by_source: v.array(v.object({ kind: text, name: text, bytes: count, frames: count, cause: text, coroutine: count })),
});

export const resultSchema = v.object({
  has_frames: flag,
  units: v.array(unit),
  coroutines: v.array(coroutine),
  graph,
  findings: v.array(finding),
  unchecked: v.optional(v.array(v.object({ function: text, location: place })), []),
  hidden: v.optional(v.array(v.object({ kind: text })), []),
  waste: v.optional(waste),
});

const sizes = { old_size: count, new_size: count };

const frameChange = v.object({
  kind: v.picklist(["grew", "shrank", "added", "removed", "same_size", "not_analysed"]),
  name: text,
  location: place,
  coroutine: v.optional(count),
  ...sizes,
  estimated: flag,
  variables: v.array(v.object({ name: text, ...sizes })),
  elisions_lost: v.array(text),
  units: v.array(text),
});

/** As `awaitlens diff --format=json` writes it. */
export const comparisonSchema = v.object({
  warnings: v.array(text),
  frames_compared: flag,
  frames: v.array(frameChange),
  new_findings: v.array(finding),
  launches_not_elided: v.array(v.object({ caller: text, call })),
});

export type Place = v.InferOutput<typeof place>;
export type Variable = v.InferOutput<typeof variable>;
export type LiveVariable = v.InferOutput<typeof liveVariable>;
export type Holding = v.InferOutput<typeof holding>;
export type State = v.InferOutput<typeof state>;
export type Edge = v.InferOutput<typeof edge>;
export type Slot = v.InferOutput<typeof slot>;
export type Share = v.InferOutput<typeof share>;
export type WasteCause = v.InferOutput<typeof wasteCause>;
export type Call = v.InferOutput<typeof call>;
export type Stack = v.InferOutput<typeof stack>;
export type Frame = v.InferOutput<typeof frame>;
export type Coroutine = v.InferOutput<typeof variant>;
export type Finding = v.InferOutput<typeof finding>;
export type Unit = v.InferOutput<typeof unit>;
export type GraphEdge = v.InferOutput<typeof graphEdge>;
export type EntryPoint = v.InferOutput<typeof entryPoint>;
export type AwaitGraph = v.InferOutput<typeof graph>;
export type Result = v.InferOutput<typeof resultSchema>;
export type Waste = v.InferOutput<typeof waste>;
export type FrameChange = v.InferOutput<typeof frameChange>;
export type Comparison = v.InferOutput<typeof comparisonSchema>;
