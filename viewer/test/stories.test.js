import assert from "node:assert/strict";
import { before } from "node:test";
import { bytes, counts, find, goBack, isInSight, lists, shows, suite } from "./harness.js";

suite("findings, the await graph and the comparison", (test, workspace) => {
  let demo, shapes;
  before(() => {
    demo = workspace.report("demo", ["uploader.cpp"]);
    shapes = workspace.report("shapes", ["shapes.cpp"]);
  });

  test("steps through a finding, and goes on to its coroutine", async (page, open) => {
    const [{ notes, rule }] = demo.findings;
    await open("demo.html");
    await page.getByRole("link", { name: rule }).click();
    await shows(page.locator(".steps b"), /Borrow\nDeath of the owner\nSuspension\nUse/);
    await page.locator(".steps a", { hasText: notes[0].message }).click();
    for (const [at, { message, location }] of notes.entries()) {
      await lists(page.locator(".steps [aria-current=step] b + span"), [message]);
      await lists(page.locator(".line.chosen .line-number"), [`${location.line}`]);
      await (at % 2 ? page.keyboard.press("n") : at + 1 < notes.length && page.getByText("Next step").click());
    }
    await page.locator(".steps a", { hasText: notes[0].message }).click();
    await page.getByRole("link", { name: "States and frame of confirm" }).click();
    await lists(page.locator("h1 code"), ["confirm"]);
    await page.getByRole("link", { name: rule }).click();
    await counts(page.locator(".story"), 1);
  });

  test("shows an entry point's heaviest chain, and a click opens the coroutine", async (page, open) => {
    const entry = shapes.graph.entries.find(({ callee_name }) => callee_name === "top");
    await open("shapes.html", "#view=graph");
    await page.locator(".choice", { hasText: "top" }).click();
    await shows(
      page.locator("h1"),
      new RegExp(`at least ${bytes(entry.peak_bytes)} in ${entry.allocations} allocations`),
    );
    await lists(page.locator(".node.heaviest .title"), ["top", "branching", "buffered", "leaf"]);
    await counts(page.locator(".arrow.heavy"), 3);
    await shows(page.locator(".node.idle"), /elsewhere.*not analysed/);
    await page.locator(".node", { hasText: "buffered" }).click();
    await lists(page.locator("h1 code"), ["buffered"]);
    await page.getByText("Callers and callees").click();
    await shows(page.locator(".graph .prose"), /Called by branching/);
  });

  test("marks a cycle", async (page, open) => {
    await open("shapes.html", "#view=graph");
    await shows(page.locator("h1"), /unbounded/);
    await counts(page.locator(".arrow.cycle"), 1);
    await page.keyboard.press("j");
    await shows(page.locator("h1"), /at least/);
    await page.keyboard.press("j");
    await shows(page.locator(".graph .prose"), /A cycle.*recursive/s);
  });

  test("marks an elided call", async (page, open) => {
    workspace.write("elidable.h", workspace.read("task.h").replace("[[nodiscard]]", "[[clang::coro_await_elidable]]"));
    workspace.write(
      "elided.cpp",
      `#include "elidable.h"
       Task inner() { co_await Writable{}; co_return 1; }
       // Outside a loop, Clang thinks the second call too rare to elide.
       Task outer() { for (;;) { co_await inner(); co_await inner(); } }`,
    );
    const { id, fragment } = find(workspace.report("elided", ["elided.cpp"]), "outer");
    await open("elided.html", `#view=graph&id=${id}`);
    await counts(page.locator(".arrow.elided"), 1);
    await open("elided.html", fragment);
    await shows(page.locator(".slot-row.elided_frame"), /frame of inner/);
    for (const state of [1, 2]) {
      await page.locator(`.node[data-state="${state}"] .held.embedded`).click();
      await shows(page.locator(".why .call"), new RegExp(`awaited in state ${state}: elided into this frame`));
    }
  });

  test("shows all of a long chain, and which of its frames are elided", async (page, open) => {
    workspace.write("elidable.h", workspace.read("task.h").replace("[[nodiscard]]", "[[clang::coro_await_elidable]]"));
    const links = Array.from({ length: 29 }, (_, at) => {
      const attribute = at % 3 === 0 ? "" : "[[gnu::noinline]] ";
      return `${attribute}Task link${at + 1}() { co_return co_await link${at}(); }`;
    });
    workspace.write(
      "chain.cpp",
      `#include "elidable.h"\nTask link0() { co_await Writable{}; co_return 1; }\n${links.join("\n")}
       int main() { return run(link29()); }`,
    );
    const { graph, coroutines } = workspace.report("chain", ["chain.cpp"]);
    const [{ chain, elided }] = graph.entries;
    const names = chain.map((id) => coroutines[id].name);
    assert.ok(chain.length === 30 && elided.length > 0 && elided.length < 29);
    await open("chain.html", "#view=graph");
    await lists(page.locator(".node.heaviest .title"), names);
    await lists(page.locator(".chain code"), names);
    for (const marked of [".node:has(.inside) .title", ".chain li:has-text('elided into the caller') code"])
      await lists(
        page.locator(marked),
        elided.map((at) => names[at]),
      );
    await page.locator(".node").last().scrollIntoViewIfNeeded();
    await isInSight(page.locator(".node").last());
  });

  test("has additions, failed units and lost elisions in the comparison, as diff does", async (page, open) => {
    const source = (attribute) =>
      `#include "task.h"\n${attribute} Task launched() { co_await Writable{}; co_return 1; }
       int main() { return run(launched()); }\n`;
    workspace.write("launch.cpp", source(""));
    workspace.write("fragile.cpp", '#include "task.h"\nTask fragile() { co_return 0; }\n');
    workspace.report("before", ["launch.cpp", "fragile.cpp"]);
    workspace.write("launch.cpp", `${source("[[gnu::noinline]]")}Task fresh() { co_return 0; }\n`);
    workspace.write("fragile.cpp", "int x = undeclared;\n");
    workspace.run(["audit", "launch.cpp", "fragile.cpp", "--format=json", "-o", "after.json"], 2);
    workspace.run(["report", "--from", "after.json", "--compare", "before.json", "-o", "after.html"], 2);
    const headline = "1 frame added, 1 frame not analysed, 1 elision lost, no new findings";
    assert.ok(workspace.run(["diff", "before.json", "after.json"], 2).stdout.includes(headline));
    await open("after.html", "#view=comparison");
    await lists(page.locator("h1"), [`Since the older result: ${headline}`]);
    await shows(page.getByRole("region", { name: "Not analysed" }), /fragile.*Not analysed in the new result/);
    await counts(page.getByRole("region", { name: "Removed" }), 0);
    await shows(
      page.locator(".launches"),
      /In main at launch.cpp:3, launched now allocates, because the callee was not inlined/,
    );
  });

  test("shows what grew and why", async (page, open) => {
    workspace.write(
      "shapes.cpp",
      workspace.read("shapes.cpp").replace("first[256]", "first[1280]").replace("[4096]", "[1024]"),
    );
    workspace.run(["report", "shapes.cpp", "uploader.cpp", "--compare", "shapes.json", "-o", "compared.html"]);
    await open("compared.html");
    await page.getByRole("link", { name: "Comparison" }).click();
    await shows(page.getByRole("region", { name: "Grew" }), /sharing.*\+1,024 B.*\+1,024 B first 256 → 1,280 B/s);
    await shows(page.getByRole("region", { name: "Shrank" }), /buffered.*−3,072 B buffer/s);
    await shows(page.getByRole("region", { name: "New", exact: true }), /upload/);
    await page.getByRole("link", { name: "sharing" }).click();
    await lists(page.locator("h1 code"), ["sharing"]);
    await goBack(page);
    await page.getByRole("region", { name: "New findings" }).getByRole("link").click();
    await lists(page.locator("h1"), [demo.findings[0].message]);
  });
});
