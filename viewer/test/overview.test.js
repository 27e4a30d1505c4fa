import assert from "node:assert/strict";
import { before } from "node:test";
import { bytes, counts, eventually, find, goBack, isInSight, lists, shows, suite } from "./harness.js";

suite("the overview", (test, workspace) => {
  let result;
  before(() => (result = workspace.report("all", ["shapes.cpp", "uploader.cpp", "--max-frame-size=1024"])));
  const names = (page) => page.locator(".rows .list-row .name code");
  const namesWhere = (accepts) => [...new Set(result.coroutines.filter(accepts).map(({ name }) => name))].sort();

  test("opens on the compiler, the findings, the largest frames and the budget", async (page, open) => {
    await open("all.html");
    await shows(page.locator("h1"), new RegExp(`^${result.coroutines.length} coroutines in 2 units`));
    await shows(page.locator(".toolchains"), /clang 22.*-O2/);
    await shows(page.locator(".top-findings"), /frame-too-large/);
    const largest = Math.max(...result.coroutines.map(({ frame }) => frame?.size ?? 0));
    await lists(page.getByRole("region", { name: "Largest frames" }).locator(".leader > b").first(), [bytes(largest)]);
    await shows(
      page.getByRole("region", { name: "Most waste" }).locator(".leader").first(),
      /^upload4,096 Bdead but in scope:header4,0\d\d B/,
    );
    await shows(page.locator(".distribution .legend"), /2 frames over the budget of 1,024 B/);
    await counts(page.locator(".budget-line"), 1);
  });

  test("searches, sorts and filters", async (page, open) => {
    await open("all.html");
    await page.getByRole("searchbox").fill("UPLOADER se");
    await page.getByRole("button", { name: "Name" }).click();
    await lists(names(page), ["send", "session"]);
    await page.getByRole("button", { name: "Name" }).click();
    await lists(names(page), ["session", "send"]);
    await page.getByRole("searchbox").fill("");
    const filters = {
      "self-referential": namesWhere((each) => each.self_referential),
      "over budget": ["buffered", "upload"],
      "has findings": ["buffered", "confirm", "upload"],
      "library code": [],
    };
    for (const [label, expected] of Object.entries(filters)) {
      await page.getByLabel(label, { exact: true }).check();
      await eventually(
        async () => (await names(page).allTextContents()).filter((name) => name !== "send").sort(),
        expected.filter((name) => name !== "send"),
      );
      await page.getByLabel(label, { exact: true }).uncheck();
    }
    await page.getByTitle(/of up to 8K bytes/).click();
    await lists(names(page), ["upload", "buffered"]);
  });

  test("groups instantiations, and has the full name a click away", async (page, open) => {
    await open("all.html", "#search=sized");
    await page.getByText("2 instantiations").click();
    await shows(names(page), /^sized\nsized<700>\nsized<100>$/);
    await names(page).last().click();
    await page.getByText("Full name").first().click();
    await shows(page.locator(".facts"), /sized<100>/);
  });

  test("works by keyboard, and Back returns to the search", async (page, open) => {
    await open("all.html", find(result, "leaf").fragment);
    await page.keyboard.press("/");
    await counts(page.locator("input:focus"), 1);
    await page.keyboard.type("uploader.cpp");
    await counts(names(page), 4);
    const second = await names(page).nth(1).textContent();
    await page.keyboard.press("ArrowDown");
    await shows(page.locator("[aria-selected=true] code"), new RegExp(second));
    await page.keyboard.press("Enter");
    await lists(page.locator("h1 code"), [second]);
    await goBack(page);
    assert.equal(await page.getByRole("searchbox").inputValue(), "uploader.cpp");
  });

  test("goes Back to the same scroll position and row", async (page, open) => {
    const many = Array.from({ length: 120 }, (_, at) => `Task step${at}() { co_await Writable{}; co_return ${at}; }`);
    workspace.write("many.cpp", `#include "task.h"\n${many.join("\n")}\n`);
    workspace.report("many", ["many.cpp", "--", "-std=c++20", "-O0"]);
    await page.setViewportSize({ width: 1200, height: 600 });
    await open("many.html", "#sort=location");
    await page.locator("main").evaluate((main) => main.scrollTo(0, main.scrollHeight));
    await page.locator("#coroutines").evaluate((list) => list.scrollTo(0, 2000));
    const row = page.getByRole("option").filter({ hasText: "step75" });
    await isInSight(row);
    const before = await row.boundingBox();
    await page.mouse.click(before.x + 20, before.y + 10);
    await lists(page.locator("h1 code"), ["step75"]);
    await goBack(page);
    await lists(page.locator("#coroutines:focus [aria-selected=true] code"), ["step75"]);
    await eventually(() => row.boundingBox(), before);
    await page.getByRole("searchbox").fill("step");
    await lists(page.locator("[aria-selected=true] code"), ["step0"]);
  });

  test("says why there are no frames", async (page, open) => {
    workspace.write("broken.cpp", "int x = undeclared;\n");
    workspace.write("system/hidden.h", '#include "../task.h"\nTask hidden() { co_return 0; }\n');
    workspace.write("hider.cpp", "#include <hidden.h>\n");
    workspace.run(["lint", "--format=json", "-o", "lint.json", "shapes.cpp"]);
    workspace.run(["report", "--empty", "-o", "empty.html"]);
    workspace.run(["report", "broken.cpp", "-o", "failed.html"], 2);
    workspace.run(["report", "hider.cpp", "--no-source", "-o", "hider.html", "--", "-std=c++20", "-isystem", "system"]);
    const eachViewSays = async (cause) => {
      for (const view of ["Coroutine", "Await graph", "Overview"]) {
        await page.getByRole("link", { name: view, exact: true }).click();
        await lists(page.locator("nav [aria-current]"), [view]);
        await shows(page.locator(".notice"), cause);
      }
    };
    await open("empty.html");
    await page.getByLabel("Result to open").setInputFiles(workspace.path("lint.json"));
    await eachViewSays(/result of lint, which computes no frames/);
    await open("hider.html");
    await eachViewSays(/leaves out 1 coroutine: see --system-headers/);
    await open("failed.html");
    await eachViewSays(/because no unit could be analysed/);
    await lists(page.locator("h1"), ["No unit could be analysed"]);
    await page.keyboard.press("3");
    await shows(page.locator(".notice"), /no findings, but 1 unit could not be analysed/);
  });

  test("marks library code", async (page, open) => {
    workspace.write("system/library.h", '#include "../task.h"\ninline Task from_library() { co_return 0; }\n');
    workspace.write("user.cpp", "#include <library.h>\nTask own() { co_return co_await from_library(); }\n");
    workspace.report("user", ["user.cpp", "--system-headers", "--", "-std=c++20", "-isystem", "system", "-DFLAG"]);
    await open("user.html", "#only=library");
    await lists(names(page), ["from_library"]);
    await shows(page.locator(".toolchains"), /FLAG/);
  });

  test("reports a unit that failed", async (page, open) => {
    workspace.write("broken.cpp", "int x = undeclared;\n");
    workspace.run(["report", "broken.cpp", "shapes.cpp", "-o", "broken.html"], 2);
    await open("broken.html");
    await shows(page.locator(".failed"), /1 unit could not be analysed.*broken\.cpp.*undeclared/s);
    await shows(names(page), /buffered/);
  });

  test("names a function that was not fully checked", async (page, open) => {
    const pointers = Array.from({ length: 3000 }, (_, n) => `int v${n}, *p${n + 1} = coin() ? &v${n} : p${n};`);
    workspace.write("tangle.cpp", `bool coin();\nvoid tangle(int *p0) { ${pointers.join("\n")} }\n`);
    workspace.run(["report", "tangle.cpp", "-o", "tangle.html"]);
    await open("tangle.html");
    await shows(page.locator(".failed"), /1 function not fully checked.*tangle at tangle\.cpp:2/s);
  });

  test("says so in each view when the report is empty", async (page, open) => {
    workspace.write("plain.cpp", "int main() {}\n");
    workspace.run(["report", "plain.cpp", "-o", "plain.html"]);
    await open("plain.html");
    await shows(page.locator("h1"), /^0 coroutines in 1 unit, no findings/);
    const notices = {
      2: /no coroutines/,
      3: /no findings/,
      4: /no coroutines/,
      1: /no coroutines/,
    };
    for (const [key, notice] of Object.entries(notices)) {
      await page.keyboard.press(key);
      await shows(page.locator(".notice"), notice);
    }
  });
});
