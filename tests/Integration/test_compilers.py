"""The build's compiler: its library, its language and its frames."""
import shutil

from project import BUG, HEAD, SCOPED, Project, holding
from workspace import CASES, CLANG

LIMIT = ("--max-frame-size", "1020")
RANGE_FOR = """#include <vector>
struct Box {
  std::vector<long> items;
  const std::vector<long> &all() const { return items; }
};
Box make();
Task sum() {
  for (long each : make().all()) { co_await Writable{}; use(&each); }
  co_return 0;
}
"""


class Dialects(Project):
    def test_a_compiler_that_is_not_run_still_gives_its_library(self):
        self.unit("#include <format>\nstatic_assert(_GLIBCXX_RELEASE == 14);\n" + BUG,
                  self.conda_tool("gcc14", "g++"))
        self.finds()

    def test_libcxx(self):
        self.unit("static_assert(_LIBCPP_VERSION);\n" + BUG, f"{CLANG} -stdlib=libc++")
        self.finds()

    def test_what_gcc_accepts_is_analysed(self):
        for flags, code in (
                ("", "char narrow(int n) { return char{n}; }"),
                ("-Wno-register", "int old() { register int n = 1; return n; }"),
                ("-fpermissive", "struct A { void A::f(); };\nint low(void *p) { return (int)p; }"),
                ("-fopenmp", "#include <omp.h>\nint threads = omp_get_max_threads();")):
            with self.subTest(code):
                self.unit(f"{code}\n{BUG}", f"g++ {flags}")
                self.call("g++", "-std=c++20", "-fsyntax-only", *flags.split(), "a.cpp")
                self.finds(*LIMIT)

    def test_the_default_standard_is_the_compilers(self):
        self.write("a.cpp", f"#ifdef __cpp_impl_coroutine\n{HEAD}{BUG}#endif\n")
        self.database("g++", flags="")
        self.tool("lint")
        self.database(self.conda_tool("gcc16", "g++"), flags="")
        self.finds()

    def keeps_the_range(self, compiler, flags):
        self.unit(RANGE_FOR, compiler, flags=flags)
        coroutine = next(each for each in self.audit()["coroutines"] if each["name"] == "sum")
        state = next(each for each in coroutine["states"] if each["kind"] == "await")
        return any(coroutine["variables"][each["variable"]]["type"] == "Box"
                   for each in state["live"])

    def test_the_temporaries_of_a_range_for(self):
        self.assertTrue(self.keeps_the_range(CLANG, "-std=c++23"))
        self.assertFalse(self.keeps_the_range("g++", "-std=c++23"))
        newer = self.conda_tool("gcc16", "g++")
        for flags, kept in (("-std=c++23", True), ("-std=c++23 -fno-range-for-ext-temps", False),
                            ("-std=c++20", False), ("-std=c++20 -frange-for-ext-temps", True)):
            self.assertEqual(self.keeps_the_range(newer, flags), kept, flags)

    def test_a_command_is_read_as_by_its_shell(self):
        flags = r"""-Dprofile_build '-DSEP='"'"'\n'"'" "-DTEXT=\"a b\"" -DSUM=1\ +\ 2"""
        self.unit("static_assert(profile_build && SEP == 10 && sizeof TEXT == 4 && SUM == 3);\n"
                  + BUG, f"g++ {flags}")
        self.call("sh", "-c", f"g++ -std=c++20 -fsyntax-only {flags} a.cpp")
        self.finds(*LIMIT)

    def test_configured_flags_are_cleaned_like_a_databases(self):
        self.unit(f"#if MODE == 2\n{BUG}#endif\n", "g++ -DMODE=1")
        self.write(".awaitlens.yaml", "extra-args: [-UMODE, -DMODE=2, -fplugin=./none.so, "
                   "-MD, -MF, written.d]\n")
        self.finds(*LIMIT)
        self.assertFalse((self.work / "written.d").exists())
        self.write(".awaitlens.yaml", "extra-args-before: [-UMODE, -DMODE=2]\n")
        self.tool("lint")


class SizesThatShip(Project):
    def spy(self, folder):
        """A g++ that leaves a mark."""
        program = folder / "g++"
        folder.mkdir(exist_ok=True)
        program.write_text(f'#!/bin/sh\ntouch {self.base}/ran\nexec {shutil.which("g++")} "$@"\n')
        program.chmod(0o755)
        return program

    def has_run(self):
        return (self.base / "ran").exists()

    def test_gates_judge_gccs_frames(self):
        self.unit(SCOPED.format(800), "g++")
        self.finds(*LIMIT, rule="frame-too-large")
        self.tool("lint", *LIMIT, "--builtin-clang")
        self.audit(name="old.json")
        self.unit(SCOPED.format(4000), "g++")
        self.audit(name="new.json")
        self.assertIn("grew by 3200 bytes",
                      self.tool("diff", "old.json", "new.json", "--fail-on-growth=64", status=1))

    def test_an_unknown_compiler_is_not_run_and_no_gate_passes(self):
        path = self.env["PATH"]
        inside, outside = self.spy(self.work / "bin"), self.spy(self.base / "bin")
        for compiler, entry in ((inside, "/"), (outside, "/"), ("g++", inside.parent),
                                ("g++", "../bin")):
            with self.subTest(compiler=compiler, entry=entry):
                self.env["PATH"] = f"{entry}:{path}"
                self.unit(SCOPED.format(800), compiler)
                self.tool("lint")
                self.assertIn("the sizes are the built-in Clang's", self.tool("audit"))
                self.audit()
                for gate in (["lint", *LIMIT], ["lint", "--from=audit.json", *LIMIT],
                             ["diff", "audit.json", "audit.json", "--fail-on-growth=0"]):
                    self.assertIn("--build-compiler", self.tool(*gate, status=2))
                    self.tool(*gate, "--builtin-clang")
                self.tool("lint", *LIMIT, "--write-baseline=known.json", status=2)
                self.assertFalse(self.has_run())

    def test_the_user_can_allow_it(self):
        program = self.spy(self.work / "bin")
        self.unit(SCOPED.format(800), program)
        for flag in ("--build-compiler", f"--gcc={program}"):
            self.finds(*LIMIT, flag, rule="frame-too-large")
        self.assertTrue(self.has_run())

    def test_no_wrapper_plugin_or_output_of_a_database_takes_effect(self):
        spy = self.spy(self.work / "bin")
        self.unit(SCOPED.format(800), f"g++ -B{spy.parent} -wrapper {spy} -fplugin=./none.so "
                  "-specs=none -save-temps -fdump-tree-all -MD -MF a.d -o a.o")
        before = set(self.work.iterdir())
        self.finds(*LIMIT, rule="frame-too-large")
        self.assertEqual(set(self.work.iterdir()), before)
        self.assertFalse(self.has_run())

    def test_gccs_runs_are_cached_until_what_it_read_changes(self):
        self.unit('#ifdef __clang__\n#define N 8\n#else\n#include "size.h"\n#endif\n'
                  f"Task kept() {holding('N')}", "g++")
        self.write("size.h", "#define N 8\n")
        self.assertIn("0 from the cache", self.tool("lint", "-v", *LIMIT))
        self.assertIn("1 from the cache", self.tool("lint", "-v", *LIMIT))
        self.write("size.h", "#define N 2000\n")
        self.finds(*LIMIT, rule="frame-too-large")

    def test_a_cross_build_has_its_own_compilers_frames(self):
        compiler = self.conda_tool("cross", "aarch64-conda-linux-gnu-g++")
        self.put_on_path(compiler.parent)
        # On x86-64 a mutex has 40 bytes.
        self.unit("#include <mutex>\nTask kept() { std::mutex m; use(&m); co_await Writable{}; "
                  "co_return 0; }\nstatic_assert(sizeof(std::mutex) == 48);", compiler.name)
        for flags in ([], ["--gcc"]):
            document = self.audit(*flags)
            tools = document["units"][0]["toolchain"]
            self.assertRegex(f"{tools['compiler']} {tools['target']}", r"^gcc 14\S+ aarch64")
            self.assertIn(48, [slot["size"] for slot in self.frame(document, "kept")["slots"]])

    def check_lambdas(self, compiler):
        self.unit(f"""struct Command {{ Command(Task (*)()); }};
            Command first(+[]() -> Task {holding(1000)}), second(+[]() -> Task {holding(2000)});
            #define TWO Command a(+[]() -> Task {holding(3000)}), b(+[]() -> Task {holding(4000)})
            TWO;
            template <int N> Task outer() {{
              return []() -> Task
                {holding('N')}
              ();
            }}
            Task (*starts[])() = {{outer<8000>, outer<9000>}};
            int main() {{
              auto generic = [](auto n) -> Task {holding('5000 + 1000 * sizeof n')};
              return run(generic('a')) + run(generic(short(1)));
            }}""", compiler)
        document = self.audit()
        found = []
        for each in document["coroutines"]:
            for buffer in (one for one in each["variables"] if one["name"] == "b"):
                found.append((each["frame"]["source"], buffer["size"],
                              each["frame"]["size"] // 1000 * 1000))
        sizes = (1000, 2000, 3000, 4000, 6000, 7000, 8000, 9000)
        self.assertEqual(sorted(found), [("gcc", size, size) for size in sizes])

    def test_lambdas_have_real_frames_under_gcc_12(self):
        self.check_lambdas("g++")

    def test_the_graph_names_gccs_allocations(self):
        self.unit(f"Task kept() {holding(100)}\nint main() {{ return run(kept()); }}", "g++")
        self.assertRegex(self.tool("graph"), r"(?s)in 1 allocation.*kept .* global operator new")

    def test_newer_gccs_frames_are_those_of_the_running_program(self):
        shutil.copy(CASES / "frames/addresses.cpp", self.work)
        for package in ("gcc14", "gcc16"):
            compiler = self.conda_tool(package, "g++")
            self.put_on_path(compiler.parent)
            self.check_lambdas(compiler)
            flags = f"-std=c++20 -O2 -I{CASES}"
            self.database(compiler, "addresses.cpp", flags=flags)
            self.call(compiler, *flags.split(), "addresses.cpp")
            self.check_addresses(self.audit())
