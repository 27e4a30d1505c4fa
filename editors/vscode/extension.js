// Runs `awaitlens lsp` for C++ files. The server draws everything.
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;
// Settings may change again while the server restarts.
let restarts = Promise.resolve();

async function stop() {
  const old = client;
  client = undefined;
  if (old?.isRunning()) await old.stop();
}

async function start() {
  if (!workspace.isTrusted) return;
  const settings = workspace.getConfiguration("awaitlens");
  client = new LanguageClient(
    "awaitlens",
    { command: settings.get("path"), args: ["lsp", ...settings.get("arguments")] },
    { documentSelector: [{ scheme: "file", language: "cpp" }] },
  );
  await client.start();
}

function restart() {
  // The client has already shown why it could not start or stop.
  const shown = () => {};
  restarts = restarts.then(stop).catch(shown).then(start).catch(shown);
  return restarts;
}

exports.activate = (context) => {
  context.subscriptions.push(
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("awaitlens") && restart()),
  );
  return restart();
};

exports.deactivate = () => restarts.then(stop);
