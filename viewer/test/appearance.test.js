import assert from "node:assert/strict";
import { before } from "node:test";
import { assertAccessible, eventually, find, suite } from "./harness.js";

/** Runs in the page: the labels of the diagram that leave their node or touch each other, and nodes that overlap. */
function collisions() {
  const overlap = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 2 && b.top < a.bottom - 2;
  const pairsIn = (elements) =>
    elements.flatMap((a, at) =>
      elements
        .slice(at + 1)
        .filter((b) => overlap(a.getBoundingClientRect(), b.getBoundingClientRect()))
        .map((b) => `${a.textContent} / ${b.textContent}`),
    );
  const all = (selector) => [...document.querySelectorAll(selector)];
  const outside = all(".node text").filter(
    (text) =>
      text.getBoundingClientRect().right > text.closest(".node").querySelector(".card").getBoundingClientRect().right,
  );
  return [...pairsIn(all(".node text")), ...pairsIn(all(".card")), ...outside.map((text) => text.textContent)];
}

suite("appearance", (test, workspace) => {
  let result;
  before(() => {
    workspace.report("old", ["shapes.cpp", "--", "-std=c++20", "-O0"]);
    result = workspace.report("all", ["shapes.cpp", "uploader.cpp", "--max-frame-size=1024"]);
    workspace.run(["report", "--from", "all.json", "--compare", "old.json", "-o", "all.html"]);
    workspace.run(["report", "--empty", "-o", "empty.html"]);
  });

  for (const [colorScheme, width] of [
    ["light", 1024],
    ["dark", 1600],
  ])
    test(`has no serious axe violation and no sideways scroll: ${colorScheme}, ${width} pixels`, async (page, open) => {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      const { fragment } = find(result, "upload");
      for (const [file, place, ready] of [
        ["all.html", "", ".cause code"],
        ["all.html", fragment, ".code"],
        ["all.html", `${fragment}&state=2&tab=lowered`, ".code"],
        ["all.html", "#view=findings", ".code"],
        ["all.html", "#view=graph", ".node"],
        ["all.html", "#view=comparison", ".change"],
        ["empty.html", "", ".picker"],
      ]) {
        await open(file, place);
        await page.locator(ready).first().waitFor();
        await assertAccessible(page);
        assert.equal(await page.locator("main").evaluate((main) => main.scrollWidth - main.clientWidth), 0, place);
      }
      await page.getByRole("button", { name: "Legend and keys" }).click();
      await assertAccessible(page);
    });

  test("has no overlap in any diagram", async (page, open) => {
    await page.setViewportSize({ width: 1600, height: 2000 });
    for (const [id, { frame }] of result.coroutines.entries())
      for (const view of frame ? ["coroutine", "graph"] : []) {
        await open("all.html", `#view=${view}&id=${id}`);
        await page.locator(".node").first().waitFor();
        assert.deepEqual(await page.evaluate(collisions), []);
      }
  });

  test("follows the system's theme, and switches by key", async (page, open) => {
    const scheme = () => page.evaluate(() => getComputedStyle(document.documentElement).colorScheme);
    await page.emulateMedia({ colorScheme: "dark" });
    await open("all.html");
    await eventually(scheme, "dark");
    await page.keyboard.press("t");
    await eventually(scheme, "light");
  });
});
