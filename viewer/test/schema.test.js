// src/data/model.ts against docs/schema.json, and against what diff writes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import * as v from "valibot";
import { importSource, repository, Workspace } from "./harness.js";

const { resultSchema, comparisonSchema, SCHEMA_VERSION } = await importSource("data/model.ts");
const schema = JSON.parse(readFileSync(join(repository, "docs/schema.json"), "utf8"));

/** What the page does not show, by definition. A key that the schema gains must be read, or be added here. */
const UNREAD = {
  result: ["schema_version", "settings", "shard", "launches", "provenance", "routes"],
  hidden: ["cause", "location"],
  unit: ["facts", "outline"],
  toolchain: ["substitute"],
  coroutine: ["kind", "instantiated", "signature", "macros", "promise_size", "promise_align", "key"],
  variable: ["align", "has_destructor", "is_argument"],
  call: ["file", "dispatch"],
  waste_cause: ["variables"],
  finding: ["strict", "signature", "fix", "bytes", "macros", "key"],
};

const TYPES = { string: "string", number: "integer", boolean: "boolean", array: "array", object: "object" };

/** Lists the ways in which one of the model's types differs from a part of the schema. */
function differences(model, part, path, definition) {
  if (part.$ref) {
    const name = part.$ref.split("/").at(-1);
    return differences(model, schema.$defs[name], path, name);
  }
  if (part.enum && model.type === "string") return [];
  if (part.enum) return `${model.options}` === `${part.enum}` ? [] : [`${path} has other values`];
  if (TYPES[model.type] !== part.type) return [`${path} is no ${part.type}`];
  if (part.type === "array") return differences(model.item, part.items, `${path}[]`);
  if (part.type !== "object") return [];

  // A variant has no variants of its own.
  const unread = [...(UNREAD[definition] ?? []), ...(path.endsWith(".variants[]") ? ["variants"] : [])];
  const keys = new Set([...Object.keys(model.entries), ...Object.keys(part.properties), ...unread]);
  return [...keys].flatMap((key) => {
    const [entry, property, at] = [model.entries[key], part.properties[key], `${path}.${key}`];
    if (!property) return [`${at} is not in the schema`];
    if (!entry) return unread.includes(key) ? [] : [`${at} is not in the model`];
    if (unread.includes(key)) return [`${at} is listed as unread`];
    const isOptional = entry.type === "optional";
    if (isOptional === part.required.includes(key)) return [`${at} must be ${isOptional ? "required" : "optional"}`];
    return differences(isOptional ? entry.wrapped : entry, property, at);
  });
}

const compare = (model) => differences(model, schema, "result", "result");

describe("the viewer's model", () => {
  it("has the schema's version, keys, types and enumerations", () => {
    assert.equal(SCHEMA_VERSION, schema.properties.schema_version.const);
    assert.deepEqual(compare(resultSchema), []);
  });

  it("would be seen to differ", () => {
    const { units, graph, ...rest } = resultSchema.entries;
    const unit = v.object({ ...units.item.entries, status: v.picklist(["ok"]), file: v.number() });
    const changed = v.object({ ...rest, has_frames: v.optional(v.boolean()), units: v.array(unit), tree: graph });
    assert.deepEqual(compare(changed).sort(), [
      "result.graph is not in the model",
      "result.has_frames must be required",
      "result.tree is not in the schema",
      "result.units[].file is no string",
      "result.units[].status has other values",
    ]);
  });

  it("reads what diff writes", (context) => {
    const workspace = new Workspace();
    context.after(workspace.remove);
    workspace.report("old", ["shapes.cpp", "--", "-std=c++20", "-O0"]);
    workspace.report("new", ["shapes.cpp", "uploader.cpp"]);
    const { frames, new_findings } = v.parse(
      comparisonSchema,
      JSON.parse(workspace.run(["diff", "--format=json", "old.json", "new.json"]).stdout),
    );
    assert.ok(frames.some(({ variables }) => variables.length > 0) && new_findings.length > 0);
  });
});
