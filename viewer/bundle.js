// Builds the page as one file: node bundle.js OUTPUT
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const output = process.argv[2];
if (!output) {
  console.error("usage: node bundle.js OUTPUT");
  process.exit(2);
}

/** @type {(entry: string) => string} */
const bundle = (entry) =>
  buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: ["chrome110", "firefox115", "safari16.4"],
    legalComments: "none",
    write: false,
  }).outputFiles[0].text;

/** @type {(text: string) => string} */
const hash = (text) => `sha256-${createHash("sha256").update(text).digest("base64")}`;

// V8 then compiles the views as the page loads, and not during the first click on each.
const script = `//# allFunctionsCalledOnLoad\n${bundle("src/main.tsx")}`;
const style = bundle("src/styles/index.css");
/** @type {Record<string, string>} */
const parts = {
  script,
  style,
  scriptHash: hash(script),
  styleHash: hash(style),
  notices: readFileSync("NOTICES.md", "utf8"),
};
const page = readFileSync("src/page.html", "utf8");
writeFileSync(
  output,
  page.replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]),
);
