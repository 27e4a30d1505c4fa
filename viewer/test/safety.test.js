import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { before } from "node:test";
import { dirname, join } from "node:path";
import { inflateSync } from "node:zlib";
import { counts, goTo, lists, repository, shows, suite } from "./harness.js";

const FIRST_RELEASE = join(repository, "tests/cases/saved/0.1.0/result.json");
const HOSTILE = "</script><!--<script><img src=x onerror=alert(1)>@AWAITLENS_INDEX@{{script}}]]>";

/** A page's text, with its packed lines unpacked. */
const unpacked = (html) => html.replace(/(?<=^|>)eJ[\w+/]+=*$/gm, (line) => inflateSync(Buffer.from(line, "base64")));

suite("users' text and files", (test, workspace) => {
  before(() => {
    workspace.report("demo", ["uploader.cpp"]);
    workspace.run(["report", "--empty", "-o", "empty.html"]);
  });

  test("keeps hostile text as text in each view", async (page, open) => {
    const file = "<!--<script></script><img src=x onerror=alert(1)>.cpp";
    workspace.write(
      file,
      `// ${HOSTILE}\n${workspace.read("uploader.cpp").replaceAll(/"(Transfer|uploaded)[^"]*"/g, `"${HOSTILE}"`)}`,
    );
    workspace.write("broken.cpp", `#error ${HOSTILE}\n`);
    workspace.run(
      ["report", file, "broken.cpp", "--compare", "demo.json", "-o", "hostile.html", "--", "-std=c++20", "-I."],
      2,
    );
    await open("hostile.html");
    const places = { 1: ".failed pre", 2: ".code", 3: ".code", 4: ".choice", 5: ".change" };
    for (const [key, place] of Object.entries(places)) {
      await page.keyboard.press(key);
      await shows(page.locator(place), /<img src=x onerror=alert\(1\)>/);
      await counts(page.locator("img, #app script"), 0);
    }
    await open("hostile.html", `#view=coroutine&file=${encodeURIComponent(HOSTILE)}&line=1`);
    await lists(page.locator(".source .notice"), [`${HOSTILE} is not in this report.`]);
  });

  test("has a policy that allows no request and no other script", async (page, open) => {
    await open("demo.html");
    const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
    assert.match(policy, /^default-src 'none'; script-src 'sha256-[^']+'; style-src 'sha256-[^']+';/);
    assert.doesNotMatch(policy, /unsafe|http|\*/);
  });

  test("leaves out code and expressions under --no-source", async (page, open) => {
    workspace.write("broken.cpp", 'int x = undeclared("a secret");\n');
    const write = (...flags) => {
      workspace.run(["report", "uploader.cpp", "broken.cpp", ...flags, "-o", "private.html"], 2);
      return unpacked(workspace.read("private.html"));
    };
    const [full, bare] = [write(), write("--no-source")];
    for (const code of [
      "pretend socket",
      "Transfer-Encoding",
      "bytes in all",
      "notes.txt",
      "substr(0, 16)",
      "a secret",
    ]) {
      assert.ok(full.includes(code), code);
      assert.ok(!bare.includes(code), code);
    }
    await open("private.html", "#view=coroutine");
    await shows(page.locator(".source"), /written with --no-source/);
    await shows(page.locator(".verdict"), /dead but in scope: header.*header, 4,096 B/s);
    await shows(page.locator(".chain"), /Declared at line 18/);
    await counts(page.locator(".why a[href*='line=']"), 0);
  });

  test("keeps a frame-too-large finding readable under --no-source", async (page, open) => {
    workspace.run(["report", "uploader.cpp", "--max-frame-size=64", "--no-source", "-o", "large.html"]);
    await open("large.html", "#view=findings");
    await shows(
      page.locator(".choices .message"),
      /^the frame of 'upload' is \d+ bytes, over its limit of 64; largest: 'header' \(4096\), 'name' \(32\), 'body' \(32\)$/m,
    );
  });

  test("shows the same lines for a file with a BOM and CRLF, or in Latin-1", async (page, open) => {
    const text = `// caf\u00e9\n${workspace.read("uploader.cpp")}`;
    for (const saved of [`\ufeff${text.replaceAll("\n", "\r\n")}`, Buffer.from(text, "latin1")]) {
      workspace.write("saved.cpp", saved);
      workspace.run(["report", "saved.cpp", "-o", "saved.html"]);
      await open("saved.html", "#view=coroutine&state=1");
      await lists(page.locator(".line.chosen > code"), [text.split("\n").find((line) => line.includes("Transfer"))]);
    }
  });

  test("says when the source has changed or is gone", async (page, open) => {
    workspace.write("moving.cpp", workspace.read("uploader.cpp"));
    workspace.report("moving", ["moving.cpp"]);
    workspace.write(
      "moving.cpp",
      `\n\n${workspace.read("uploader.cpp")}`.replace("  }\n  co_return sent;", "\n  co_return sent;"),
    );
    workspace.run(["report", "--from", "moving.json", "-o", "moving.html"]);
    await open("moving.html", "#view=coroutine");
    await shows(page.locator(".source"), /may have changed/);
    rmSync(workspace.path("moving.cpp"));
    assert.match(
      workspace.run(["report", "--from", "moving.json", "-o", "moving.html"]).stderr,
      /cannot read moving\.cpp/,
    );
    await open("moving.html", "#view=coroutine");
    await shows(page.locator(".source"), /moving\.cpp could not be read/);
  });

  test("takes a result from the picker, with or without a BOM", async (page, open) => {
    for (const mark of ["", "\ufeff"]) {
      workspace.write("picked.json", mark + workspace.read("demo.json"));
      await open("empty.html", "#view=coroutine");
      await page.getByLabel("Result to open").setInputFiles(workspace.path("picked.json"));
      await shows(page.locator(".verdict"), /header, 4,096 B/);
    }
  });

  test("takes a result by drop", async (page, open) => {
    await open("empty.html");
    const drop = (text) =>
      page.evaluate((content) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([content], "result.json"));
        document.querySelector("main").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      }, text);
    await drop(workspace.read("demo.json"));
    await shows(page.locator("h1"), /^4 coroutines/);
    await drop(readFileSync(FIRST_RELEASE, "utf8"));
    await shows(page.locator("h1"), /^2 coroutines/);
  });

  test("opens a second file, and keeps the first if that fails", async (page, open) => {
    await open("empty.html", "#view=coroutine&id=3");
    await page.getByLabel("Result to open").setInputFiles(workspace.path("demo.json"));
    await counts(page.getByRole("button", { name: "Open a result" }), 1);
    await page.getByLabel("Result to open").setInputFiles(workspace.path("demo.html"));
    await shows(page.getByRole("alert"), /Cannot open demo.html/);
    await counts(page.locator(".coroutine"), 1);
    await page.getByLabel("Result to open").setInputFiles(FIRST_RELEASE);
    await shows(page.locator("h1"), /^2 coroutines/);
    await counts(page.getByRole("alert"), 0);
  });

  test("opens all of a result of the first release, and says what it lacks", async (page, open) => {
    const { coroutines, findings } = JSON.parse(readFileSync(FIRST_RELEASE, "utf8"));
    const [{ states, frame }] = coroutines;
    await open("empty.html");
    await page.getByLabel("Result to open").setInputFiles(FIRST_RELEASE);
    await shows(page.locator(".banner"), /earlier release.*awaitlens report --from adds the rest/);
    await lists(
      page.locator(".finding .message"),
      findings.map(({ message }) => message),
    );
    await shows(page.getByRole("option"), /^keep1 finding/);
    await goTo(page, "#view=coroutine&id=0&state=1");
    await counts(page.locator(".node[data-state]"), states.length);
    await counts(page.locator(".slot-row.starts"), frame.slots.length);
    await counts(page.locator(".why .held.live"), states[1].live.length);
    await counts(page.locator(".cell .mark, .verdict"), 0);
    await page.locator(".why").getByRole("link", { name: "buffer" }).click();
    await shows(page.locator(".reasons"), /state 1: needed later on line 11/);
    await goTo(page, "#view=findings&finding=1&step=3");
    await shows(page.locator(".source"), /States and frame of show/);
    await goTo(page, "#view=graph&id=0");
    await shows(page.locator(".node"), /keep2,032 B/);

    workspace.run(["report", "--from", FIRST_RELEASE, "--root", dirname(FIRST_RELEASE), "-o", "renewed.html"]);
    await open("renewed.html", "#view=coroutine&id=0");
    await shows(page.locator(".largest"), /buffer, 2,000 B/);
    await counts(page.locator(".banner"), 0);
  });

  test("draws a graph that has only the first release's keys", async (page, open) => {
    const { edges, entries } = JSON.parse(workspace.read("demo.json")).graph;
    const without = (keys) => (each) => Object.fromEntries(Object.entries(each).filter(([key]) => !keys.includes(key)));
    const graph = {
      edges: edges.map(without(["kind", "targets", "allocates_because"])),
      entries: entries.map(without(["elided", "chosen"])),
      cycles: [],
    };
    workspace.write("bare.json", JSON.stringify({ ...JSON.parse(workspace.read("demo.json")), graph }));
    await open("empty.html", "#view=graph");
    await page.getByLabel("Result to open").setInputFiles(workspace.path("bare.json"));
    await lists(page.locator(".chain code"), ["session", "upload", "send"]);
    await counts(page.locator(".node"), 4);
  });

  test("names the cause when a file is not one of ours", async (page, open) => {
    const edited = (edit) => {
      const result = JSON.parse(workspace.read("demo.json"));
      edit(result);
      return JSON.stringify(result);
    };
    await open("empty.html");
    for (const [text, cause] of [
      ["", /it is empty/],
      [workspace.read("demo.html"), /HTML or XML/],
      [workspace.read("demo.json").slice(0, 500), /not valid JSON/],
      ["[1, 2]", /no "schema_version"/],
      [edited((result) => (result.schema_version = 2)), /schema version 2/],
      [edited((result) => delete result.units), /units is missing/],
      [edited((result) => (result.coroutines[0].frame.size = "large")), /coroutines\.0\.frame\.size should be number/],
      [edited((result) => result.coroutines[0].states[0].dead.push(999)), /variable 999, which does not exist/],
      [edited((result) => (result.coroutines[0].states[0].holds[0].slot = 998)), /slot 998, which/],
      [edited((result) => (result.coroutines[0].states[0].holds[0].variable = 997)), /variable 997, which/],
      [edited((result) => (result.coroutines[0].frame.causes[0].shares[0].state = 996)), /state 996, which/],
      [edited((result) => (result.coroutines[0].frame.largest.slot = 995)), /slot 995, which/],
      [edited((result) => (result.findings[0].coroutine = 994)), /a finding refers to coroutine 994/],
      [edited((result) => (result.waste.by_source[0].coroutine = 993)), /the waste refers to coroutine 993/],
      [edited((result) => result.graph.entries[0].chosen.push(992)), /position 992, which/],
    ]) {
      workspace.write("other.json", text);
      await page.getByLabel("Result to open").setInputFiles(workspace.path("other.json"));
      await shows(page.getByRole("alert"), cause);
    }
  });
});
