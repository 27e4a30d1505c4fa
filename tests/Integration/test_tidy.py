"""The clang-tidy module, in the real clang-tidy."""
import json
import re
import shutil

from workspace import AWAITLENS, BUGGY, BUILD, CASES, CLANG, FIX, Workspace

MODULE = BUILD / "lib/awaitlens/awaitlens-tidy.so"
TIDY = ["clang-tidy-22", f"--load={MODULE}", "--quiet"]
RULE = "[awaitlens-dangling-argument"


def stories(output):
    """Each warning with its notes, without folders or source lines."""
    found = []
    for line in re.findall(r"^\S*?([^/\s]+:\d+:\d+: (?:warning|note): .*)$", output, re.M):
        if ": warning: " in line:
            found.append([])
        # clang-tidy draws a fix under its warning, in place of this note.
        if ": note: fix: " not in line:
            found[-1].append(line)
    return sorted(found)


class TidyModule(Workspace):
    def tidy(self, *options, checks="-*,awaitlens-*", status=0):
        return self.call(*TIDY, f"-checks={checks}", *options, "main.cpp", "--", "-std=c++20",
                         status=status)

    def test_findings_equal_lints_on_every_hazard(self):
        shutil.copytree(CASES, self.work, dirs_exist_ok=True)
        files = sorted(self.work.glob("hazards/*.cpp"))
        flags = ["--", "-std=c++20", f"-I{self.work}"]
        # One process, so that findings left over from the unit before would show.
        theirs = stories(self.call(*TIDY, "-checks=-*,awaitlens-*", "--header-filter=.*",
                                   *files, *flags))
        # One run for each, since lint would join the units into one program.
        ours = sorted(story for file in files for story in
                      stories(self.call(AWAITLENS, "lint", "--no-fixes", file, *flags,
                                        status=None)))
        self.assertEqual(theirs, ours)
        self.assertGreaterEqual(len(ours), sum(".bad." in file.name for file in files))

    def test_comments_silence_the_same_findings_as_in_lint(self):
        bug = "  Task pending = store(6 * 7);"
        forms = [("BUG // NOLINT", False), ("BUG // NOLINT(awaitlens-dangling-argument)", False),
                 ("BUG // NOLINT(misc-*, awaitlens-*)", False), ("BUG // NOLINT(misc-*)", True),
                 ("BUG // NOLINT()", True), ("// NOLINTNEXTLINE\nBUG", False),
                 ("// NOLINTNEXTLINE\n\nBUG", True), ("// NOLINTBEGIN\n// NOLINTEND\nBUG", True),
                 ("// NOLINTBEGIN(awaitlens-*)\nBUG\n// NOLINTEND(awaitlens-*)", False),
                 ("// NOLINTBEGIN(awaitlens-*)\n// NOLINTBEGIN(misc-*)\nBUG\n"
                  "// NOLINTEND(misc-*)\n// NOLINTEND(awaitlens-*)", False)]
        self.write_program(text=BUGGY + "".join(
            f"Task save{index}() {{\n{form.replace('BUG', bug)}\n"
            "  co_return co_await pending;\n}\n"
            for index, (form, _) in enumerate(forms)))
        theirs = stories(self.tidy())
        self.assertEqual(theirs, stories(self.call(AWAITLENS, "lint", "main.cpp", status=1)))
        self.assertEqual(len(theirs), 1 + sum(shown for _, shown in forms))

    def test_clang_tidys_configuration_decides(self):
        self.write_program()
        self.assertIn(RULE, self.tidy("--warnings-as-errors=awaitlens-*", status=1))
        self.assertNotIn(RULE, self.tidy(checks=f"-*,awaitlens-*,-{RULE[1:]}"))
        self.write(".clang-tidy", "Checks: '-*,awaitlens-*'\nWarningsAsErrors: '*'\n")
        self.assertIn(RULE, self.call(*TIDY, "main.cpp", "--", "-std=c++20", status=1))
        self.write_program(text=BUGGY.replace(*FIX))
        self.call(*TIDY, "main.cpp", "--", "-std=c++20")

    def test_self_borrows_are_reported_only_when_named(self):
        self.write_program(text='#include "task.h"\n'
                           "Task f() { long a = 1, *p = &a; co_await Writable{}; co_return *p; }")
        rule = "awaitlens-self-referential-frame"
        self.assertNotIn(rule, self.tidy())
        self.assertIn(rule, self.tidy(checks=f"-*,{rule}"))

    def test_models_come_from_awaitlens_yaml(self):
        self.write_program(text=BUGGY + "void launch(Task);\n"
                           "void begin() { long local = 1; launch(store(local)); }\n")
        self.assertEqual(len(stories(self.tidy())), 1)
        self.write(".awaitlens.yaml", "models: {functions: [{names: launch, detaches: 0}]}")
        self.assertEqual(len(stories(self.tidy())), 2)
        self.write(".awaitlens.yaml", "modles: {}")
        self.assertIn("did you mean 'models'", self.tidy(status=1))

    def test_a_unit_that_does_not_compile_fails_without_a_crash(self):
        self.write_program(text=BUGGY.replace("6 * 7", "missing"))
        self.assertIn("undeclared identifier", self.tidy(status=1))

    def test_runs_under_run_clang_tidy(self):
        self.write_program()
        self.write("compile_commands.json", json.dumps([{
            "directory": str(self.work), "file": "main.cpp",
            "command": f"{CLANG} -std=c++20 -c main.cpp"}]))
        self.assertIn(RULE, self.call("run-clang-tidy-22", "-p", ".", "-load", MODULE,
                                      "-checks=-*,awaitlens-*", "-warnings-as-errors=*", status=1))

    def test_runs_under_cmake(self):
        self.write_project()
        command = [*TIDY, "-checks=-*,awaitlens-*", "-warnings-as-errors=*"]
        self.call("cmake", "-GNinja", "-B", "build", f"-DCMAKE_CXX_CLANG_TIDY={';'.join(command)}")
        self.assertIn(RULE, self.call("cmake", "--build", "build", status=1))
