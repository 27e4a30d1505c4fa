// Lambdas, instantiations, calls, stack and exceptions, on a small server.
import assert from "node:assert/strict";
import { before } from "node:test";
import { bytes, counts, find, goBack, goTo, lists, shows, suite } from "./harness.js";

suite("the answers about a server", (test, workspace) => {
  let result;
  before(() => (result = workspace.report("server", ["server.cpp", "--stack"])));

  test("names a lambda by what takes it, in each view and in the search", async (page, open) => {
    const label = "main::<lambda on_connect>";
    await open("server.html");
    await page.getByRole("searchbox").fill("on_connect");
    await lists(page.locator(".rows .name code"), [label]);
    await page.keyboard.press("Enter");
    await lists(page.locator("h1 code"), [label]);
    assert.equal(await page.title(), `${label} – awaitlens`);
    await page.keyboard.press("4");
    for (const place of [".choice code", ".node .title", ".chain code"])
      await lists(page.locator(place).first(), [label]);
    await goTo(page, `${find(result, "one_line").fragment}&pane=calls`);
    await lists(page.locator(".call code"), ["one_line::<lambda inner>"]);
  });

  test("opens the instantiation or the lambda that a finding is in", async (page, open) => {
    const titles = ["guarded_by<lock_guard<mutex>>", "one_line::<lambda inner>"];
    await open("server.html", "#view=findings");
    await lists(page.locator(".finding .owner"), titles);
    for (const title of titles) {
      await page.locator(".finding", { hasText: title }).click();
      await lists(page.locator(".concerns code"), [title]);
      await page.getByRole("link", { name: `States and frame of ${title}` }).click();
      await lists(page.locator("h1 code"), [title]);
      await lists(page.locator(".heading .tag.bad"), ["lock-across-suspend"]);
      await goBack(page);
    }
    await goTo(page, "#only=findings");
    await lists(page.locator(".rows .name code"), titles);
  });

  test("says why each call allocates, as show does", async (page, open) => {
    const { stdout } = workspace.run(["show", "--from", "server.json", "command_loop"]);
    const reasons = [
      "not elided: the call is indirect",
      "an ordinary function, with no frame",
      "not elided: its body is in another unit",
    ];
    await open("server.html", find(result, "command_loop").fragment);
    await page.getByRole("link", { name: "Calls (3)" }).click();
    for (const [at, reason] of reasons.entries()) {
      assert.ok(stdout.includes(reason), reason);
      await shows(page.locator(".why .call").nth(at), new RegExp(`awaited in state ${at + 1}: ${reason}`));
    }
    await page.locator(".why").getByRole("link", { name: "large_handler" }).click();
    await lists(page.locator("h1 code"), ["large_handler"]);
  });

  test("draws the heaviest target of an indirect call, and an ordinary function", async (page, open) => {
    await open("server.html", "#view=graph");
    await shows(page.locator(".node.heaviest").last(), /large_handler18,0\d\d Bheaviest of \d targets/);
    await shows(page.locator(".chain li").last(), /heaviest target of its call; allocated: the call is indirect/);
    await shows(page.locator(".node.idle"), /take_cachedordinary function, no frame\n.*remotenot analysed/);
    await goTo(page, `#view=graph&id=${find(result, "command_loop").id}`);
    await shows(page.locator(".calls"), /reaches large_handler, the heaviest of \d.*ordinary function.*unknown callee/);
  });

  test("gives the native stack, and sorts by it", async (page, open) => {
    const { ramp, resume } = find(result, "deep_stack").stack;
    assert.ok(resume >= 65536);
    await open("server.html");
    await page.getByRole("button", { name: "Stack" }).click();
    await lists(page.locator(".rows .stack").first(), [bytes(resume)]);
    await page.getByRole("option").first().click();
    await lists(page.locator(".native-stack"), [
      `Native stack: ${bytes(ramp)} in the ramp, ${bytes(resume)} in the resume function.`,
    ]);
  });

  test("gives each route of an exception", async (page, open) => {
    await open("server.html", `${find(result, "retrying").fragment}&state=1`);
    await lists(page.locator(".exits li"), [
      "Resumes to state 3.",
      "An exception through the catch at line 44 leads to state 2.",
      "An exception through the catch at line 46 leads to state 3.",
      "An exception through unhandled_exception leads to state 3.",
    ]);
  });

  test("leaves a string literal as it is", async (page, open) => {
    await open("server.html", find(result, "logging").fragment);
    await lists(page.locator(".operand"), ['log("std::vector::at")']);
    await counts(page.locator(".slot-row code", { hasText: '"at"' }), 0);
  });

  test("has a gap in the live bar where a branch does not need the variable", async (page, open) => {
    const { fragment, variables } = find(result, "either");
    const { id, live_lines } = variables.find(({ name }) => name === "token");
    assert.ok(live_lines.length > 1);
    await open("server.html", `${fragment}&variable=${id}`);
    await lists(
      page.locator(".line:has(.range.live) .line-number"),
      live_lines.flatMap(({ first, last }) => Array.from({ length: last - first + 1 }, (_, at) => `${first + at}`)),
    );
  });
});
