"""The compiler plugin, in the real compiler."""
import shutil
from pathlib import Path

from workspace import AWAITLENS, BUGGY, BUILD, CASES, CLANG, FIX, Workspace

PLUGIN = BUILD / "lib/awaitlens/awaitlens-plugin.so"
FLAGS = [f"-fplugin={PLUGIN}", f"-fpass-plugin={PLUGIN}"]
CHAT_SERVER = Path("/usr/share/doc/libboost1.81-doc/examples/libs/asio/example/cpp20/"
                   "coroutines/chat_server.cpp")
# The lambdas' symbols are numbered in the order in which code generation meets them.
LAMBDAS = """
long twice(long n) {
  auto unused = []() -> Task { co_return 0; };
  auto first = [](long a) -> Task { co_await Writable{}; co_return a; };
  auto second = [](long a, long b) -> Task { co_await Writable{}; co_return a * b; };
  return run(second(n, n + 1)) + run(first(n));
}
Task on_the_stack() {
  co_await Writable{};
  char digits[32];
  co_return std::sprintf(digits, "%p", digits);
}
"""


class CompilerPlugin(Workspace):
    def compile(self, *flags, file="main.cpp", status=0):
        return self.call(CLANG, "-std=c++20", "-c", file, "-o", "main.o", *flags, status=status)

    def written(self):
        return self.read_json("main.o.awaitlens.json")

    def check_code_and_frames(self, *flags, file="main.cpp"):
        self.compile(*flags, file=file)
        plain = (self.work / "main.o").read_bytes()
        self.compile(*flags, *FLAGS, file=file)
        self.assertTrue(plain == (self.work / "main.o").read_bytes(), "the object file differs")
        self.call(AWAITLENS, "merge", "main.o.awaitlens.json", "-o", "merged.json")
        self.call(AWAITLENS, "audit", "--format=json", "-o", "audit.json", file,
                  "--", "-std=c++20", *flags)
        merged, audit = self.read_json("merged.json"), self.read_json("audit.json")
        self.assertTrue(any(each["frame"]["source"] == "clang" for each in merged["coroutines"]))
        for key in ("coroutines", "graph", "findings"):
            self.assertEqual(merged[key], audit[key], key)

    def test_same_object_file_and_same_result_as_audit(self):
        self.write_program(text=BUGGY + LAMBDAS)
        for flags in (["-O0"], ["-O2"], ["-Os"], ["-O0", "-g"], ["-O2", "-g"],
                      ["-O1", "-fsanitize=address"]):
            with self.subTest(flags):
                self.check_code_and_frames(*flags)

    def test_the_same_for_every_cause_of_a_large_frame(self):
        shutil.copy(CASES / "frames/bloat.cpp", self.work)
        self.check_code_and_frames("-O2", f"-I{CASES}", file="bloat.cpp")

    def test_the_same_for_asio(self):
        shutil.copy(CHAT_SERVER, self.work)
        self.check_code_and_frames("-O2", file=CHAT_SERVER.name)

    def test_a_cmake_build_gives_a_report_and_findings_across_units(self):
        callee, _, caller = BUGGY.partition("Task save")
        self.write_project("add_subdirectory(lib)", "target_link_libraries(server store)",
                           text='#include "task.h"\nTask store(const long &);\nTask save' + caller)
        self.write("lib/store.cpp", callee.replace("task.h", "../task.h"))
        self.write("lib/CMakeLists.txt", "add_library(store store.cpp)")
        self.call("cmake", "-B", "../build", f"-DCMAKE_CXX_FLAGS={' '.join(FLAGS)}")
        self.call("cmake", "--build", "../build")
        self.call(AWAITLENS, "merge", "../build", "-o", "all.json")
        merged = self.read_json("all.json")
        self.assertEqual([each["file"] for each in merged["units"]], ["lib/store.cpp", "main.cpp"])
        self.assertEqual([each["rule"] for each in merged["findings"]], ["dangling-argument"])
        self.call(AWAITLENS, "report", "--from", "all.json", "-o", "report.html")
        self.assertIn("<html", (self.work / "report.html").read_text())

    def test_either_flag_is_enough(self):
        self.write_program()
        for flag in FLAGS:
            self.compile(flag)
            self.assertEqual(self.written()["coroutines"][0]["frame"]["source"], "clang")
            (self.work / "main.o.awaitlens.json").unlink()

    def test_thin_lto_gives_estimates_that_say_why(self):
        self.write_program()
        self.compile("-O2", "-flto=thin", *FLAGS)
        frame = self.written()["coroutines"][0]["frame"]
        self.assertEqual(frame["source"], "estimate")
        self.assertIn("link time", frame["estimate_reason"])
        self.call(AWAITLENS, "lint", "--from", ".", "--max-frame-size=4096", status=2)

    def test_full_lto_gives_the_compilers_sizes(self):
        self.write_program()
        remarks = self.compile("-O2", "-flto=full", "-Rpass=coro-split")
        self.compile("-O2", "-flto=full", *FLAGS)
        self.assertEqual(len(self.written()["coroutines"]), 2)
        for each in self.written()["coroutines"]:
            self.assertIn(f"'{each['symbol']}' (frame_size={each['frame']['size']},", remarks)

    def build_with_ccache(self, *files):
        for file in files:
            self.call("ccache", CLANG, "-std=c++20", "-c", file, *FLAGS)

    def test_merge_notices_a_stale_result_after_a_ccache_hit(self):
        for text in (BUGGY, BUGGY.replace(*FIX), BUGGY):
            self.write_program(text=text)
            self.build_with_ccache("main.cpp")
        self.assertRegex(self.call(AWAITLENS, "merge", ".", "-o", "all.json", status=2),
                         "main.cpp was not analysed: .* another version of main.cpp")
        self.env["CCACHE_RECACHE"] = "1"
        self.build_with_ccache("main.cpp")
        self.assertIn("dangling-argument", self.call(AWAITLENS, "lint", "--from", ".", status=1))

    def test_merge_notices_an_object_of_other_flags(self):
        self.write_program()
        self.compile(*FLAGS)
        self.compile("-O2")
        self.assertIn("another compilation", self.call(AWAITLENS, "merge", ".", status=2))

    def test_merge_notices_a_missing_result(self):
        self.write_program()
        self.write("other.cpp", "int other() { return 1; }")
        self.write("plain.c", "int plain(void) { return 1; }")
        self.call(CLANG, "-xc", "-c", "plain.c")
        for name in ("main", "other"):
            self.env["CCACHE_DIR"] += name
            self.build_with_ccache("main.cpp", "other.cpp")
            (self.work / f"{name}.o.awaitlens.json").unlink()
            self.build_with_ccache(f"{name}.cpp")
            output = self.call(AWAITLENS, "merge", ".", "-o", "all.json", status=2)
            self.assertIn(f"no result for ./{name}.o", output)
            self.assertNotIn("plain", output)

    def test_a_database_says_which_objects_have_results(self):
        self.write_project("add_library(apart main.cpp)",
                           f"target_compile_options(server PRIVATE {' '.join(FLAGS)})")
        self.call("cmake", "-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        self.call("cmake", "--build", "build")
        self.call(AWAITLENS, "merge", "build")
        next(self.work.rglob("*.awaitlens.json")).unlink()
        self.assertIn("error: main.cpp was not analysed",
                      self.call(AWAITLENS, "merge", "build", status=2))

    def test_merge_notices_a_deleted_source(self):
        self.write_program()
        self.compile(*FLAGS)
        (self.work / "main.cpp").unlink()
        self.assertIn("main.cpp was not analysed: the source is gone",
                      self.call(AWAITLENS, "merge", ".", status=2))

    def test_results_open_away_from_their_checkout(self):
        self.write_program("gone")
        self.call(CLANG, "-std=c++20", "-c", "main.cpp", *FLAGS, cwd="gone")
        shutil.copy(self.work / "gone/main.o.awaitlens.json", self.work)
        shutil.rmtree(self.work / "gone")
        self.assertIn("dangling-argument", self.call(AWAITLENS, "lint", "--from", ".", status=1))

    def test_findings_in_a_precompiled_header(self):
        self.write("lib.h", BUGGY.partition("int main")[0].replace("\nTask ", "\ninline Task "))
        self.write_project("target_precompile_headers(server PRIVATE lib.h)",
                           text="int main() { return run(save()); }")
        self.call("cmake", "-B", "build", f"-DCMAKE_CXX_FLAGS={' '.join(FLAGS)}")
        self.call("cmake", "--build", "build")
        self.assertIn("lib.h:10:", self.call(AWAITLENS, "lint", "--from", "build", status=1))

    def test_a_failed_compile_replaces_the_old_result(self):
        self.write_program()
        self.compile(*FLAGS)
        for mistake in ("int x = missing;", '#include "missing.h"'):
            self.write_program(text=BUGGY + mistake)
            self.compile(*FLAGS, status=1)
            self.assertEqual(self.written()["units"][0]["status"], "failed")

    def test_other_jobs_are_left_alone(self):
        self.write("a.c", "int f(void) { return 1; }")
        self.write("a.h", "int g();")
        self.write("a.cpp", "int g() { return 2; }")
        for job in (["-xc", "-c", "a.c"], ["-E", "a.cpp"], ["-fsyntax-only", "a.cpp"],
                    ["-xc++-header", "a.h"], ["-S", "a.cpp", "-o", "-"]):
            self.call(CLANG, *job, *FLAGS)
        self.assertEqual(list(self.work.glob("*.json")), [])
        self.compile("-std=c++17", *FLAGS, file="a.cpp")
        self.assertEqual(self.written()["coroutines"], [])

    def test_arguments(self):
        self.write_program()
        self.compile(*FLAGS, "-fplugin-arg-awaitlens-root=..")
        self.assertEqual(self.written()["units"][0]["file"], "work/main.cpp")
        self.assertIn("unknown argument 'rot=.'",
                      self.compile(*FLAGS, "-fplugin-arg-awaitlens-rot=.", status=1))
