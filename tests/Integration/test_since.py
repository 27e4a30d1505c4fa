"""`lint --since` and `diff --since`, on real git histories."""
import json
import os
import shutil

from workspace import AWAITLENS, CLANG, SOURCE, Workspace

SHOW = """#pragma once
#include "task.h"
inline Task show({} n) {{ co_await Writable{{}}; co_return n; }}
"""
BY_VALUE, BY_REFERENCE = SHOW.format("long"), SHOW.format("const long &")
INCLUDE = '#include "show.h"\n'


def caller(name):
    return f"Task {name}() {{\n  Task later = show(42);\n  co_return co_await later;\n}}\n"


class History(Workspace):
    def setUp(self):
        super().setUp()
        shutil.copy(SOURCE / "tests/cases/editor/task.h", self.work)
        self.write(".gitignore", "compile_commands.json\n")
        self.write("show.h", BY_REFERENCE)
        self.write("a.cpp", INCLUDE + caller("old"))
        self.database("a.cpp")
        self.commit()

    def database(self, *files, flags="-I.", compiler=CLANG):
        self.write("compile_commands.json", json.dumps([
            {"directory": str(self.work), "file": file,
             "arguments": [compiler, "-std=c++20", "-O2", *flags.split(), "-c", file]}
            for file in files]))

    def git(self, *words, **options):
        return self.call("git", "-c", "user.name=test", "-c", "user.email=test@example.com",
                         "-c", "commit.gpgsign=false", *words, **options)

    def new(self, revision="HEAD", *options):
        """The file and the function of each new finding."""
        result = self.base / "result.json"
        self.said = self.call(AWAITLENS, "lint", "--since", revision, "--no-fixes", "-v",
                              "--format=json", "-o", result, *options, status=None)
        self.assertIn(self.status, (0, 1), self.said)
        self.findings = self.read_json(result)["findings"]
        self.assertEqual(self.status, int(bool(self.findings)), self.said)
        return [(each["location"]["file"], each["function"]) for each in self.findings]

    def assert_only_old(self, *arguments):
        self.assertEqual(self.new(*arguments), [])
        self.assertIn("; 1 not new", self.said)
        self.assertNotIn("warning", self.said)


class Since(History):
    def test_a_changed_header_breaks_a_caller_that_did_not_change(self):
        self.write("show.h", BY_VALUE)
        self.write("b.cpp", '#include "task.h"\nTask other() { co_return 1; }\n')
        self.database("a.cpp", "b.cpp")
        self.commit()
        self.write("show.h", BY_REFERENCE)
        self.commit()
        self.assertEqual(self.new("HEAD~", "--no-cache"), [("a.cpp", "old")])
        self.assertIn("analysed 1 unit as of HEAD~", self.said)
        self.assert_only_old("HEAD", "--no-cache")
        self.assertIn("analysed 0 units", self.said)
        # The cache keeps the old side too, apart from today's.
        for count in ("1 unit ", "0 units"):
            self.assertEqual(self.new("HEAD~"), [("a.cpp", "old")])
            self.assertIn(f"analysed {count}", self.said)

    def test_a_changed_system_header_counts_too(self):
        (self.work / "show.h").unlink()
        self.write("vendor/show.h", BY_VALUE)
        self.database("a.cpp", flags="-I. -isystem vendor")
        self.commit()
        self.write("vendor/show.h", BY_REFERENCE)
        self.assertEqual(self.new(), [("a.cpp", "old")])

    def test_a_changed_body_in_another_unit(self):
        body = INCLUDE + "Task show(const long &n) {{ co_await Writable{{}}; co_return {}; }}\n"
        self.write("show.h", '#include "task.h"\nTask show(const long &n);\n')
        self.write("b.cpp", body.format(0))
        self.database("a.cpp", "b.cpp")
        self.commit()
        self.write("b.cpp", body.format("n"))
        self.assertEqual(self.new(), [("a.cpp", "old")])

    def test_a_header_that_hides_another_comes_and_goes(self):
        (self.work / "show.h").unlink()
        self.write("second/show.h", BY_VALUE)
        self.database("a.cpp", flags="-I. -Ifirst -Isecond")
        self.commit()
        self.write("first/show.h", BY_REFERENCE)
        self.assertEqual(self.new(), [("a.cpp", "old")])
        self.write("first/show.h", BY_VALUE)
        self.write("second/show.h", BY_REFERENCE)
        self.commit()
        shutil.rmtree(self.work / "first")
        self.assertEqual(self.new(), [("a.cpp", "old")])
        self.assertNotIn("warning", self.said)

    def test_renamed_files_and_folders_keep_their_findings(self):
        (self.work / "src").mkdir()
        (self.work / "include").mkdir()
        self.git("mv", "a.cpp", "src/b c.cpp")
        self.git("mv", "show.h", "include")
        self.database("src/b c.cpp", flags="-I. -Iinclude")
        self.assert_only_old()
        self.write("src/b c.cpp", '#include "../task.h"\n' + INCLUDE + caller("old"))
        self.commit()
        self.git("mv", "src", "lib")
        self.git("mv", "include", "api")
        self.database("lib/b c.cpp", flags="-I. -Iapi")
        self.assert_only_old()

    def test_a_rename_that_git_was_not_told_of(self):
        (self.work / "a.cpp").unlink()
        self.write("b.cpp", INCLUDE + caller("old") + caller("fresh"))
        self.database("b.cpp")
        self.assertEqual(self.new(), [("b.cpp", "fresh")])

    def test_all_is_new_when_every_unit_is(self):
        self.write("b.cpp", INCLUDE + caller("old"))
        self.database("b.cpp")
        self.assertEqual(self.new(), [("b.cpp", "old")])

    def test_a_unity_build_may_gain_and_rename_sources(self):
        self.write("build/build.ninja", "")
        self.git("mv", "a.cpp", "b.cpp")
        self.write("c.cpp", INCLUDE + caller("fresh"))
        self.write("build/unity.cpp", '#include "../b.cpp"\n#include "../c.cpp"\n')
        self.database("build/unity.cpp")
        (self.work / "compile_commands.json").rename(self.work / "build/compile_commands.json")
        self.assertEqual(self.new(), [("c.cpp", "fresh")])
        self.assertNotIn("warning", self.said)

    def test_a_moved_function_is_old_and_a_copy_is_new(self):
        self.write("b.cpp", INCLUDE)
        self.database("a.cpp", "b.cpp")
        self.write("a.cpp", INCLUDE + "static " + caller("old"))
        self.commit()
        self.write("b.cpp", INCLUDE + "\n\nstatic " + caller("old"))
        self.assertEqual(self.new(), [("b.cpp", "old")])
        self.write("a.cpp", INCLUDE)
        self.assert_only_old()

    def test_of_two_alike_the_added_one_is_new_even_with_a_baseline(self):
        baseline = self.base / "baseline.json"
        self.call(AWAITLENS, "lint", "--write-baseline", baseline)
        self.write("a.cpp", INCLUDE + caller("old").replace(
            "{\n", "{\n  { Task first = show(42); co_await first; }\n"))
        self.assertEqual(self.new("HEAD", "--baseline", baseline), [("a.cpp", "old")])
        self.assertEqual(self.findings[0]["location"]["line"], 3)

    def test_a_removed_nolint_makes_its_finding_new(self):
        self.write("a.cpp", INCLUDE + caller("old").replace("42);", "42); // NOLINT"))
        self.commit()
        self.write("a.cpp", INCLUDE + caller("old"))
        self.assertEqual(self.new(), [("a.cpp", "old")])

    def test_a_merge_is_judged_against_either_parent(self):
        self.write("show.h", BY_VALUE)
        self.write("a.cpp", INCLUDE)
        start = self.commit()
        self.write("a.cpp", INCLUDE + caller("ours"))
        ours = self.commit()
        self.git("checkout", "-q", "-b", "theirs", start)
        self.write("show.h", BY_REFERENCE)
        self.commit()
        self.git("merge", "-q", "--no-edit", ours)
        for parent in ("HEAD^1", "HEAD^2"):
            self.assertEqual(self.new(parent), [("a.cpp", "ours")])
        self.assert_only_old("HEAD")

    def test_uncommitted_work_counts_and_is_left_alone(self):
        self.write("a.cpp", INCLUDE + caller("old") + caller("staged"))
        self.git("add", "a.cpp")
        self.write("a.cpp", INCLUDE + caller("old") + caller("staged") + caller("unstaged"))
        self.write("b.cpp", INCLUDE + caller("untracked"))
        self.database("a.cpp", "b.cpp")
        # `git diff` and `git status` would rewrite the index for this.
        os.utime(self.work / "task.h", (1, 1))

        def everything():
            return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes())
                    for path in self.work.rglob("*")}

        before = everything()
        self.assertEqual(self.new(),
                         [("a.cpp", "staged"), ("a.cpp", "unstaged"), ("b.cpp", "untracked")])
        self.assertEqual(everything(), before)
        self.assertIn("4 findings", self.call(AWAITLENS, "lint", "--no-fixes", status=1))

    def test_a_submodule_is_taken_back_too(self):
        self.write("library/show.h", BY_VALUE)
        for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "first"]):
            self.git(*words, cwd="library")
        (self.work / "show.h").unlink()
        self.database("a.cpp", flags="-I. -Ilibrary")
        self.commit()
        self.write("library/show.h", BY_REFERENCE)
        self.git("commit", "-qam", "second", cwd="library")
        self.assertEqual(self.new(), [("a.cpp", "old")])

    def test_code_that_does_not_compile_excuses_nothing(self):
        self.write("a.cpp", INCLUDE + caller("old") + "broken\n")
        self.commit()
        self.assertIn("a.cpp was not analysed",
                      self.call(AWAITLENS, "lint", "--since", "HEAD", status=2))
        self.write("a.cpp", INCLUDE + caller("old"))
        self.assertEqual(self.new(), [("a.cpp", "old")])
        self.assertIn("a.cpp was not analysed as of HEAD", self.said)

    def test_fix_mends_only_what_is_new(self):
        self.write("show.h", BY_REFERENCE + BY_REFERENCE.replace("show(", "tell("))
        self.commit()
        self.write("a.cpp", INCLUDE + caller("old") + caller("fresh").replace("show", "tell"))
        self.assertIn("1 fixed; 1 not new", self.call(AWAITLENS, "lint", "--since=HEAD", "--fix"))
        self.assertIn("1 finding ", self.call(AWAITLENS, "lint", "--no-fixes", status=1))

    def test_bad_revisions_and_options_are_named(self):
        def error(*words, cwd="."):
            return self.call(AWAITLENS, "lint", "--since", *words, status=2, cwd=cwd)

        for revision in ("nowhere", "--output=made", "-h1", "HEAD^{tree}", "^HEAD", "$(id)"):
            self.assertIn(f"'{revision}' names no commit", error(revision))
        self.assertFalse((self.work / "made").exists())
        for option in ("--from=x.json", "--shard=1/2", "--write-baseline=x.json"):
            self.assertIn("takes no " + option.split("=")[0], error("HEAD", option))
        self.write("a.cpp", INCLUDE)
        self.commit()
        self.git("clone", "-q", "--depth=1", self.work.as_uri(), self.base / "shallow")
        self.assertRegex(error("HEAD~", "a.cpp", cwd="../shallow"), "shallow clone.*--unshallow")
        shutil.rmtree(self.work / ".git")
        self.env["LC_ALL"] = "C"
        self.assertIn("not a git repository", error("HEAD"))


class DiffSince(History):
    def grow(self):
        text = (INCLUDE + caller("old") + "void use(void *);\n"
                "Task keep() { char b[100]; use(b); co_await Writable{}; use(b); co_return 0; }")
        self.write("a.cpp", text)
        self.commit()
        self.git("mv", "a.cpp", "b.cpp")
        self.write("b.cpp", text.replace("100", "900"))
        self.database("b.cpp")

    def test_growth_is_seen_through_a_rename(self):
        self.grow()
        for compiler in (CLANG, "g++"):
            self.database("b.cpp", compiler=compiler)
            self.call(AWAITLENS, "diff", "--since", "HEAD", "--fail-on-growth=64", "--format=json",
                      "-o", self.base / "diff.json", status=1)
            changes = self.read_json(self.base / "diff.json")
            self.assertEqual([(each["name"], each["new_size"] - each["old_size"])
                              for each in changes["frames"]], [("keep", 800)])
            self.assertEqual((changes["new_findings"], changes["warnings"]), ([], []))

    def test_a_frame_over_its_limit_is_new_only_if_it_grew(self):
        self.grow()
        self.assertEqual(self.new("HEAD", "--max-frame-size=100", "--checks=-*,frame-*"),
                         [("b.cpp", "keep")])
        self.commit()
        self.assert_only_old("HEAD", "--max-frame-size=100", "--checks=-*,frame-*")

    def test_input_options_need_a_revision(self):
        self.assertIn("takes no -p",
                      self.call(AWAITLENS, "diff", "a.json", "b.json", "-p", ".", status=2))
