// Times the viewer on 10,000 coroutines and on 200 awaits. docs/performance.md has the method and the figures.
// Exits with 1 if a median misses its aim.
import { statSync } from "node:fs";
import { cpus } from "node:os";
import { launch, manyAwaits, Workspace } from "./harness.js";

const COROUTINES = 10_000;
const ROUNDS = 11;
/** Milliseconds between one answer and the next input: a quick user. */
const PAUSE = 200;
const PEER = "peer: read and JSON.parse the result";

/** In milliseconds. */
const aimOf = (name) => ({ [PEER]: Infinity, "open the report": 2000 })[name] ?? 100;

/** Copies a real result, with its sources, under new names until it has enough coroutines. */
function multiply(workspace, seed) {
  const large = { ...seed, coroutines: [], findings: [], launches: [], graph: { edges: [], entries: [], cycles: [] } };
  const parts = JSON.stringify([seed.coroutines, seed.findings, seed.launches]);
  for (let copy = 0; large.coroutines.length < COROUTINES; copy++) {
    const renamed = parts
      .replace(/"(shapes|uploader)\.cpp"/g, `"part${copy}/$1.cpp"`)
      .replace(/"(_Z\w+)"/g, `"$1_${copy}"`);
    const [coroutines, findings, launches] = JSON.parse(renamed);
    const first = large.coroutines.length;
    const shift = (id) => (id === undefined ? id : id + first);
    large.coroutines.push(...coroutines.map((each) => ({ ...each, name: `part${copy}::${each.name}` })));
    large.findings.push(...findings.map((finding) => ({ ...finding, coroutine: shift(finding.coroutine) })));
    large.launches.push(...launches);
    large.graph.edges.push(
      ...seed.graph.edges.map((edge) => ({ ...edge, caller: shift(edge.caller), callee: shift(edge.callee) })),
    );
    large.graph.entries.push(...seed.graph.entries.map((entry) => ({ ...entry, chain: entry.chain.map(shift) })));
    large.graph.cycles.push(...seed.graph.cycles.map((cycle) => cycle.map(shift)));
    for (const file of ["shapes.cpp", "uploader.cpp"]) workspace.write(`part${copy}/${file}`, workspace.read(file));
  }
  return large;
}

/** Runs in the page: `painted(selector)` gives the time at which a frame that has the element was drawn. */
function instrument() {
  const frame = () => new Promise(requestAnimationFrame);
  window.painted = async (selector) => {
    do await frame();
    while (!document.querySelector(selector));
    await new Promise(setTimeout);
    return performance.now();
  };
  window.opened = window.painted(".cause code:not(:empty)");
  window.answer = (event, selector) =>
    new Promise((done) =>
      addEventListener(event, ({ timeStamp }) => window.painted(selector).then((end) => done(end - timeStamp)), {
        once: true,
        capture: true,
      }),
    );
}

const samples = new Map();
const record = (name, time) => samples.set(name, [...(samples.get(name) ?? []), time]);

async function time(page, name, event, selector, act) {
  await page.evaluate(([type, awaited]) => void (window.pending = window.answer(type, awaited)), [event, selector]);
  await page.waitForTimeout(PAUSE);
  await act();
  record(name, await page.evaluate(() => window.pending));
}
const timeKey = (page, name, key, selector) => time(page, name, "keydown", selector, () => page.keyboard.press(key));
const timeClick = (page, name, target, selector) => time(page, name, "click", selector, () => target.click());

async function measureLarge(page, url) {
  await page.goto(url);
  record("open the report", await page.evaluate(() => window.opened));
  await timeClick(page, "sort by name", page.getByRole("button", { name: "Name" }), ".name[aria-pressed=true]");
  await timeClick(page, "filter", page.getByLabel("self-referential"), "input:checked");
  await page.getByRole("searchbox").focus();
  for (const key of "part42") await timeKey(page, "type in the search", key, ".list-row");
  await timeKey(page, "open the first coroutine", "Enter", ".code .line");
  for (const key of "jknp") await timeKey(page, "choose a state or variable", key, ".coroutine .chosen");
  await timeKey(page, "open the findings", "3", ".steps");
  await timeKey(page, "open the await graph", "4", ".graph .node");
  // Nothing is prepared for a link, and each of these is in a block of its own.
  for (const id of [1001, 3002, 5003, 7004, 9005]) {
    await timeKey(page, "return to the overview", "1", ".list-row code");
    await time(page, "open a coroutine by a link", "popstate", ".code .line", () =>
      page.evaluate((fragment) => void (location.hash = fragment), `view=coroutine&id=${id}`),
    );
  }
}

async function measureLong(page, url, name) {
  await page.goto(url);
  await page.evaluate(() => window.opened);
  await page.locator(".list .scroller").focus();
  await timeKey(page, `open ${name}`, "Enter", ".code .line");
  for (const key of "jjnnjk") await timeKey(page, `choose among ${name}`, key, ".coroutine .chosen");
}

const workspace = new Workspace();
const browser = await launch();
try {
  const large = multiply(workspace, workspace.report("seed", ["shapes.cpp", "uploader.cpp"]));
  workspace.write("large.json", JSON.stringify(large));
  workspace.run(["report", "--from", "large.json", "-o", "large.html"]);
  workspace.write("straight.cpp", manyAwaits("straight", 200));
  workspace.write("optional.cpp", manyAwaits("optional", 200, "if (next()) "));
  for (const name of ["straight", "optional"]) workspace.report(name, [`${name}.cpp`]);

  const inNewPage = async (measure) => {
    const page = await browser.newPage({ viewport: { width: 1600, height: 1000 } });
    await page.addInitScript(instrument);
    await measure(page);
    await page.close();
  };
  for (let round = 0; round < ROUNDS; round++) {
    await inNewPage((page) => measureLarge(page, workspace.url("large.html")));
    await inNewPage((page) => measureLong(page, workspace.url("straight.html"), "200 awaits in a row"));
    await inNewPage((page) => measureLong(page, workspace.url("optional.html"), "200 optional awaits"));
  }
  // The peer: the least that a viewer which parsed the whole result at load would take.
  await inNewPage(async (page) => {
    await page.setContent("<input type=file>");
    await page.locator("input").setInputFiles(workspace.path("large.json"));
    for (let round = 0; round < ROUNDS; round++)
      record(
        PEER,
        await page.locator("input").evaluate(async (input) => {
          const start = performance.now();
          JSON.parse(await input.files[0].text());
          return performance.now() - start;
        }),
      );
  });

  const megabytes = (name) => `${(statSync(workspace.path(name)).size / 1e6).toFixed(1)} MB`;
  console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}`);
  console.log(
    `${large.coroutines.length} coroutines: ${megabytes("large.json")} of JSON, ${megabytes("large.html")} of HTML`,
  );
  const median = (times) => Math.round([...times].sort((a, b) => a - b)[times.length >> 1]);
  const rows = [...samples].map(([name, times]) => [
    name,
    {
      "median ms": median(times),
      "slowest ms": Math.round(Math.max(...times)),
      "aim ms": aimOf(name),
      "over the peer": Number((median(times) / median(samples.get(PEER))).toFixed(2)),
    },
  ]);
  console.table(Object.fromEntries(rows));
  if ([...samples].some(([name, times]) => median(times) > aimOf(name))) process.exitCode = 1;
} finally {
  await browser.close();
  workspace.remove();
}
