import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { before } from "node:test";
import { inflateSync } from "node:zlib";
import { counts, lists, shows, suite } from "./harness.js";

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
    await shows(page.locator(".verdict"), /header, 4,096 B/);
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
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "demo.json"));
      return transfer;
    }, workspace.read("demo.json"));
    await page.locator(".picker").dispatchEvent("drop", { dataTransfer });
    await shows(page.locator("h1"), /^4 coroutines/);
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
    ]) {
      workspace.write("other.json", text);
      await page.getByLabel("Result to open").setInputFiles(workspace.path("other.json"));
      await shows(page.getByRole("alert"), cause);
    }
  });
});
