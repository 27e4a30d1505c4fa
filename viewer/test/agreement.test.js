// The JSON, the terminal and the page say the same of real code.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { basename, join } from "node:path";
import { before } from "node:test";
import {
  bytes,
  counts,
  eventually,
  find,
  goTo,
  isInSight,
  lists,
  numberIn,
  repository,
  shows,
  suite,
} from "./harness.js";

const BOOST = "/usr/share/doc/libboost1.81-doc/examples/libs";
const SOURCES = [
  join(BOOST, "asio/example/cpp20/coroutines/chat_server.cpp"),
  join(BOOST, "beast/example/http/server/awaitable/http_server_awaitable.cpp"),
  join(repository, "tests/cases/frames/bloat.cpp"),
];

/** The letters of `show`, and those of the page where they differ. */
const LETTERS = { used: "U", borrowed: "B", destructor: "D", embedded: "F", kept: "+", dead: "x" };
const ON_THE_PAGE = { P: "UB", x: "×" };

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const section = (text, title) => text.split("\n\n").find((each) => each.startsWith(title)) ?? "";

/** For each occupant of each slot, "offset: a letter for each state". Sorted, since their orders may differ. */
function marksInJson({ frame, states }) {
  const letterOf = ({ holds, live }, slot, variable) => {
    const held = holds.find((each) => each.slot === slot && each.variable === variable);
    const isBorrowed = live.some((each) => each.variable === variable && each.borrowed);
    return !held ? "." : held.role === "used" && isBorrowed ? "P" : LETTERS[held.role];
  };
  const rows = frame.slots.flatMap(({ offset, occupants }, slot) =>
    (occupants.length > 0 ? occupants : [undefined]).map(
      (variable) => `${offset}: ${states.map((state) => letterOf(state, slot, variable)).join(" ")}`,
    ),
  );
  return rows.sort();
}

function marksInShow(text, { states }) {
  const [, heading, ...lines] = section(text, "Slots against states").split("\n");
  const column = heading.indexOf("0");
  let offset;
  const rows = lines.filter((line) => /^ +(\d+ +\d+|or )/.test(line));
  const marks = rows.map((row) => {
    offset = /^ +(\d+)/.exec(row)?.[1] ?? offset;
    return `${offset}: ${states.map((_, state) => row[column + 2 * state].trim() || ".").join(" ")}`;
  });
  return marks.sort();
}

/** Runs in the page. */
function readPage() {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const texts = (selector, within) => all(selector, within).map((each) => each.textContent);
  let offset;
  const marks = all(".slot-row:not(.headings)").map((row) => {
    if (row.matches(".starts")) offset = texts(".offset", row)[0].replaceAll(",", "");
    return `${offset}: ${texts(".cell", row)
      .map((mark) => mark || ".")
      .join(" ")}`;
  });
  const hatched = (part) => (part.style.flexGrow * parseFloat(part.style.getPropertyValue("--waste"))) / 100;
  return {
    marks: marks.sort(),
    causes: texts(".waste-cause h3"),
    hatched: all(".strip > span").map((part) => Math.round(hatched(part))),
    live: all(".node[data-state]").map((node) => texts(".live .amount", node)),
  };
}

suite("the JSON, the terminal and the page", (test, workspace) => {
  let result;
  const shown = new Map();
  before(() => {
    for (const source of SOURCES) copyFileSync(source, workspace.path(basename(source)));
    result = workspace.report("real", [...SOURCES.map((source) => basename(source)), "uploader.cpp"]);
    workspace.run(["report", "--empty", "-o", "empty.html"]);
    for (const { name } of result.coroutines)
      shown.set(name, workspace.run(["show", "--from", "real.json", name]).stdout);
  });

  async function assertAgreement(page, coroutine) {
    const { name, frame, states, fragment } = coroutine;
    const text = shown.get(name);
    const causes = [...section(text, "Waste by cause").matchAll(/^ +(\d+) bytes? {2}(.+?): (.+)$/gm)];
    const marks = marksInJson(coroutine);
    assert.deepEqual(
      causes.map(([, size]) => Number(size)),
      frame.causes.map((cause) => cause.bytes),
      name,
    );
    assert.deepEqual(marksInShow(text, coroutine), marks, name);

    await goTo(page, `${fragment}&pane=waste`);
    await lists(page.locator("h1 code"), [name]);
    const read = async () => {
      const { live, ...rest } = await page.evaluate(readPage);
      return { ...rest, live: live.map((amounts) => sum(amounts.map(numberIn))) };
    };
    await eventually(read, {
      marks: marks.map((row) => row.replace(/[Px]/g, (letter) => ON_THE_PAGE[letter])).sort(),
      causes: causes.map(([, size, title]) => `${title} ${bytes(Number(size))}`),
      hatched: frame.slots.map(({ waste }) => waste),
      live: states.map((state) => (state.never_suspends ? 0 : state.live_bytes)),
    });
    assert.equal(sum(frame.slots.map(({ waste }) => waste)), frame.size - frame.floor, name);

    const verdict = (await page.locator(".verdict").allTextContents()).join("\n");
    for (const [, size, title, help] of causes.slice(0, 1))
      for (const words of [`Most waste: ${bytes(Number(size))}, ${title}`, help.replaceAll("`", "")])
        assert.ok(verdict.includes(words), `${words} in ${verdict}`);
    assert.match(text, new RegExp(`Largest .*, ${frame.largest.bytes} bytes?\n`));
    assert.match(verdict, new RegExp(`Largest part: .*, ${bytes(frame.largest.bytes)} \\(`));
  }

  test("agree on the causes, the bytes and the holdings of every frame", async (page, open) => {
    await page.setViewportSize({ width: 1600, height: 2000 });
    await open("real.html");
    assert.ok(result.coroutines.length > 20);
    for (const { name } of result.coroutines) await assertAgreement(page, find(result, name));
  });

  test("agree on the waste of the project, also in the empty viewer", async (page, open) => {
    const { stdout } = workspace.run(["audit", "--from", "real.json"]);
    const rowsUnder = (title) => [...section(stdout, title).matchAll(/^ +(\d+) +(\d+) {2}(.+?) {2,}(.+)$/gm)];
    const amount = (size, frames) => `${bytes(Number(size))}${frames} frame${frames === "1" ? "" : "s"}`;
    const [causes, sources] = [rowsUnder("Waste by cause"), rowsUnder("Most waste by type or callee")];
    assert.deepEqual(
      causes.map(([, size]) => Number(size)),
      result.waste.by_cause.map((cause) => cause.bytes),
    );
    assert.equal(sources.length, 5);

    await open("real.html");
    await shows(page.locator(".leader").nth(5), /^upload4,096 Bdead but in scope:header/);
    const leaders = await page.locator(".leader").allTextContents();
    await open("empty.html");
    await page.getByLabel("Result to open").setInputFiles(workspace.path("real.json"));
    await lists(page.locator(".leader"), leaders);
    for (const panel of [".by-cause", ".by-source"]) await page.locator(`${panel} button`).click();
    await lists(
      page.locator(".by-cause .total"),
      causes.map(([, size, frames, title, help]) => amount(size, frames) + title + help.replaceAll("`", "")),
    );
    for (const [at, [, size, frames, title, source]] of sources.entries()) {
      const row = await page.locator(".by-source .total").nth(at).textContent();
      assert.ok(row.startsWith(`${amount(size, frames)}${source}${title}: `), row);
    }
    await page.locator(".by-source .total").first().click();
    await shows(page.locator(".waste-cause").first(), /^dead but in scope.*header/);
  });

  test("show a variable that is used and borrowed as both, in every panel", async (page, open) => {
    const both = "used later and borrowed";
    await open("real.html", find(result, "chat_session::reader").fragment);
    await page.locator(".line .badge", { hasText: "1" }).click();
    await lists(page.locator(".node.chosen .held.used_borrowed title"), [`read_msg: ${both}`]);
    await lists(page.locator(".slot-row:has(.cell.chosen .used_borrowed) code"), ["read_msg"]);
    await lists(page.locator(".why .held:has(.used_borrowed) code"), ["read_msg"]);
    await lists(page.locator(`.line .variable[title="${both} in state 1"]`), new Array(4).fill("read_msg"));
    await page.locator(".line .variable", { hasText: "read_msg" }).first().click();
    await shows(page.locator(".chain"), /It is read at line 126.*It is borrowed by awaiter of state 1, since line 124/);
    await lists(page.locator(".range .used_borrowed"), ["UB"]);
  });

  test("mark a variable, and not a type of its name", async (page, open) => {
    const { fragment, variables } = find(result, "do_listen");
    await open("real.html", `${fragment}&variable=${variables.find(({ name }) => name === "endpoint").id}`);
    await counts(page.locator(".line", { hasText: "tcp::endpoint endpoint" }).locator(".variable"), 1);
  });

  test("have no link in Why that leads nowhere", async (page, open) => {
    const { fragment, variables } = find(result, "do_session");
    const inlined = variables.find(({ kind, location }) => kind === "inlined" && location.file.startsWith("/"));
    await open("real.html", `${fragment}&variable=${inlined.id}`);
    await shows(page.locator(".chain li").first(), /inlined callee at \w+\.hpp:\d+/);
    await counts(page.locator(".chain li").first().locator("a"), 0);

    const request = variables.find(({ name }) => name === "req");
    for (const choice of [`variable=${request.id}&state=1`, "state=2"]) {
      const start = `${fragment}&${choice}&tab=lowered`;
      await open("real.html", start);
      await counts(page.locator(".why h3"), 1);
      const origin = await page.locator(".why .scroller").textContent();
      const links = await page
        .locator(".why .scroller a")
        .evaluateAll((all) => all.map((a) => [a.hash, a.textContent]));
      assert.ok(links.length > 5);
      for (const [hash, text] of links) {
        await goTo(page, hash);
        const [, line] = /^line (\d+)$/.exec(text) ?? [];
        if (line) await isInSight(page.locator(`.code[data-marks] .line.chosen[data-line="${line}"]`));
        else await eventually(async () => (await page.locator(".why .scroller").textContent()) !== origin, true);
        await goTo(page, start);
        await lists(page.locator(".why .scroller"), [origin]);
      }
    }
  });
});
