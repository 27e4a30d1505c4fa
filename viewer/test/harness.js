// Writes reports with the real program, and opens them in the Chromium and the Firefox on PATH.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, describe, it } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import axe from "axe-core";
import { buildSync } from "esbuild";
import { chromium, firefox } from "playwright-core";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
const program = process.env.AWAITLENS ?? join(repository, "build/bin/awaitlens");

const onPath = (...names) =>
  execFileSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")], { encoding: "utf8" }).trim();

/** The pages are files, so Firefox needs no network at all. */
const OFFLINE = {
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.prefetch-next": false,
  "browser.region.network.url": "",
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "toolkit.telemetry.enabled": false,
};

const LAUNCHERS = {
  chromium: () => chromium.launch({ executablePath: onPath("chromium") }),
  // This channel drives a stock Firefox, over WebDriver BiDi.
  firefox: () =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: onPath("firefox-esr", "firefox"),
      firefoxUserPrefs: OFFLINE,
    }),
};

/** BROWSERS=firefox runs the tests in one of them. */
const BROWSERS = process.env.BROWSERS?.split(",") ?? Object.keys(LAUNCHERS);

export const launch = (name = "chromium") => LAUNCHERS[name]();

/** Loads one of the viewer's modules that needs no page. */
export function importSource(name) {
  const entryPoints = [join(repository, "viewer/src", name)];
  const [{ text }] = buildSync({ entryPoints, bundle: true, format: "esm", write: false }).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(text)}`);
}

/** A scratch folder that starts with the examples and the test cases. */
export class Workspace {
  root = mkdtempSync(join(tmpdir(), "awaitlens-viewer-"));

  constructor() {
    for (const folder of ["examples", "viewer/test/cases"])
      cpSync(join(repository, folder), this.root, { recursive: true });
  }

  path = (name) => join(this.root, name);
  read = (name) => readFileSync(this.path(name), "utf8");
  url = (name, fragment = "") => pathToFileURL(this.path(name)) + fragment;
  remove = () => rmSync(this.root, { recursive: true });

  write(name, text) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), text);
  }

  run(args, status = 0) {
    const env = { ...process.env, XDG_CACHE_HOME: this.path(".cache") };
    const outcome = spawnSync(program, args, { cwd: this.root, env, encoding: "utf8" });
    assert.equal(outcome.status, status, outcome.error?.message ?? outcome.stderr);
    return outcome;
  }

  /** Writes NAME.json and NAME.html, and returns the result. */
  report(name, input) {
    this.run(["audit", "--format=json", "-o", `${name}.json`, ...input]);
    this.run(["report", "--from", `${name}.json`, "-o", `${name}.html`]);
    return JSON.parse(this.read(`${name}.json`));
  }
}

/** Any console error, dialog or request fails the test. */
async function inNewPage(browser, workspace, body) {
  const page = await browser.newPage({ viewport: { width: 1600, height: 1000 } });
  const faults = [];
  const opened = new Set();
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => opened.has(request.url()) || faults.push(`request for ${request.url()}`));
  const open = async (file, fragment) => {
    opened.add(workspace.url(file));
    await page.goto("about:blank");
    await page.goto(workspace.url(file, fragment));
  };
  try {
    await body(page, open);
  } finally {
    await page.close();
  }
  assert.deepEqual(faults, []);
}

/** Declares tests that share a workspace. Each runs in every browser, unless it names those that it can use. */
export function suite(title, declare) {
  describe(title, () => {
    const workspace = new Workspace();
    const browsers = {};
    after(async () => {
      for (const browser of Object.values(browsers)) await (await browser).close();
      workspace.remove();
    });
    const test = (name, body, only = BROWSERS) => {
      for (const kind of BROWSERS.filter((each) => only.includes(each)))
        it(`${name} (${kind})`, async () => inNewPage(await (browsers[kind] ??= launch(kind)), workspace, body));
    };
    declare(test, workspace);
  });
}

/** Playwright's own goBack waits for a load, which Firefox does not report for a change of the fragment. */
export const goBack = (page) =>
  page.evaluate(
    () =>
      new Promise((done) => {
        addEventListener("popstate", () => setTimeout(done), { once: true });
        history.back();
      }),
  );

/** Opens a place in the page that is already loaded. */
export const goTo = (page, fragment) => page.evaluate((hash) => void (location.hash = hash), fragment);

/** Reads until the value matches, since views load their data after they appear. */
export async function eventually(read, expected) {
  for (const deadline = Date.now() + 20_000; ; await setTimeout(25)) {
    try {
      const actual = await read();
      return expected instanceof RegExp ? assert.match(actual, expected) : assert.deepEqual(actual, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export const shows = (locator, pattern) =>
  eventually(async () => (await locator.allTextContents()).join("\n"), pattern);
export const lists = (locator, texts) => eventually(() => locator.allTextContents(), texts);
export const counts = (locator, count) => eventually(() => locator.count(), count);

/** Waits until the element's middle is in the window, and in the visible part of each scroller around it. */
export const isInSight = (locator) =>
  eventually(
    () =>
      locator.first().evaluate((element) => {
        const { left, top, width, height } = element.getBoundingClientRect();
        const [x, y] = [left + Math.min(width / 2, 20), top + height / 2];
        const around = (box) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
        const frames = [element.closest(".scroller"), element.closest("main")].filter(Boolean);
        return frames.every((frame) => around(frame.getBoundingClientRect()));
      }),
    true,
  );

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"], preload: false }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
}

/** A coroutine of a result, with the fragment that opens it. */
export function find(result, name) {
  const id = result.coroutines.findIndex(
    (coroutine) => (coroutine.label ?? coroutine.name) + (coroutine.instance ?? "") === name,
  );
  assert.notEqual(id, -1, `no coroutine is named ${name}`);
  return { ...result.coroutines[id], id, fragment: `#view=coroutine&id=${id}` };
}

export const numberIn = (text) => Number(text.replace(/\D/g, ""));
export const bytes = (count) => `${count.toLocaleString("en-US")} B`;

/** A coroutine with a variable and a suspension in each of many steps. */
export function manyAwaits(name, count, condition = "") {
  const steps = Array.from(
    { length: count },
    (_, step) => `  long v${step} = next();\n  ${condition}co_await Writable{};\n  sum += v${step};\n`,
  );
  return `#include "task.h"\nlong next();\nTask ${name}() {\n  long sum = 0;\n${steps.join("")}  co_return sum;\n}\n`;
}
