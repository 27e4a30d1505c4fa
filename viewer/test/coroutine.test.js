import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { before } from "node:test";
import { bytes, counts, find, goBack, isInSight, lists, manyAwaits, shows, suite } from "./harness.js";

suite("one coroutine", (test, workspace) => {
  let result;
  before(() => (result = workspace.report("all", ["shapes.cpp", "uploader.cpp"])));
  const node = (page, state) => page.locator(`.node[data-state="${state}"]`);
  const row = (page, name) => page.locator(".slot-row").filter({ has: page.locator(`code:text-is("${name}")`) });
  const line = (page, text) => page.locator(".line", { hasText: text });

  async function assertStateChosen(page, state) {
    await lists(page.locator(".node.chosen > .letter"), [`${state}`]);
    await lists(page.locator(".headings .cell.chosen"), [`${state}`]);
    await lists(page.locator(".line.chosen .badge.chosen"), [`${state}`]);
  }
  async function assertVariableChosen(page, name) {
    await shows(page.locator(".held.chosen title").first(), new RegExp(`^${name}:`));
    await lists(page.locator(".slot-row.chosen code"), [name]);
    await lists(page.locator(".variable.chosen").first(), [name]);
    await lists(page.locator(".why h3 code"), [name]);
  }

  test("is picked from the list, and has every state and slot", async (page, open) => {
    const { states, frame } = find(result, "buffered");
    await open("all.html");
    await page.getByRole("option").filter({ hasText: "buffered" }).click();
    await lists(page.locator("h1 span"), [bytes(frame.size)]);
    await counts(page.locator(".node[data-state]"), states.length);
    await lists(
      page.locator(".starts .offset"),
      frame.slots.map(({ offset }) => offset.toLocaleString("en-US")),
    );
    await lists(
      page.locator(".starts .size"),
      frame.slots.map(({ size }) => size.toLocaleString("en-US")),
    );
    await lists(page.locator(".node.heaviest > .letter"), [`${frame.heaviest_state}`]);
    await shows(node(page, 2), /leaf\(\)/);
  });

  test("says at once which variable is largest, and at which await", async (page, open) => {
    await open("all.html", find(result, "buffered").fragment);
    await shows(page.locator(".largest"), /buffer, 4,096 B .*borrowed at state 1: co_await Writable\{\}, line 17/);
    await assertVariableChosen(page, "buffer");
    await assertStateChosen(page, 1);
    await lists(row(page, "buffer").locator(".cell"), ["", "B", "×", ""]);
    await counts(node(page, 1).locator(".arrow.borrow"), 1);
    await counts(node(page, 2).locator(".arrow.borrow"), 0);
    await shows(page.locator(".heading .tag"), /self-referential/);
  });

  test("draws the live range beside the source", async (page, open) => {
    await open("all.html", find(result, "buffered").fragment);
    const linesWith = (look) => page.locator(`.line:has(.range.${look}) .line-number`);
    await lists(linesWith("live"), ["14", "15", "16", "17", "18"]);
    await lists(line(page, "co_await leaf").first().locator(".range .mark"), ["×"]);
    await lists(line(page, "co_await leaf").first().locator(".suspend"), ["co_await"]);
  });

  test("gives the reason as a chain of places", async (page, open) => {
    await open("all.html", find(result, "buffered").fragment);
    await shows(
      page.locator(".chain"),
      /Declared at line 14.*state 1.*borrowed by cursor, since line 16.*cursor is read at line 18/,
    );
    await page.locator(".chain").getByRole("link", { name: "line 18" }).click();
    await shows(page.locator(".line.chosen"), /consume\(cursor\)/);
    await page.locator(".chain").getByRole("link", { name: "cursor" }).first().click();
    await lists(page.locator(".why h3 code"), ["cursor"]);
  });

  test("links a choice in any view to the others", async (page, open) => {
    await open("all.html", find(result, "sharing").fragment);
    await node(page, 2).locator(".title").first().click();
    await assertStateChosen(page, 2);
    await shows(page.locator(".why"), /State 2.*second128 B/);
    await page.locator(".headings .cell").nth(1).click();
    await assertStateChosen(page, 1);
    await page.locator('.line[data-line="58"] .line-number').click();
    await assertStateChosen(page, 2);

    await node(page, 1).locator(".held", { hasText: "first" }).click();
    await assertVariableChosen(page, "first");
    await row(page, "second").locator(".holds").click();
    await assertVariableChosen(page, "second");
    await line(page, "consume(first)").locator(".variable").click();
    await assertVariableChosen(page, "first");
    await lists(row(page, "second").locator(".offset"), ["shared"]);

    await page.locator(".slot-row.promise .holds").click();
    await shows(page.locator(".why"), /holds the promise/);
  });

  test("keeps the selection in the URL", async (page, open) => {
    await open("all.html", find(result, "sharing").fragment);
    await row(page, "second").locator(".cell").nth(2).click();
    await assertVariableChosen(page, "second");
    const { hash } = new URL(page.url());
    await goBack(page);
    await assertVariableChosen(page, "first");
    await open("all.html", hash);
    await assertVariableChosen(page, "second");
    await assertStateChosen(page, 2);
  });

  test("survives a link to what does not exist", async (page, open) => {
    await open("all.html", `${find(result, "sharing").fragment}&state=99&variable=999&slot=99&variant=9`);
    await assertVariableChosen(page, "first");
    await open("all.html", "#view=coroutine&id=999");
    await shows(page.locator(".notice"), /no coroutine 999/);
  });

  test("works by keyboard", async (page, open) => {
    await open("all.html", find(result, "sharing").fragment);
    await assertStateChosen(page, 1);
    await page.keyboard.press("j");
    await assertStateChosen(page, 2);
    await page.keyboard.press("n");
    await assertVariableChosen(page, "second");
    await page.keyboard.press("Escape");
    await assertVariableChosen(page, "first");
    await page.locator(".code").press("ArrowDown");
    await shows(page.locator(".line.chosen"), /fill\(first\)/);
    await page.keyboard.press("l");
    await shows(page.locator(".code"), /struct alignas\(\d+\) Frame/);
    await page.keyboard.press("?");
    await shows(page.locator("dialog[open]"), /stored though dead/);
  });

  test("draws branches side by side, loops, and edges that can be hidden", async (page, open) => {
    const { fragment, edges } = find(result, "branching");
    const edgesOf = (kind) =>
      new Set(edges.filter((edge) => edge.kind === kind).map(({ from, to }) => `${from} ${to}`)).size;
    await open("all.html", fragment);
    const [left, right] = [
      await node(page, 2).locator(".card").boundingBox(),
      await node(page, 3).locator(".card").boundingBox(),
    ];
    assert.ok(Math.abs(left.y - right.y) < 3 && Math.abs(left.x - right.x) > left.width);
    assert.ok(edges.some(({ from, to }) => from === to));
    await counts(page.locator(".arrow.resume"), edgesOf("resume"));
    for (const kind of ["exception", "destroy"]) {
      assert.ok(edgesOf(kind) > 0);
      await counts(page.locator(`.arrow.${kind}`), edgesOf(kind));
      await page.getByLabel(kind, { exact: true }).uncheck();
      await counts(page.locator(`.arrow.${kind}`), 0);
      await page.keyboard.press(kind[0]);
      await counts(page.locator(`.arrow.${kind}`), edgesOf(kind));
    }
  });

  test("exports the diagram as an SVG that stands alone", async (page, open) => {
    const { fragment, states, frame } = find(result, "upload");
    await open("all.html", fragment);
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Export SVG").click()]);
    workspace.write("upload.svg", readFileSync(await download.path()));
    await open("upload.svg");
    await counts(page.locator(".node[data-state]"), states.length);
    await lists(page.locator(":root > title"), ["States of upload"]);
    await lists(page.locator(".caption"), ["States of upload", `${bytes(frame.size)}, uploader.cpp:17`]);
    await shows(page.locator(".key"), /used later.*borrowed.*stored though dead.*resume.*exception.*points at/);
    assert.equal(
      await page
        .locator(".card")
        .first()
        .evaluate((card) => getComputedStyle(card).fill),
      "rgb(245, 247, 250)",
    );
  });

  test("has no size for a template that is never instantiated", async (page, open) => {
    await open("all.html", find(result, "never_used").fragment);
    await shows(page.locator(".frame"), /never instantiated/);
    await shows(page.locator(".code"), /never_used/);
  });

  test("shows a chosen variable or line in every panel of a long coroutine", async (page, open) => {
    const lines = Array.from({ length: 60 }, (_, at) => `  char v${at}[${100 - at}]; fill(v${at});`);
    const awaits = "  co_await Writable{};\n".repeat(30);
    const uses = lines.map((_, at) => `fill(v${at});`).join(" ");
    workspace.write(
      "crowded.cpp",
      `#include "task.h"\nvoid fill(char *);\nTask crowded() {\n${awaits}${lines.join("\n")}\n${awaits}  ${uses}\n  co_return 0;\n}\n`,
    );
    const { fragment } = find(workspace.report("crowded", ["crowded.cpp"]), "crowded");
    const assertShown = async (name) => {
      await lists(page.locator(".why h3 code"), [name]);
      await isInSight(page.locator(".diagram .held.chosen", { hasText: name }));
      await isInSight(page.locator(".slot-row.chosen .holds", { hasText: name }));
      await isInSight(page.locator(".line.chosen", { hasText: `char ${name}[` }));
    };
    await open("crowded.html", `${fragment}&state=1`);
    await assertStateChosen(page, 1);
    await page.locator(".strip > span[title^='v55:']").click();
    await assertShown("v55");
    await open("crowded.html", `${fragment}&line=74`);
    await assertShown("v40");
    await open("crowded.html", `${fragment}&state=1&sort=size`);
    await row(page, "v0").locator(".holds").click();
    await assertShown("v0");
  });

  test("reaches each of 200 awaits, and draws only those in sight", async (page, open) => {
    workspace.write("long.cpp", manyAwaits("optional", 200, "if (next()) "));
    workspace.report("long", ["long.cpp", "--", "-std=c++20", "-O0"]);
    await open("long.html", "#view=coroutine&id=0&state=150");
    await assertStateChosen(page, 150);
    await shows(node(page, 150), /also resumes to 152–20[01]/);
    for (const chosen of [".node.chosen", ".headings .cell.chosen", ".line.chosen .badge"])
      await isInSight(page.locator(chosen));
    // 149 dead variables of their size must not hide the live one.
    await shows(node(page, 150), /v149: used later/);
    const lengths = await page
      .locator(".arrow .line")
      .evaluateAll((lines) => lines.map((each) => each.getTotalLength()));
    assert.ok(lengths.length > 0 && Math.max(...lengths) < 2000);
    assert.ok((await page.locator(".node").count()) < 20);
    assert.ok((await page.locator(".cell").count()) < 2000);

    for (const scroller of await page.locator(".diagram .scroller, .frame .scroller, .code").all())
      await scroller.evaluate((element) => element.scrollTo(element.scrollWidth, element.scrollHeight));
    await shows(page.locator(".drawing"), /frame destroyed/);
    await lists(page.locator(".headings .cell").last(), ["201"]);
    await shows(page.locator(".code"), /co_return sum/);
  });
});
