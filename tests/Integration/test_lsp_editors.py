"""The set-ups of docs/editors.md."""
import json
import zipfile

from editor import PATIENCE, SAFE, Editing
from workspace import SOURCE, code_blocks

# Each step waits for what a user would see, and the script says what that was.
IN_NEOVIM = """
local seen = {}
local function await(what, look)
  assert(vim.wait(PATIENCE * 1000, function()
    seen[what] = look()
    return seen[what]
  end), "no " .. what)
end
local function first_diagnostic() return vim.diagnostic.get(0)[1] end

vim.cmd.edit("a.cpp")
await("lens", function() return vim.lsp.codelens.get({ bufnr = 0 })[1] end)
await("hint", function() return vim.lsp.inlay_hint.get({ bufnr = 0 })[1] end)
vim.cmd([[%s/long n/const long \\&n/ | %s/  Task later/\\/* \U0001F600 *\\/ Task later/]])
await("finding", first_diagnostic)
vim.api.nvim_win_set_cursor(0, { seen.finding.lnum + 1, seen.finding.col })
vim.lsp.buf.code_action({ apply = true, filter = function(each) return each.isPreferred end })
await("quiet", function() return not first_diagnostic() end)
seen.lines = vim.api.nvim_buf_get_lines(0, 0, -1, true)
vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
"""

# Plays VS Code and its language client, and prints the servers that were started.
IN_VS_CODE = """
const started = [], settings = { path: "/opt/awaitlens", arguments: ["--strict"] };
let grant;
const workspace = {
  isTrusted: false,
  getConfiguration: () => ({ get: (name) => settings[name] }),
  onDidGrantWorkspaceTrust: (listener) => (grant = listener),
  onDidChangeConfiguration() {},
};
class LanguageClient {
  constructor(name, server) { this.server = server; }
  start() { started.push([workspace.isTrusted, this.server.command, ...this.server.args]); }
}
const Module = require("module"), load = Module._load;
Module._load = (name, ...rest) =>
  name.startsWith("vscode") ? { workspace, LanguageClient } : load(name, ...rest);
require("./extension").activate({ subscriptions: [] })
  .then(() => (workspace.isTrusted = true) && grant())
  .then(() => console.log(JSON.stringify(started)));
"""


class Editors(Editing):
    def test_neovim_shows_a_finding_and_applies_its_fix(self):
        neovim = self.conda_tool("nvim", "nvim")
        self.env |= {f"XDG_{kind}_HOME": str(self.base / kind)
                     for kind in ("CONFIG", "DATA", "STATE")}
        [setup] = code_blocks("docs/editors.md", "lua")
        self.call(neovim, "--headless", "-n", "-u", self.write("init.lua", setup), "-l",
                  self.write("steps.lua", f"local PATIENCE = {PATIENCE}{IN_NEOVIM}"))
        seen = self.read_json("seen.json")
        self.assertRegex(seen["lens"]["lens"]["command"]["title"], r"^frame: \d+ bytes, waste")
        self.assertRegex(seen["hint"]["inlay_hint"]["label"], r"^keeps \d+ bytes")
        finding = seen["finding"]
        self.assertEqual(finding["code"], "dangling-argument")
        marked = seen["lines"][finding["lnum"]].encode()[finding["col"]:finding["end_col"]]
        self.assertEqual(marked, b"show")
        self.assertIn("show(const long n)", seen["lines"][1])
        self.assertEqual((self.work / "a.cpp").read_text(), SAFE)

    def test_the_vs_code_extension_packs_and_waits_for_trust(self):
        self.call(SOURCE / "editors/vscode/package", "awaitlens.vsix")
        with zipfile.ZipFile(self.work / "awaitlens.vsix") as package:
            package.extractall(self.work)
        manifest = self.read_json("extension/package.json")
        self.assertIs(manifest["capabilities"]["untrustedWorkspaces"]["supported"], False)
        self.assertIn(f"awaitlens {manifest['version']} ", self.call("awaitlens", "--version"))
        self.assertTrue(
            (self.work / "extension/node_modules/vscode-languageclient/node.js").exists())
        self.assertEqual(json.loads(self.call("node", self.write("play.js", IN_VS_CODE))),
                         [[True, "/opt/awaitlens", "lsp", "--strict"]])
