"""`awaitlens lsp`, driven over its standard streams."""
import os
import re
import select
import signal
from pathlib import Path

from editor import BUGGY, GO, PATIENCE, SAFE, SHOW, TASK, Editing, children, path_of, place, span
from workspace import AWAITLENS

DANGLING = "dangling-argument"
WASTEFUL = TASK + """void use(const void *);
Task keep(long count) {
  char early[400];
  use(early);
  char buffer[100];
  const char *view = buffer;
  use(view);
  co_await Writable{};
  use(view);
  co_return count;
}
"""


class Findings(Editing):
    def test_unsaved_text_gets_its_finding_with_the_story(self):
        self.start()
        self.open("a.cpp")
        self.shows("a.cpp")
        self.change("a.cpp", BUGGY)
        [found] = self.shows("a.cpp", DANGLING)
        self.assertEqual((self.work / "a.cpp").read_text(), SAFE)
        self.write("a.cpp", BUGGY)
        self.call(AWAITLENS, "lint", "--format=json", "-o", "lint.json", status=1)
        [expected] = self.read_json("lint.json")["findings"]
        self.assertEqual((found["message"], found["severity"], found["source"]),
                         (expected["message"], 2, "awaitlens"))
        self.assertEqual(
            [(each["message"], each["location"]["range"]["start"]["line"] + 1)
             for each in found["relatedInformation"][:-1]],
            [(each["message"], each["location"]["line"]) for each in expected["notes"]])
        self.notify("textDocument/didClose", textDocument={"uri": self.uri("a.cpp")})
        self.shows("a.cpp")

    def test_a_fix_and_a_nolint_each_take_the_finding_away(self):
        self.start()
        text = "// unsaved\n" + BUGGY
        self.open("a.cpp", text)
        [found] = self.shows("a.cpp", DANGLING)
        self.assertEqual(self.actions("a.cpp", span(text, "unsaved")), [])
        fix, silence = self.actions("a.cpp", found["range"])
        self.assertEqual((fix["diagnostics"], fix["isPreferred"]), ([found], True))
        self.apply(fix)
        self.assertIn("show(const long n)", self.texts["a.cpp"])
        self.shows("a.cpp")
        self.change("a.cpp", text)
        self.apply(silence)
        self.assertIn("42); // NOLINT(awaitlens-dangling-argument)\n", self.texts["a.cpp"])
        self.shows("a.cpp")
        self.change("a.cpp", text.replace("42);", "42); \\"))
        self.apply(self.actions("a.cpp", found["range"])[-1])
        self.assertIn("42); \\\n", self.texts["a.cpp"])
        self.shows("a.cpp")

    def test_positions_count_utf16_in_any_file_and_with_any_line_ends(self):
        header = TASK.strip() + "\n/* \U0001F600 */ inline " + SHOW
        (self.work / "é #1").mkdir()
        self.write("é #1/show.h", "\ufeff#pragma once\n" + header.replace("task.h", "../task.h"))
        self.write("b #é.cpp", "")
        self.database("b #é.cpp")
        text = ('#include "é #1/show.h"\n' + GO.replace("  Task l", "/* é\U0001F600€ */ Task l")
                ).replace("\n", "\r\n")
        self.start()
        self.open("b #é.cpp", text.replace("show(42)", "other"))
        self.change("b #é.cpp", "show(42)", span(self.texts["b #é.cpp"], "other"))
        [found] = self.shows("b #é.cpp", DANGLING)
        self.assertEqual(found["range"],
                         {"start": place(text, "show(42"), "end": place(text, "(42")})
        self.assertIn(
            {"line": 2, "character": place(header, "n; }")["character"]},
            [each["location"]["range"]["start"] for each in found["relatedInformation"]
             if path_of(each["location"]["uri"]) == self.work / "é #1/show.h"])

    def test_other_units_count_whether_saved_or_not(self):
        self.write("a.cpp", TASK + "Task show(const long &n);\n" + GO)
        self.write("b.cpp", TASK + SHOW)
        self.database("a.cpp", "b.cpp")
        self.start("--no-cache")
        self.open("a.cpp")
        [found] = self.shows("a.cpp", DANGLING)
        self.assertIn(self.uri("b.cpp"),
                      [each["location"]["uri"] for each in found["relatedInformation"]])
        # What was learnt of b.cpp is in the very first answer to an edit.
        self.heard.clear()
        self.change("a.cpp", self.texts["a.cpp"] + "\n")
        self.shows("a.cpp", DANGLING)
        self.assertEqual([len(each["params"]["diagnostics"]) for each in self.heard], [1])
        self.open("b.cpp", TASK + SHOW.replace("co_return n", "co_return 0"))
        self.shows("a.cpp")
        self.notify("textDocument/didClose", textDocument={"uri": self.uri("b.cpp")})
        self.shows("a.cpp", DANGLING)

    def test_an_unsaved_header_breaks_its_includer_and_gets_the_fix(self):
        self.write("show.h", TASK + "inline " + SHOW.replace("const long &", "long "))
        self.write("a.cpp", '#include "show.h"\n' + GO)
        self.start()
        self.open("a.cpp")
        self.open("show.h")
        self.shows("a.cpp")
        self.change("show.h", TASK + "\ninline " + SHOW)
        [found] = self.shows("a.cpp", DANGLING)
        self.apply(self.actions("a.cpp", found["range"])[0])
        self.assertIn("show(const long n)", self.texts["show.h"])
        self.shows("a.cpp")

    def test_a_header_is_analysed_in_its_includer_or_else_alone(self):
        self.write("part.h", "inline " + GO)
        self.write("a.cpp", TASK + SHOW + '#include "part.h"\n')
        self.write("alone.h", BUGGY)
        self.start()
        self.open("part.h")
        self.shows("part.h", DANGLING)
        self.assertNotIn("failed-unit", str(self.heard))
        self.open("alone.h")
        self.shows("alone.h", DANGLING)

    def test_new_files_and_files_without_a_database(self):
        self.start()
        self.open("never/saved.cpp", BUGGY.replace("task.h", "../task.h"))
        self.shows("never/saved.cpp", DANGLING)
        (self.work / "compile_commands.json").unlink()
        self.open("a.cpp", BUGGY)
        self.shows("a.cpp", DANGLING)

    def test_code_that_does_not_compile_says_so(self):
        self.start()
        text = BUGGY.replace("42", "unknown")
        self.open("a.cpp", text)
        [failure] = self.shows("a.cpp", "failed-unit")
        self.assertEqual(failure["range"], span(text, "unknown"))
        self.assertIn("undeclared identifier", failure["message"])
        self.assertEqual(self.about("a.cpp", "codeLens"), [])
        self.change("a.cpp", BUGGY)
        self.shows("a.cpp", DANGLING)

    def test_a_changed_database_configuration_or_header_is_noticed(self):
        self.write("option.h", "")
        self.write("a.cpp", f'#include "option.h"\n#ifdef BUG\n{BUGGY}#endif\n')
        self.start()
        self.open("a.cpp")
        self.shows("a.cpp")
        self.database("a.cpp", flags="-DBUG")
        self.shows("a.cpp", DANGLING)
        self.write(".awaitlens.yaml", "rulez: {}\n")
        self.assertIn("rulez", self.shows("a.cpp", "failed-unit")[0]["message"])
        self.write(".awaitlens.yaml", "max-frame-size: 16\n")
        self.shows("a.cpp", DANGLING, "frame-too-large", "frame-too-large")
        self.write("option.h", "#undef BUG\n")
        self.shows("a.cpp")
        self.write("compile_commands.json", "[{")
        self.assertIn("compile_commands.json", self.shows("a.cpp", "failed-unit")[0]["message"])


class Robustness(Editing):
    def block(self, name):
        """Opens a pipe once a worker does, which then waits for ever to read it."""
        self.pipe = os.open(self.work / name, os.O_WRONLY)
        self.addCleanup(os.close, self.pipe)

    def test_stale_work_is_cancelled(self):
        os.mkfifo(self.work / "endless.h")
        self.start()
        self.open("a.cpp", '#include "endless.h"\n')
        self.block("endless.h")
        document = {"uri": self.uri("a.cpp")}
        first, second = (self.ask("textDocument/codeLens", textDocument=document) for _ in "12")
        self.notify("$/cancelRequest", id=first)
        self.assertEqual(self.answer(first)["error"]["code"], -32800)
        self.change("a.cpp", BUGGY)
        self.assertEqual(self.answer(second)["error"]["code"], -32801)
        self.shows("a.cpp", DANGLING)
        # With no event named, this waits only for the loss of the pipe's reader.
        watch = select.poll()
        watch.register(self.pipe, 0)
        self.assertEqual(watch.poll(PATIENCE * 1000), [(self.pipe, select.POLLERR)])

    def test_a_crash_of_a_worker_or_of_its_job_is_survived(self):
        self.start()
        self.open("a.cpp")
        for depth in (1, 2):
            os.mkfifo(self.work / f"endless{depth}.h")
            self.change("a.cpp", f'#include "endless{depth}.h"\n')
            self.block(f"endless{depth}.h")
            victim = self.server.pid
            for _ in range(depth):
                victim = children(victim)[-1]
            os.kill(victim, signal.SIGKILL)
            self.assertIn("crashed with signal 9", self.shows("a.cpp", "failed-unit")[0]["message"])
        self.change("a.cpp", BUGGY)
        self.shows("a.cpp", DANGLING)

    def test_findings_do_not_wait_for_frames(self):
        os.mkfifo(self.work / "endless.h")
        self.database("a.cpp", compiler="g++")
        self.start("--max-frame-size=16")
        self.open("a.cpp", f'#ifndef __clang__\n#include "{self.work}/endless.h"\n#endif\n{BUGGY}')
        self.block("endless.h")
        self.shows("a.cpp", DANGLING)
        self.change("a.cpp", BUGGY)
        self.shows("a.cpp", DANGLING, "frame-too-large", "frame-too-large")
        self.change("a.cpp", f"#ifndef __clang__\n#error only for Clang\n#endif\n{BUGGY}")
        self.assertRegex(self.shows("a.cpp", DANGLING, "failed-unit")[1]["message"], "^no frames")

    def test_a_thousand_edits_leave_nothing_behind(self):
        def usage():
            status = Path(f"/proc/{self.server.pid}/status").read_text()
            return int(re.search(r"VmRSS:\s*(\d+)", status)[1])

        self.start()
        self.open("a.cpp")
        for edit in range(1, 1101):
            self.change("a.cpp", f"{BUGGY}// {edit} {'x' * 50_000}\n")
            if edit % 50 == 0:
                self.shows("a.cpp", DANGLING)
            if edit == 100:
                before = usage()
        # To keep each text would take 50,000 kB.
        self.assertLess(usage() - before, 10_000)
        self.assertLess(len(list((self.base / "cache").rglob("llvmcache-*"))), 2)

    def test_bad_messages_get_errors_and_the_life_cycle_holds(self):
        def error(method, **parameters):
            return self.answer(self.ask(method, **parameters))["error"]["code"]

        self.launch()
        self.assertEqual(error("shutdown"), -32002)
        self.request("initialize", capabilities={})
        for body, code in ((b"{", -32700), (b"[]", -32600)):
            self.heard.clear()
            self.send(body)
            self.assertEqual(self.answer(None)["error"]["code"], code)
        self.assertEqual(error("textDocument/rename"), -32601)
        document = {"uri": self.uri("a.cpp")}
        self.assertEqual(error("textDocument/codeLens", textDocument=document), -32602)
        self.notify("textDocument/didOpen", textDocument={"uri": "untitled:1"})
        self.open("a.cpp", BUGGY)
        self.assertEqual(error("textDocument/hover", textDocument=document, position=3), -32602)
        self.assertEqual(error("workspace/executeCommand", command="awaitlens.report"), -32602)
        self.shows("a.cpp", DANGLING)
        self.request("shutdown")
        self.assertEqual(error("textDocument/codeLens", textDocument=document), -32600)
        self.notify("exit")
        self.assertEqual(self.server.wait(), 0)
        self.assertEqual(self.call(AWAITLENS, "lsp", status=1), "")
        self.assertIn("takes no file", self.call(AWAITLENS, "lsp", "a.cpp", status=2))


class Frames(Editing):
    def measured(self, text):
        """What `audit` says of the one coroutine."""
        self.write("saved.cpp", text)
        self.call(AWAITLENS, "audit", "saved.cpp", "--format=json", "-o", "audit.json",
                  "--", "-std=c++20", "-O2")
        [coroutine] = self.read_json("audit.json")["coroutines"]
        return coroutine

    def hover(self, word):
        found = self.about("a.cpp", "hover", position=place(self.texts["a.cpp"], word))
        return found and found["contents"]["value"]

    def test_lens_hint_and_hovers_say_what_audit_does(self):
        coroutine = self.measured(WASTEFUL)
        frame = coroutine["frame"]
        self.start()
        self.open("a.cpp", WASTEFUL)
        [lens] = self.about("a.cpp", "codeLens")
        self.assertEqual(lens["range"], span(WASTEFUL, "keep"))
        self.assertEqual(lens["command"]["title"], f"frame: {frame['size']} bytes, "
                         f"waste: {frame['size'] - frame['floor']} bytes")
        [hint] = self.about("a.cpp", "inlayHint", range=span(WASTEFUL, "co_await"))
        self.assertEqual(hint["position"], span(WASTEFUL, "co_await")["end"])
        self.assertRegex(hint["label"], f"^keeps {coroutine['states'][1]['live_bytes']} bytes")
        self.assertEqual(self.about("a.cpp", "inlayHint", range=span(WASTEFUL, "void")), [])
        for row in (r"live +8 bytes +count +used at line 11", r"borrowed +100 bytes +buffer .*view",
                    r"dead +400 bytes +early"):
            self.assertRegex(self.hover("co_await"), row)
        for word in ("buffer[", "buffer;"):
            self.assertRegex(self.hover(word), r"(?s)buffer takes 100 bytes.*line 9: .*view")
        self.assertIsNone(self.hover("void"))

    def test_a_template_in_a_header_gets_its_includers_frame(self):
        self.write("part.h", TASK + "template <int N> Task wait() { co_await Writable{}; "
                   "co_return N; }\n")
        self.write("a.cpp", '#include "part.h"\nTask start() { return wait<3>(); }\n')
        self.start(workspace={"codeLens": {"refreshSupport": True}})
        self.open("part.h")
        while "never" in (title := self.about("part.h", "codeLens")[0]["command"]["title"]):
            self.wait(lambda: "workspace/codeLens/refresh" in str(self.heard))
            self.heard.clear()
        self.assertRegex(title, r"^frame: \d+ bytes.*, for <3>")

    def test_source_text_stays_text_in_markdown(self):
        self.start(textDocument={"hover": {"contentFormat": ["markdown"]}})
        self.open("a.cpp", TASK + 'Task say(const char *);\n'
                  'Task go() { co_return co_await say("```` [a](b) <i>"); }\n')
        self.about("a.cpp", "codeLens")
        self.assertRegex(self.hover("co_await"), r"(?s)\A`````text\n.*```` \[a]\(b\).*\n`````\Z")

    def test_the_lens_opens_the_report_of_the_unsaved_text(self):
        self.start(window={"showDocument": {"support": True}},
                   workspace={"codeLens": {"refreshSupport": True}})
        self.open("a.cpp", WASTEFUL + "// not saved\n")
        [lens] = self.about("a.cpp", "codeLens")
        page = self.request("workspace/executeCommand", **lens["command"])
        self.assertEqual([each["params"] for each in self.heard
                          if each.get("method") == "window/showDocument"],
                         [{"uri": page, "external": True}])
        self.assertTrue(page.endswith("#view=coroutine&id=0"))
        self.assertIn("// not saved", path_of(page).read_text())
        self.change("a.cpp", WASTEFUL)
        self.wait(lambda: "workspace/codeLens/refresh" in str(self.heard))
        self.server.stdin.close()
        self.server.wait()
        self.assertFalse(path_of(page).parent.exists())

    def test_a_shrinking_edit_saves_the_bytes_that_it_names(self):
        self.start()
        self.open("a.cpp", WASTEFUL)
        action = self.actions("a.cpp", span(WASTEFUL, "keep"), "refactor")[-1]
        self.apply(action)
        saved = (self.measured(WASTEFUL)["frame"]["size"]
                 - self.measured(self.texts["a.cpp"])["frame"]["size"])
        self.assertGreaterEqual(saved, 400)
        self.assertRegex(action["title"], f"^Save {saved} bytes: ")
