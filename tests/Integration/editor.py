"""An editor's side of the Language Server Protocol, and a small project to edit."""
import json
import queue
import re
import shutil
import subprocess
import threading
from pathlib import Path
from urllib.parse import unquote, urlparse

from workspace import AWAITLENS, CASES, CLANG, Workspace

# Only a test that has already failed waits this long.
PATIENCE = 300

SHOW = "Task show(const long &n) { co_await Writable{}; co_return n; }\n"
GO = "Task go() {\n  Task later = show(42);\n  co_return co_await later;\n}\n"
TASK = '#include "task.h"\n'
BUGGY = TASK + SHOW + GO
SAFE = BUGGY.replace("const long &", "long ")


def place(text, word):
    """Where the word first is, in UTF-16."""
    before = re.split("\r\n|\r|\n", text[:text.index(word)])
    return {"line": len(before) - 1, "character": len(before[-1].encode("utf-16-le")) // 2}


def span(text, word):
    start = place(text, word)
    return {"start": start, "end": start | {"character": start["character"] + len(word)}}


def edited(text, edits):
    def offset(position):
        lines = text.splitlines(keepends=True) + [""]
        start = lines[position["line"]].encode("utf-16-le")[:2 * position["character"]]
        return len("".join(lines[:position["line"]]) + start.decode("utf-16-le"))

    spans = [(offset(each["range"]["start"]), offset(each["range"]["end"]), each["newText"])
             for each in edits]
    for start, end, new in reversed(sorted(spans, key=lambda each: each[0])):
        text = text[:start] + new + text[end:]
    return text


def path_of(uri):
    return Path(unquote(urlparse(uri).path))


def children(process):
    return [int(each) for each in
            Path(f"/proc/{process}/task/{process}/children").read_text().split()]


class Editing(Workspace):
    def setUp(self):
        super().setUp()
        # A job that is killed cannot remove its temporary folder.
        self.env["TMPDIR"] = str(self.base)
        shutil.copy(CASES / "editor/task.h", self.work)
        self.write("a.cpp", SAFE)
        self.database("a.cpp")

    def database(self, *files, flags="", compiler=CLANG):
        self.write("new.json", json.dumps([
            {"directory": str(self.work), "file": file,
             "arguments": [compiler, "-std=c++20", "-O2", *flags.split(), "-c", file]}
            for file in files])).replace(self.work / "compile_commands.json")

    def launch(self, *options):
        self.server = subprocess.Popen([AWAITLENS, "lsp", *options], cwd=self.work, env=self.env,
                                       stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.inbox, self.heard = queue.Queue(), []
        self.texts, self.versions, self.published, self.asked = {}, {}, {}, 0
        listener = threading.Thread(target=self.listen)
        listener.start()
        for step in (self.server.stdout.close, listener.join, self.server.wait,
                     self.server.stdin.close):
            self.addCleanup(step)

    def start(self, *options, **capabilities):
        self.launch(*options)
        self.request("initialize", capabilities=capabilities)
        self.notify("initialized")

    def listen(self):
        while header := self.server.stdout.readline():
            self.server.stdout.readline()
            self.inbox.put(json.loads(self.server.stdout.read(int(header.split()[1]))))
        self.inbox.put(None)

    def send(self, body):
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def notify(self, method, extra={}, **parameters):
        self.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": parameters} | extra,
                             ensure_ascii=False).encode())

    def ask(self, method, **parameters):
        self.asked += 1
        self.notify(method, {"id": self.asked}, **parameters)
        return self.asked

    def wait(self, condition):
        while not (found := condition()):
            try:
                message = self.inbox.get(timeout=PATIENCE)
            except queue.Empty:
                message = None
            self.assertIsNotNone(message, f"the server is silent, after {self.heard[-5:]}")
            self.heard.append(message)
            if message.get("method") == "textDocument/publishDiagnostics":
                self.published[message["params"]["uri"]] = message["params"]
        return found

    def answer(self, number):
        return self.wait(lambda: [each for each in self.heard
                                  if each.get("id", -1) == number and "method" not in each])[-1]

    def request(self, method, **parameters):
        answer = self.answer(self.ask(method, **parameters))
        self.assertIn("result", answer)
        return answer["result"]

    def uri(self, name):
        return (self.work / name).as_uri()

    def about(self, name, method, **parameters):
        return self.request(f"textDocument/{method}", textDocument={"uri": self.uri(name)},
                            **parameters)

    def open(self, name, text=None):
        self.texts[name] = (self.work / name).read_text() if text is None else text
        self.versions[name] = 1
        self.notify("textDocument/didOpen", textDocument={
            "uri": self.uri(name), "languageId": "cpp", "version": 1, "text": self.texts[name]})

    def change(self, name, text, where=None):
        self.versions[name] += 1
        self.texts[name] = edited(self.texts[name], [{"range": where, "newText": text}]) \
            if where else text
        self.notify("textDocument/didChange",
                    textDocument={"uri": self.uri(name), "version": self.versions[name]},
                    contentChanges=[{"text": text} | ({"range": where} if where else {})])

    def shows(self, name, *codes):
        """Waits until the latest version has just these diagnostics, and gives them."""
        def latest():
            seen = self.published.get(self.uri(name), {})
            return (seen.get("version") == self.versions[name]
                    and tuple(each["code"] for each in seen["diagnostics"]) == codes and seen)

        return self.wait(latest)["diagnostics"]

    def actions(self, name, where, kind="quickfix"):
        return self.about(name, "codeAction", range=where,
                          context={"diagnostics": [], "only": [kind]})

    def apply(self, action):
        for uri, edits in action["edit"]["changes"].items():
            name = str(path_of(uri).relative_to(self.work))
            if name not in self.texts:
                self.open(name)
            self.change(name, edited(self.texts[name], edits))
