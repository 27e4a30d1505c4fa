"""Frames from a Clang other than the built-in one."""
import re
import shutil

from project import HEAD, SCOPED, Project, holding
from workspace import CASES, CLANG

LIMIT = ("--max-frame-size", "1020")
# The standard library that every version can parse.
LIBRARY = "--sysroot=/ --gcc-toolchain=/usr"
ELISIONS = """
Task small() { co_return 1; }
[[gnu::noinline]] Task apart() { co_return 1; }
void keep(Task &);
void elided() { Task held = small(); }
void not_inlined() { Task held = apart(); }
void kept() { Task held = small(); keep(held); }
Task parent() { Task unused = small(); co_await Writable{}; co_return 0; }
"""
NESTED = """
struct Job {
  struct promise_type {
    Job get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> handle;
  ~Job() { handle.destroy(); }
};
void touch(void *) noexcept;
#define FENCE asm volatile("# %0 @x" ::"r"(0) : "memory")
inline void late() { FENCE; }
void first() { late(); FENCE; }
void second() { FENCE; }
Job inner() { char b[64]; touch(b); co_await std::suspend_always{}; touch(b); }
Job outer(int größe) {
  Job job = inner();
  job.handle.resume();
  co_await std::suspend_always{};
  job.handle.resume();
  touch(&größe);
}
"""


def layouts(document):
    return {each["symbol"]: (
        [(slot["offset"], slot["size"], slot["kind"], slot.get("callee"),
          sorted(each["variables"][index]["name"] for index in slot["occupants"]))
         for slot in each["frame"]["slots"]],
        [state["resume_indices"] for state in each["states"]],
        [call["elided"] for call in each["calls"]]) for each in document["coroutines"]}


class OtherClangs(Project):
    def clang(self, major):
        program = self.conda_tool(f"clang{major}", "clang++")
        self.put_on_path(program.parent)
        return program

    def fake(self, script):
        """Clang 22, with its output passed through a script."""
        program = self.write("fake", f'#!/bin/bash\n{CLANG} "$@" 2>&1 | {script} >&2\n')
        program.chmod(0o755)
        return f"--clang={program}"

    def check_running_program(self, major):
        compiler = self.clang(major)
        shutil.copy(CASES / "frames/addresses.cpp", self.work)
        for level in ("-O0", "-O2"):
            flags = f"-std=c++20 {level} {LIBRARY}"
            self.database(compiler, "addresses.cpp", flags=flags)
            document = self.audit()
            self.assertRegex(document["units"][0]["toolchain"]["compiler"], rf"^clang {major}\.")
            self.call(compiler, *flags.split(), "-c", "addresses.cpp")
            self.call(CLANG, "addresses.o")
            self.check_addresses(document)

    def test_the_oldest_gives_the_addresses_of_the_running_program(self):
        self.check_running_program(18)

    def test_the_newest_gives_the_addresses_of_the_running_program(self):
        self.check_running_program(23)

    def test_the_printed_frames_of_clang_22_are_the_built_in_ones(self):
        self.write("a.cpp", HEAD + ELISIONS + NESTED)
        shutil.copy(CASES / "frames/addresses.cpp", self.work)
        for level in ("-O0", "-O2"):
            self.database(CLANG, "a.cpp", "addresses.cpp", flags=f"-std=c++20 {level}")
            own = layouts(self.audit())
            self.assertEqual(layouts(self.audit(f"--clang={CLANG}")), own)
        self.assertIn("_Z5innerv", [slot[3] for slot in own["_Z5outeri"][0]])

    def test_elisions_are_the_compilers(self):
        for major in (18, 23):
            compiler = self.clang(major)
            flags = f"-std=c++20 -O2 {LIBRARY}"
            self.unit(ELISIONS + NESTED, compiler, flags=flags)
            remarks = self.call(compiler, *flags.split(), "-Rpass=coro-elide", "-c", "a.cpp")
            document = self.audit()
            calls = [(each["caller"], each["call"]) for each in document["launches"]]
            calls += [(each["name"], call) for each in document["coroutines"]
                      for call in each["calls"]]
            self.assertEqual({caller for caller, call in calls if call["elided"]},
                             set(re.findall(r"' elided in '_Z\d+([a-z_]+)[vi]'", remarks)))
            self.assertEqual(dict(calls)["not_inlined"]["allocates_because"], ["not_inlined"])
            self.assertTrue(dict(calls)["elided"]["elided"])

    def check_macro_arguments(self, *options):
        self.unit("""struct Big : Writable { char b[100]; ~Big(); };
            Big big();
            #define CHECK(x) do { x; } while (0)
            Task checked() {
              CHECK(
                co_await big());
              co_return 0;
            }""", flags=f"-std=c++20 -O2 {LIBRARY}")
        [owner] = [each for each in self.audit(*options)["coroutines"] if each["name"] == "checked"]
        waiting = owner["states"][1]
        self.assertEqual(waiting["resume_indices"], [1])
        self.assertIn(("used", 100), [(each["role"], each["bytes"]) for each in waiting["holds"]])

    def test_an_await_in_a_macros_argument_is_matched_by_the_built_in_clang(self):
        self.check_macro_arguments()

    def test_an_await_in_a_macros_argument_is_matched_by_each_version(self):
        for major in (18, 23):
            self.check_macro_arguments(f"--clang={self.clang(major)}")

    def test_runs_are_cached_until_what_it_read_changes(self):
        self.unit('#if __clang_major__ == 22\n#define N 8\n#else\n#include "size.h"\n#endif\n'
                  f"Task kept() {holding('N')}", self.clang(18), flags=f"-std=c++20 -O2 {LIBRARY}")
        self.write("size.h", "#define N 8\n")
        self.assertIn("0 from the cache", self.tool("lint", "-v", *LIMIT))
        self.assertIn("1 from the cache", self.tool("lint", "-v", *LIMIT))
        self.write("size.h", "#define N 2000\n")
        self.finds(*LIMIT, rule="frame-too-large")

    def test_shrink_measures_its_edits_with_that_compiler(self):
        self.unit("Task large() {\n  char b[2000];\n  use(b);\n  co_await Writable{};\n"
                  "  co_return 0;\n}\n", self.clang(23), flags=f"-std=c++20 -O2 {LIBRARY}")
        self.finds(*LIMIT, rule="frame-too-large")
        self.tool("shrink", "--format=diff", "-o", "edits.patch")
        self.call("git", "apply", "edits.patch")
        self.tool("lint", *LIMIT)

    def test_the_stack_is_that_compilers(self):
        compiler = self.clang(18)
        flags = f"-std=c++20 -O2 {LIBRARY}"
        self.unit(SCOPED.format(4000), compiler, flags=flags)
        self.call(compiler, *flags.split(), "-fstack-usage", "-c", "a.cpp")
        [scoped] = [each for each in self.audit("--stack")["coroutines"]
                    if each["name"] == "scoped"]
        self.assertIn(f"_Z6scopedv.resume\t{scoped['stack']['resume']}\t",
                      (self.work / "a.su").read_text())

    def test_one_that_may_not_be_run_passes_no_gate(self):
        self.unit(SCOPED.format(800), self.conda_tool("clang23", "clang++"),
                  flags=f"-std=c++20 -O2 {LIBRARY}")
        self.assertIn("--build-compiler", self.tool("lint", *LIMIT, status=2))
        self.assertIn("clang 23.", self.tool("audit", "--build-compiler"))

    def test_an_unknown_version_fails_the_frames_but_not_the_lint(self):
        self.unit(SCOPED.format(800))
        for major in (17, 24):
            option = self.fake(f"sed 's/clang version 22/clang version {major}/'")
            self.assertIn(f"is Clang {major}", self.tool("audit", option, status=2))
            self.tool("lint", option)

    def test_output_that_cannot_be_read_fails_the_unit(self):
        self.unit(f"Task kept() {holding(100)}")
        for script, cause in (("sed /remark/d", "no remark on"),
                              ("sed '/reload.addr. = /d'", "do not add up"),
                              ("sed 's/^define/defined/'", "was not printed")):
            self.assertIn(cause, self.tool("audit", "--no-cache", self.fake(script), status=2))

    def test_the_option_needs_a_clang(self):
        self.unit("")
        self.assertIn("does not answer as Clang", self.tool("audit", "--clang=g++", status=2))
        self.assertIn("cannot find", self.tool("audit", "--clang=./none", status=2))
        self.assertIn("only one", self.tool("audit", f"--clang={CLANG}", "--gcc", status=2))
