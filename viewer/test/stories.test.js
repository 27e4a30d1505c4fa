import { before } from "node:test";
import { bytes, counts, find, lists, shows, suite } from "./harness.js";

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
    await shows(page.locator(".graph .prose"), /A cycle.*recursive/);
  });

  test("marks an elided call", async (page, open) => {
    workspace.write("elidable.h", workspace.read("task.h").replace("[[nodiscard]]", "[[clang::coro_await_elidable]]"));
    workspace.write(
      "elided.cpp",
      `#include "elidable.h"
       Task inner() { co_await Writable{}; co_return 1; }
       Task outer() { co_return co_await inner(); }`,
    );
    const { id, fragment } = find(workspace.report("elided", ["elided.cpp"]), "outer");
    await open("elided.html", `#view=graph&id=${id}`);
    await counts(page.locator(".arrow.elided"), 1);
    await open("elided.html", fragment);
    await shows(page.locator(".slot-row.elided_frame"), /frame of inner/);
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
    await page.goBack();
    await page.getByRole("region", { name: "New findings" }).getByRole("link").click();
    await lists(page.locator("h1"), [demo.findings[0].message]);
  });
});
