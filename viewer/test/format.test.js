import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { importSource } from "./harness.js";

const { shortName, unqualified } = await importSource("ui/format.ts");

describe("shortening", () => {
  it("drops namespaces, but not from literals", () => {
    for (const [text, short] of [
      ["std::vector<std::größe::type>", "vector<type>"],
      ['net::log("a::b", std::endl)', 'log("a::b", endl)'],
      ['f("a\\"b::c", x::y)', 'f("a\\"b::c", y)'],
      ["f('\"', x::y)", "f('\"', y)"],
      ['f(R"x(a"b::c)x", x::y)', 'f(R"x(a"b::c)x", y)'],
      ['x::f("cut::sho...', 'f("cut::sho...'],
      ["app::main::<lambda>", "main::<lambda>"],
    ])
      assert.equal(unqualified(text), short);
  });

  it("splits a name only outside brackets and quotes", () => {
    for (const [name, short] of [
      ["plain", "plain"],
      ["a::b::c::d", "c::d"],
      ["app::main::<lambda asio::co_spawn()>", "main::<lambda asio::co_spawn()>"],
      ['app::main::<lambda get("/a::b>")>', 'main::<lambda get("/a::b>")>'],
      ["app::main::<lambda self->x::run>", "main::<lambda self->x::run>"],
      ["a::Stream::operator<<::<lambda>", "operator<<::<lambda>"],
      ["a::Job::operator()", "Job::operator()"],
      ['routes["a::b::c"]()', 'routes["a::b::c"]()'],
    ])
      assert.equal(shortName(name), short);
  });
});
