"""Ways in which a run could pass on code that has a bug or breaks a limit."""
import json
import shutil

from project import BUG, HEAD, Project, holding
from workspace import CASES, CLANG

LIMIT = ("--max-frame-size", "1020")
LARGE = "#include <filesystem>\n#include <iostream>\n#include <regex>\n"


class NoSilentPass(Project):
    def test_what_is_hidden_is_counted(self):
        self.write("lib/lib.h", f"inline {BUG}")
        self.unit("#include <lib.h>\n", f"{CLANG} -isystem lib")
        self.assertIn("1 coroutine and 1 finding hidden in system headers", self.tool("lint"))
        self.assertNotIn("hidden", self.finds("--system-headers"))
        self.database(f"{CLANG} -Ilib")
        output = self.tool("lint", "--header-filter=nothing")
        self.assertIn("1 coroutine and 1 finding hidden by --header-filter", output)
        self.assertIn("'nothing' matches none of the project's headers", output)
        self.assertNotIn("matches none", self.finds("--header-filter=lib"))
        self.assertIn("1 finding hidden by rules", self.tool("lint", "--checks=-dangling-*"))
        self.assertIn("1 coroutine hidden by --filter", self.tool("audit", "--filter=go"))
        self.write(".awaitlens.yaml", "exclude: lib")
        self.assertIn("1 finding hidden by the configuration", self.tool("lint"))

    def test_settings_that_match_nothing_are_named(self):
        self.unit(f"Task kept() {holding(100)}")
        self.write(".awaitlens.yaml", """
            exclude: [task.h, vendor]
            overrides: [{paths: tests, strict: true}]
            frame-limits: [{names: kept, max-frame-size: 999}, {names: kpet, max-frame-size: 9}]""")
        notes = [line for line in self.tool("lint").splitlines() if "matches no" in line]
        self.assertEqual([line.split("'")[1] for line in notes], ["kpet", "vendor", "tests"])

    def test_callees_in_large_units_without_coroutines(self):
        self.write("a.cpp", HEAD + "const long &pick(const long &);\n"
                   "Task make() { long n = 1; return show(pick(n)); }")
        self.write("b.cpp", LARGE + "const long &same(const long &);\n"
                   "const long &pick(const long &n) { return same(n); }")
        self.write("c.cpp", LARGE + "const long &same(const long &n) { return n; }")
        self.write("d.cpp", LARGE + "int unrelated() { return 1; }")
        self.database(CLANG, "a.cpp", "b.cpp", "c.cpp", "d.cpp")
        self.finds()
        self.assertIn("4 from the cache", self.finds("-v"))
        whole = self.audit()
        self.assertEqual([bool(each["notes"]) for each in whole["units"]], [False] * 3 + [True])
        for index in "12":
            self.audit(f"--shard={index}/2", name=f"{index}.json")
        self.tool("merge", "1.json", "2.json", "-o", "all.json")
        self.assertEqual(self.read_json("all.json"), whole)

    def test_lambdas_in_types_and_default_arguments(self):
        lambda_ = f"[]() -> Task {holding(5000)}"
        for code in (f"using Handler = decltype({lambda_}); Task f() {{ return Handler{{}}(); }}",
                     f"Task f(Task (*start)() = {lambda_}); Task g() {{ return f(); }}",
                     f"template <auto F = {lambda_}> Task f() {{ return F(); }} auto *g = f<>;",
                     f"struct S {{ Task (*start)() = {lambda_}; }} s;"):
            with self.subTest(code):
                self.unit(code)
                self.finds(*LIMIT, rule="frame-too-large")

    def test_a_baseline_excuses_a_frame_up_to_its_size(self):
        self.unit(f"Task kept() {holding(2000)}")
        self.tool("lint", *LIMIT, "--write-baseline=known.json")
        for size, status in ((2000, 0), (1500, 0), (2100, 1)):
            self.unit(f"Task kept() {holding(size)}")
            self.tool("lint", *LIMIT, "--baseline=known.json", status=status)

    def test_a_baseline_excuses_one_overload(self):
        self.unit(BUG.replace("go()", "go(int)"))
        self.tool("lint", "--write-baseline=known.json")
        self.unit("\n" + BUG.replace("go()", "go(int renamed)"))
        self.tool("lint", "--baseline=known.json")
        self.unit("Task go(int) { co_return 0; }\n" + BUG.replace("go()", "go(char)"))
        self.finds("--baseline=known.json")

    def test_growth_of_a_smaller_variant(self):
        self.write("lib.h", f"{HEAD}inline Task held() {holding('N')}")
        self.database(CLANG, "a.cpp", "b.cpp")
        for size in (100, 4000):
            for name, own in (("a", 5000), ("b", size)):
                self.write(f"{name}.cpp",
                           f'#define N {own}\n#include "lib.h"\nauto *{name} = held;')
            self.audit(name=f"{size}.json")
        self.assertIn("b.cpp",
                      self.tool("diff", "100.json", "4000.json", "--fail-on-growth=64", status=1))

    def test_a_configured_limit_needs_frames(self):
        self.unit(f"Task kept() {holding(2000)}")
        self.tool("lint", "--format=json", "-o", "saved.json")
        self.write(".awaitlens.yaml", "max-frame-size: 100")
        self.assertIn("this result has none", self.tool("lint", "--from=saved.json", status=2))
        self.tool("lint", "--from=saved.json", "--checks=-frame-too-large")

    def test_a_limit_beside_a_header(self):
        self.write("lib/lib.h", f"inline Task kept() {holding(2000)}")
        self.write("lib/.awaitlens.yaml", "max-frame-size: 1020")
        self.unit('#include "lib/lib.h"\nauto *start = kept;')
        self.finds(rule="frame-too-large")

    def test_a_configuration_as_users_save_it(self):
        self.unit(f"Task kept() {holding(2000)}")
        file = self.work / ".awaitlens.yml"
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            file.write_text("max-frame-size: 1020\r\n", encoding=encoding)
            self.finds(rule="frame-too-large")
        file.write_text("max-frame-size: 1020\n", encoding="utf-16-le")
        self.assertIn("UTF-16", self.tool("lint", status=2))
        self.write(".awaitlens.yaml", "")
        self.assertIn("keep one", self.tool("lint", status=2))

    def test_nolint_on_a_macros_definition(self):
        code = "#define START Task later = show(42) {}\n#define OUTER START {}\n" \
               "Task go() {{ OUTER; co_return co_await later; }}"
        for comments, status in ((("", ""), 1), (("// NOLINT", ""), 0), (("", "// NOLINT"), 0),
                                 (("// NOLINT(other)", ""), 1)):
            self.unit(code.format(*comments))
            self.tool("lint", status=status)

    def test_a_unit_that_reads_the_clock_is_not_cached(self):
        for text, hits in (('"12:00"', 1), ("__TIME__", 0), ("__DATE__", 0), ("__TIMESTAMP__", 0)):
            self.unit(f"const char *built = {text};")
            self.tool("lint")
            self.assertIn(f"{hits} from the cache", self.tool("lint", "-v"))


class Shards(Project):
    def setUp(self):
        super().setUp()
        self.write("lib.h", HEAD)
        for name in ("a.cpp", "b.cpp"):
            self.write(name, '#include "lib.h"\n')
        self.database(CLANG, "a.cpp", "b.cpp")
        self.audit("--shard=1/2", name="1.json")

    def refused(self, edit=lambda shard: None):
        shard = self.audit("--shard=2/2", name="2.json")
        edit(shard)
        self.write("2.json", json.dumps(shard))
        return self.tool("merge", "1.json", "2.json", status=2)

    def test_of_different_headers(self):
        self.write("lib.h", HEAD + "int more();")
        self.assertIn("different versions of lib.h", self.refused())

    def test_of_different_sources(self):
        self.write("a.cpp", HEAD + BUG)
        self.assertIn("their sources, flags or options differ", self.refused())

    def test_of_different_releases(self):
        self.assertIn("made by awaitlens 9.0.0",
                      self.refused(lambda shard: shard["provenance"].update(release="9.0.0")))

    def test_without_facts(self):
        self.assertIn("no `facts` for b.cpp",
                      self.refused(lambda shard: shard["units"][0].pop("facts")))

    def test_one_is_no_whole_result(self):
        self.audit()
        for command in (["diff", "1.json", "audit.json"], ["diff", "audit.json", "1.json"],
                        ["report", "--compare=1.json", "-o", "page.html"]):
            self.assertIn("only shard 1/2", self.tool(*command, status=2))


class FirstRelease(Project):
    """What release 0.1.0 wrote for the sources beside it."""

    INPUT = ("--root=.", "defines.cpp", "uses.cpp", "--", "-std=c++20", "-O2")

    def setUp(self):
        super().setUp()
        shutil.copytree(CASES / "saved/0.1.0", self.work, dirs_exist_ok=True)
        self.saved = self.read_json("result.json")

    def check_has_all_of(self, new, old):
        if isinstance(old, dict):
            for key, value in old.items():
                self.check_has_all_of(new[key], value)
        elif isinstance(old, list):
            self.assertEqual(len(new), len(old))
            for pair in zip(new, old):
                self.check_has_all_of(*pair)
        else:
            self.assertEqual(new, old)

    def test_its_result_opens_whole(self):
        self.check_has_all_of(self.audit("--from=result.json"), self.saved)
        self.tool("report", "--from=result.json", "-o", "page.html")

    def test_its_shards_open_with_all_that_they_hold(self):
        said = self.tool("merge", "shard1.json", "shard2.json", "-o", "all.json", status=2)
        self.assertIn("findings across units need a new analysis", said)
        held = self.read_json("shard1.json")["findings"]
        self.assertEqual(len(held), 2)
        self.check_has_all_of(self.read_json("all.json"), self.saved | {"findings": held})

    def test_its_configuration_gives_the_same_findings(self):
        def identities(document):
            return [(each["fingerprint"], each["severity"]) for each in document["findings"]]

        self.assertEqual(len(self.saved["findings"]), 3)
        self.assertEqual(identities(self.audit(*self.INPUT)), identities(self.saved))
        self.assertIn("No frame changed size, no new findings",
                      self.tool("diff", "result.json", "audit.json", "--fail-on-growth=0"))

    def test_its_baseline_excuses_what_it_did(self):
        output = self.tool("lint", "--baseline=baseline.json", *self.INPUT)
        self.assertIn("3 in the baseline", output)
        self.assertIn("without saying their size", output)
