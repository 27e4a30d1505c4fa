import assert from "node:assert/strict";
import { before } from "node:test";
import { assertAccessible, eventually, find, goTo, suite } from "./harness.js";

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

/** Runs in the page: the controls that are cut off, where nothing scrolls to them. */
function outOfReach() {
  const controls = [...document.querySelectorAll("a, button, input, select, summary")];
  const cutOff = controls.filter((control) => {
    const { left, right, width } = control.getBoundingClientRect();
    const frame = (control.closest(".panel, dialog") ?? document.documentElement).getBoundingClientRect();
    const row = control.closest(".list-row")?.getBoundingClientRect();
    if (row && width > 0 && control.getBoundingClientRect().bottom > row.bottom) return true;
    return width > 0 && !control.closest("svg") && (left < frame.left || right > Math.min(frame.right, innerWidth) + 1);
  });
  const pages = [document.documentElement, document.querySelector("main"), document.querySelector("dialog")];
  return [
    ...cutOff.map((control) => control.textContent || control.tagName),
    ...pages.filter((each) => each.scrollWidth > each.clientWidth).map((each) => `${each.tagName} scrolls sideways`),
  ];
}

suite("appearance", (test, workspace) => {
  let result, places;
  before(() => {
    workspace.report("old", ["shapes.cpp", "--", "-std=c++20", "-O0"]);
    result = workspace.report("all", ["shapes.cpp", "uploader.cpp", "server.cpp", "--stack", "--max-frame-size=1024"]);
    workspace.run(["report", "--from", "all.json", "--compare", "old.json", "-o", "all.html"]);
    workspace.run(["report", "--empty", "-o", "empty.html"]);
    const { fragment } = find(result, "upload");
    places = [
      ["#view=overview", ".cause code"],
      [fragment, ".code"],
      [`${fragment}&state=2&tab=lowered&pane=waste`, ".waste-cause"],
      ["#view=findings", ".steps"],
      ["#view=graph", ".graph .node"],
      ["#view=comparison", ".change"],
    ];
  });

  async function inEachView(page, open, check) {
    await open("all.html");
    for (const [place, ready] of places) {
      await goTo(page, place);
      await page.locator(ready).first().waitFor();
      await check(place);
    }
    await page.getByRole("button", { name: "Legend and keys" }).click();
    await check("the help");
    await open("empty.html");
    await check("the empty viewer");
  }

  for (const colorScheme of ["light", "dark"])
    test(
      `has no serious axe violation: ${colorScheme}`,
      async (page, open) => {
        await page.emulateMedia({ colorScheme });
        await inEachView(page, open, () => assertAccessible(page));
      },
      ["chromium"],
    );

  for (const width of [400, 800, 1024])
    test(`has every control in reach at ${width} pixels`, async (page, open) => {
      await page.setViewportSize({ width, height: 800 });
      await inEachView(page, open, async (place) => assert.deepEqual(await page.evaluate(outOfReach), [], place));
    });

  test("has no overlap in any diagram", async (page, open) => {
    await page.setViewportSize({ width: 1600, height: 2000 });
    await open("all.html");
    for (const [id, { frame }] of result.coroutines.entries())
      for (const [view, panel] of frame ? Object.entries({ coroutine: ".diagram", graph: ".graph" }) : []) {
        await goTo(page, `#view=${view}&id=${id}`);
        await page.locator(`${panel} .node`).first().waitFor();
        assert.deepEqual(await page.evaluate(collisions), []);
      }
  });

  const schemeOf = (page) => () => page.evaluate(() => getComputedStyle(document.documentElement).colorScheme);

  test(
    "follows the system's theme",
    async (page, open) => {
      await open("all.html");
      await eventually(schemeOf(page), "light");
      await page.emulateMedia({ colorScheme: "dark" });
      await eventually(schemeOf(page), "dark");
    },
    ["chromium"],
  );

  test("keeps the chosen theme when it is loaded again", async (page, open) => {
    await open("all.html");
    for (const theme of ["dark", "light"]) {
      await page.keyboard.press("t");
      await eventually(schemeOf(page), theme);
      await page.reload();
      await page.locator("h1").waitFor();
      assert.equal(await schemeOf(page)(), theme);
    }
  });
});
