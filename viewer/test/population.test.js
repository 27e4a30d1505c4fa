import assert from "node:assert/strict";
import { before } from "node:test";
import { bytes, lists, shows, suite } from "./harness.js";

suite("a snapshot's counts", (test, workspace) => {
  let [upload, counted, snapshot] = [];
  const report = (taken, status) => {
    workspace.write("snapshot.json", JSON.stringify(taken));
    const input = ["--from", "all.json", "--snapshot", "snapshot.json"];
    return workspace.run(["report", ...input, "--no-source", "-o", "counts.html"], status);
  };
  before(() => {
    upload = workspace.report("all", ["uploader.cpp"]).coroutines.find(({ name }) => name === "upload");
    const { name, symbol, location, frame, states } = upload;
    const totals = { count: 1200, bytes: 1200 * frame.size, waste: 1200 * (frame.size - frame.floor) };
    const waiting = [{ state: 1, location: states[1].location, count: 1199 }];
    counted = { name, symbol, location, frame_size: frame.size, ...totals, finished: 1, leaked: 7, states: waiting };
    const coroutines = [counted, { name: "other", count: 3 }];
    snapshot = { schema_version: 1, ...totals, count: 1203, coroutines, stacks: [] };
  });

  test("are in the overview and on the states", async (page, open) => {
    assert.match(
      report({ ...snapshot, coroutines: [{ ...counted, frame_size: 8 }] }, 2).stderr,
      /the snapshot does not match the analysis: 'upload'/,
    );
    report(snapshot);
    await open("counts.html");
    const panel = page.getByRole("region", { name: "In the snapshot" });
    await shows(
      panel,
      new RegExp(`1,203 frames, ${bytes(counted.bytes)} in all.*3 of the frames.*1,200 frames.*7 leaked`),
    );
    await panel.getByRole("link").click();
    await lists(page.locator('[data-state="1"] .count'), ["1,199 frames"]);
    await lists(page.locator(".node .count"), ["1,199 frames", "1 frame"]);
  });
});
