"""What `shrink --fix` must leave alone, and the edits for the waste of real code."""
import json
import os
import signal
import subprocess
import time

from workspace import AWAITLENS, CASES, CLANG, Workspace

FLAGS = ["-std=c++20", "-O2", "-DNDEBUG", f"-I{CASES}"]
PRELUDE = """#pragma once
#include <cassert>
#include <coroutine>
#include <cstdio>
struct Job {
  struct promise_type {
    Job get_return_object();
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  bool await_ready();
  void await_suspend(std::coroutine_handle<>);
  void await_resume();
};
struct Wait : std::suspend_always { long ticks = 0; };
Wait after(long ticks);
struct Big { char text[400]; unsigned low : 4; };
Big make(int);
inline const char *seen;
[[gnu::noinline]] inline void fill(char *text) { std::sprintf(text, "%d", 1); }
"""
DEAD = "{\n  char line[500];\n  fill(line);\n  co_await Wait{};\n}\n"

# Each has an edit that would save bytes, and change some build of the program.
TRAPS = {
    "bit-field": "Job f() {\n co_await after(make(1).low - 9);\n}",
    "named by a macro": "char line[4];\n#define ROOM sizeof line\n"
                        "Job f() {\n char line[500];\n fill(line);\n co_await Wait{};\n"
                        " after(ROOM);\n}",
    "named by an assert": "Job f() {\n char line[500];\n fill(line);\n co_await Wait{};\n"
                          " assert(line[0]);\n}",
    "pasted in an assert": "#define FIRST(x) assert(x##ne[0])\n"
                           "Job f() {\n char line[500];\n fill(line);\n co_await Wait{};\n"
                           " FIRST(li);\n}",
    "pasted for an assert": "#define PART(x) li##x\n"
                            "Job f() {\n char line[500];\n fill(line);\n co_await Wait{};\n"
                            " assert(PART(ne)[0]);\n}",
    "kept by an assert": "Job f() {\n char line[500];\n fill(line);\n assert(seen = line);\n"
                         " co_await Wait{};\n assert(*seen);\n}",
    "kept by a callee's assert":
        "inline void note(const char *text) { assert(seen = text); }\n"
        "Job f() {\n char line[500];\n fill(line);\n note(line);\n co_await Wait{};\n}",
    "kept by an inherited constructor":
        "struct A { A(const char *text) { seen = text; } };\nstruct B : A { using A::A; };\n"
        "Job f() {\n char line[500];\n fill(line);\n B{line};\n co_await Wait{};\n}",
    "kept while it is returned":
        "inline Big announce() { Big big{}; seen = big.text; return big; }\n"
        "Job f() {\n Big big = announce();\n fill(big.text);\n co_await Wait{};\n}",
    "printed address": "Job f(char *out) {\n char line[500];\n fill(line);\n"
                       ' std::sprintf(out, "%p", line);\n co_await Wait{};\n}',
    "a name that changes": "enum { First = 1 };\nJob f() {\n char line[500] = {First};\n"
                           " enum { First = 2 };\n co_await Wait{};\n std::puts(line);\n}",
    "too much for the stack": "Job f() {\n char line[100000];\n fill(line);\n co_await Wait{};\n}",
}


class Shrinking(Workspace):
    def source(self, text, name="a.cpp"):
        self.write("job.h", PRELUDE)
        return self.write(name, f'#include "job.h"\n{text}\n')

    def shrink(self, *arguments, status=0):
        return self.call(AWAITLENS, "shrink", *arguments, "--", *FLAGS, status=status)

    def frames(self, *arguments):
        self.shrink("--format=json", "-o", "plan.json", *arguments)
        return self.read_json("plan.json")["frames"]

    def database(self, **flags_by_unit):
        self.write("compile_commands.json", json.dumps([
            {"directory": str(self.work), "file": f"{unit}.cpp",
             "arguments": [CLANG, *FLAGS, *flags, "-c", f"{unit}.cpp"]}
            for unit, flags in flags_by_unit.items()]))

    def test_a_trap_is_not_fixed(self):
        for name, text in {**TRAPS, "none": "Job f() " + DEAD}.items():
            with self.subTest(name):
                before = self.source(text).read_text()
                self.shrink("--fix", "a.cpp")
                self.assertEqual((self.work / "a.cpp").read_text() == before, name != "none")

    def test_the_stack_bound_counts_all_that_moves(self):
        self.source("Job f() {\n" + "".join(
            f" char {name}[40000];\n fill({name});\n co_await Wait{{}};\n" for name in "ab") + "}")
        frame, = self.frames("a.cpp")
        self.assertEqual(frame["before"] - frame["after_safe"], 40000)
        self.assertLess(frame["after"], 64)

    def test_arguments_by_value_leave_together(self):
        self.source("void fail(Big);\nJob f(int step) {\n" + "".join(
            f" co_await Wait{{}};\n if (step == {step})\n  co_return fail(make({step}));\n"
            for step in range(3)) + "}")
        frame, = self.frames("a.cpp")
        self.assertGreater(frame["before"], 1200)
        self.assertLess(frame["after_safe"], 64)

    def test_a_rare_branch_gets_a_coroutine_to_review(self):
        self.source("Job f(bool rare) {\n if (rare) {\n  Big big = make(1);\n"
                    "  fill(big.text);\n  co_await Wait{};\n  fill(big.text);\n }\n}")
        frame, = self.frames("a.cpp")
        edit, = frame["edits"]
        self.assertEqual((edit["kind"], edit["safe"]), ("extract-coroutine", False))
        self.assertIn("allocates", edit["concerns"][0])
        self.assertLess(frame["after"], 64)

    def test_a_second_run_finds_nothing(self):
        self.source("void fail(Big);\nJob f(int step) {\n char line[500];\n fill(line);\n"
                    " fail(make(1));\n while (step--) {\n  co_await Wait{};\n  fail(make(2));\n"
                    "  char more[300];\n  fill(more);\n }\n}")
        self.shrink("--fix", "a.cpp")
        self.assertIn("noinline", (self.work / "a.cpp").read_text())
        self.assertEqual([edit for frame in self.frames("a.cpp") for edit in frame["edits"]], [])

    def test_a_limit_that_is_met_is_named(self):
        self.source("Job f() " + DEAD)
        self.write(".awaitlens.yaml", "max-frame-size: 100\n")
        self.assertIn("now within its limit of 100", self.shrink("a.cpp"))

    def test_a_header_is_edited_only_if_it_is_safe_in_every_unit(self):
        header = self.source("inline Job f() {\n char line[500];\n fill(line);\n"
                             " co_await Wait{};\n LATER;\n}", "f.h")
        before = header.read_text()
        for unit in "ab":
            self.write(f"{unit}.cpp", f'#include "f.h"\nJob {unit}() {{ return f(); }}\n')
        for later, is_safe in (("after(sizeof line)", False), ("after(2)", True)):
            self.database(a=["-DLATER=after(1)"], b=[f"-DLATER={later}"])
            self.call(AWAITLENS, "shrink", "--fix", "-p", ".")
            self.assertEqual(header.read_text() != before, is_safe, later)

    def test_a_header_gets_no_lambda_that_gcc_warns_of(self):
        for kind in ("", "static", "inline"):
            self.source("[[gnu::noinline]] inline long size(const Big &big) { return big.low; }\n"
                        f"{kind} Job f() {{\n for (;;)\n"
                        "  co_await after(size(Big{}));\n}", "f.h")
            before = (self.work / "f.h").read_text()
            self.write("a.cpp", '#include "f.h"\nJob a() { return f(); }\n')
            self.database(a=[])
            self.call(AWAITLENS, "shrink", "--fix", "-p", ".")
            self.call("g++", *FLAGS, "-Werror=subobject-linkage", "-fsyntax-only", "a.cpp")
            self.assertEqual((self.work / "f.h").read_text() != before, kind == "inline", kind)

    def test_a_file_with_another_name_is_refused(self):
        before = self.source("Job f() " + DEAD).read_text()
        os.link(self.work / "a.cpp", self.work / "twin.cpp")
        self.assertIn("hard links", self.shrink("--fix", "a.cpp", status=2))
        self.assertEqual((self.work / "a.cpp").read_text(), before)

    def test_extended_attributes_are_kept(self):
        file = self.source("Job f() " + DEAD)
        try:
            os.setxattr(file, "user.origin", b"kept")
        except OSError:
            self.skipTest("the file system has no extended attributes")
        self.assertIn("applied 1 safe edit", self.shrink("--fix", "a.cpp"))
        self.assertEqual(os.getxattr(file, "user.origin"), b"kept")

    def test_an_interrupt_prints_what_was_measured_and_edits_nothing(self):
        """The compiler stalls on the second unit, once that has an edit."""
        first = self.source("Job f() " + DEAD.replace("500", "900"))
        self.source("Job g() " + DEAD, "b.cpp")
        before = first.read_text()
        stalled = self.work / "stalled"
        compiler = self.write("bin/g++", f"""#!/bin/sh
for word; do
  for file in "$word" "${{word%/*}}"/*.cpp; do
    grep -qs noinline "$file" && grep -qs 'Job g' "$file" && touch {stalled} && sleep 600
  done
done
exec g++ "$@"
""")
        compiler.chmod(0o755)
        with subprocess.Popen(
                [AWAITLENS, "shrink", "--fix", "-j1", f"--gcc={compiler}", "a.cpp", "b.cpp"],
                cwd=self.work, env=self.env, text=True, start_new_session=True,
                stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as child:
            while not stalled.exists() and child.poll() is None:
                time.sleep(0.05)
            os.killpg(child.pid, signal.SIGINT)
            printed = child.communicate()[0]
        self.assertEqual(child.returncode, 2, printed)
        self.assertRegex(printed, r"f at a.cpp:2: \d+ -> \d+ bytes")
        self.assertEqual(first.read_text(), before)
