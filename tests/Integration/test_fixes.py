"""Fixes, --fail-on and inferred models, as a user runs them."""
import json
import os
import shutil

import yaml
from test_tidy import TIDY
from workspace import AWAITLENS, CASES, CLANG, Workspace

HEAD = '#include "mini_coro.h"\n#include <memory>\n'
BY_VALUE = HEAD + """Task<> show(const std::string &text) { co_await yield(); consume(text); }
int main() {
  spawn(show(make_text()));
  run_all();
}
"""
TEMPORARY = HEAD + """struct Shape { virtual int area() const { return consume(name); }
  std::string name = make_text(); };
Task<int> measure(const Shape &shape) { co_await yield(); co_return shape.area(); }
Task<int> total() {
  Task<int> pending = measure(Shape());
  co_return co_await pending;
}
int main() { sync_wait(total()); }
"""
CAPTURES = HEAD + """int sum;
void later(std::string text) {
  spawn([text, &to = sum](int extra) -> Task<> {
    co_await yield();
    to = consume(text) + extra;
  }(1));
}
int main() { later(make_text()); run_all(); }
"""
PIN = HEAD + """struct Pane : std::enable_shared_from_this<Pane> {
  std::string title = make_text();
  Detached refresh() {
    co_await yield();
    consume(title);
  }
  void changed() { refresh(); }
};
struct Window {
  std::vector<std::shared_ptr<Pane>> panes{std::make_shared<Pane>()};
  void close() { panes.clear(); }
};
void (Window::*on_escape)() = &Window::close;
int main() { Window window; window.panes[0]->changed(); (window.*on_escape)(); run_all(); }
"""


class Fixes(Workspace):
    def setUp(self):
        super().setUp()
        shutil.copy(CASES / "mini_coro.h", self.work)

    def lint(self, *options, status, files=("main.cpp",)):
        return self.call(AWAITLENS, "lint", *options, *files, "--", "-std=c++20", status=status)

    def runs_clean(self):
        self.call(CLANG, "-std=c++20", "-fsanitize=address", "-fuse-ld=lld", "main.cpp")
        self.call("env", "ASAN_OPTIONS=detect_leaks=0:symbolize=0", "./a.out", status=None)
        return self.status == 0

    def mends(self, text, expected):
        source = self.write("main.cpp", text)
        self.assertFalse(self.runs_clean())
        self.assertIn("0 findings in 1 unit; 1 fixed", self.lint("--fix", status=0))
        self.assertIn(expected, source.read_text())
        self.assertTrue(self.runs_clean())
        self.lint(status=0)

    def test_a_parameter_is_taken_by_value(self):
        self.mends(BY_VALUE, "show(const std::string text)")

    def test_a_temporary_gets_a_name(self):
        self.mends(TEMPORARY, "  auto kept = Shape();\n  Task<int> pending = measure(kept);")

    def test_captures_become_arguments(self):
        self.mends(CAPTURES, "[](int extra, const auto text, auto &to) -> Task<>")

    def test_this_is_pinned(self):
        self.mends(PIN, "    auto self = shared_from_this();\n    co_await yield();")

    def test_a_file_keeps_its_line_ends_and_its_encoding(self):
        source = self.work / "main.cpp"
        before = ("// caf\xe9\n" + TEMPORARY).replace("\n", "\r\n").encode("latin-1")
        source.write_bytes(before)
        self.lint("--fix", status=0)
        self.assertEqual(source.read_bytes(), before.replace(
            b"Task<int> pending = measure(Shape());",
            b"auto kept = Shape();\r\n  Task<int> pending = measure(kept);"))

    def test_every_format_shows_it(self):
        self.write("main.cpp", BY_VALUE)
        self.assertIn("main.cpp:3:31: note: fix: take 'text' by value", self.lint(status=1))
        self.lint("--format=json", "-o", "a.json", status=1)
        [edit] = self.read_json("a.json")["findings"][0]["fix"]["edits"]
        self.assertEqual((edit["begin"]["column"], edit["end"]["column"]), (31, 32))
        self.lint("--format=sarif", "-o", "a.sarif", status=1)
        [fix] = self.read_json("a.sarif")["runs"][0]["results"][0]["fixes"]
        self.assertEqual(fix["artifactChanges"][0]["replacements"][0]["deletedRegion"],
                         {"startLine": 3, "startColumn": 31, "endLine": 3, "endColumn": 32})
        self.assertNotIn("fix:", self.lint("--no-fixes", status=1))
        self.assertEqual((self.work / "main.cpp").read_text(), BY_VALUE)

    def test_clang_tidy_applies_it(self):
        source = self.write("main.cpp", CAPTURES)
        self.call(*TIDY, "-checks=-*,awaitlens-*", "--fix", "main.cpp", "--", "-std=c++20")
        self.assertIn("}(1, text, sum));", source.read_text())
        self.assertTrue(self.runs_clean())

    def write_units(self, other):
        self.write("show.h", '#include "mini_coro.h"\nTask<> show(const std::string &text);\n')
        self.write("show.cpp", '#include "show.h"\n' + BY_VALUE.splitlines()[2])
        self.write("main.cpp", '#include "show.h"\nvoid f() { spawn(show(make_text())); }\n')
        self.write("other.cpp", '#include "show.h"\n' + other)
        self.write("compile_commands.json", json.dumps([
            {"directory": str(self.work), "file": name, "arguments": [CLANG, "-std=c++20", name]}
            for name in ("main.cpp", "other.cpp", "show.cpp")]))

    def test_a_header_is_edited_with_its_definition(self):
        self.write_units("")
        self.assertNotIn("fix:", self.call(AWAITLENS, "lint", "main.cpp", "show.cpp", status=1))
        self.call(AWAITLENS, "lint", "--fix")
        for name in ("show.h", "show.cpp"):
            self.assertIn("(const std::string text)", (self.work / name).read_text())

    def test_none_is_offered_that_breaks_another_unit(self):
        self.write_units("Task<> (*table)(const std::string &) = show;\n")
        self.assertNotIn("fix:", self.call(AWAITLENS, "lint", "--fix", status=1))
        self.assertIn("&text", (self.work / "show.h").read_text())

    def test_a_read_only_file_is_left_alone(self):
        source = self.write("main.cpp", BY_VALUE)
        os.chmod(source, 0o444)
        self.assertIn("read-only", self.lint("--fix", status=2))
        self.assertEqual(source.read_text(), BY_VALUE)


class FailOn(Workspace):
    def test_a_milder_finding_is_shown_and_does_not_fail(self):
        self.write_program()
        lint = [AWAITLENS, "lint", "--no-fixes", "main.cpp"]
        self.assertIn("warning:", self.call(*lint, "--fail-on=error", status=0))
        self.call(*lint, "--fail-on=warning", status=1)
        self.assertIn("'fatal'", self.call(*lint, "--fail-on=fatal", status=2))
        self.write(".awaitlens.yaml", "fail-on: error\n")
        self.call(*lint, status=0)
        self.call(*lint, "--fail-on=note", status=1)
        self.write(".awaitlens.yaml", "fail-on: error\nrules: {dangling-argument: error}\n")
        self.call(*lint, status=1)


class InferredModels(Workspace):
    def test_what_is_printed_stands_in_for_the_bodies(self):
        shutil.copy(CASES / "mini_coro.h", self.work)
        self.write("pool.cpp", HEAD + """namespace pool {
void launch(Task<> task) { spawn(std::move(task)); }
void wait() { run_all(); }
}""")
        self.write("main.cpp", HEAD + """namespace pool { void launch(Task<>); void wait(); }
Task<> show(const std::string &text) { co_await yield(); consume(text); }
void safe() { std::string text; pool::launch(show(text)); pool::wait(); }
void buggy() { std::string text; pool::launch(show(text)); }
""")
        self.call(AWAITLENS, "lint", "main.cpp")
        self.call(AWAITLENS, "model", "pool::*", "pool.cpp", "-o", ".awaitlens.yaml")
        self.assertIn("main.cpp:6:", self.call(AWAITLENS, "lint", "main.cpp", status=1))
        self.call(AWAITLENS, "model", "Task", "pool.cpp", "-o", "task.yaml")
        self.assertEqual(yaml.safe_load((self.work / "task.yaml").read_text()),
                         {"models": {"types": [{"names": "Task", "is": ["lazy-task"]}]}})
        self.assertIn("matches 'none'", self.call(AWAITLENS, "model", "none", "pool.cpp", status=2))
