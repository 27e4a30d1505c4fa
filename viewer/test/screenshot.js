// Takes the README's picture: node screenshot.js OUTPUT
import { find, launch, Workspace } from "./harness.js";

const workspace = new Workspace();
const browser = await launch();
try {
  const { fragment } = find(workspace.report("demo", ["uploader.cpp"]), "upload");
  const page = await browser.newPage({ viewport: { width: 1600, height: 900 }, deviceScaleFactor: 1.5 });
  await page.goto(workspace.url("demo.html", fragment));
  await page.locator(".code .range .dead").first().waitFor();
  await page.screenshot({ path: process.argv[2] });
} finally {
  await browser.close();
  workspace.remove();
}
