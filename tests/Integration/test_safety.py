"""Nothing is lost, and nothing leaks."""
import base64
import re
import zlib

from project import BUG, HEAD, Project, holding
from workspace import AWAITLENS, CLANG


class NothingLost(Project):
    def test_no_output_replaces_an_input(self):
        self.write("table", "1, 2")
        self.write("unlisted.cpp", "int unlisted;")
        self.write(".awaitlens.yaml", "strict: false")
        self.unit(f'int table[] = {{\n#include "table"\n}};\n{BUG}')
        (self.work / "link").symlink_to("a.cpp")
        self.audit()
        self.tool("lint", "--write-baseline=known.json")
        commands = [(name, "lint", option, name) for option in ("-o", "--write-baseline")
                    for name in ("a.cpp", "task.h", "table", "link", "unlisted.cpp",
                                 ".awaitlens.yaml", "compile_commands.json")]
        commands += [("known.json", "lint", "--baseline=known.json", "-o", "known.json"),
                     ("table", "lint", "--no-cache", "-o", "table"),
                     ("a.cpp", "merge", "audit.json", "-o", "a.cpp")]
        commands += [("audit.json", *words, "-o", "audit.json") for words in (
            ["report", "--from=audit.json"], ["report", "--compare=audit.json"],
            ["diff", "audit.json", "audit.json"])]
        for name, *command in commands:
            before = (self.work / name).read_bytes()
            self.assertIn("will not overwrite", self.tool(*command, status=2))
            self.assertEqual((self.work / name).read_bytes(), before)

    def test_an_earlier_output_is_replaced(self):
        self.unit(BUG)
        self.assertEqual(self.audit(), self.audit())
        for _ in range(2):
            self.tool("lint", "--baseline=known.json", "--write-baseline=known.json")

    def test_closed_streams_change_nothing(self):
        self.unit(BUG, "g++")
        command = '"$0" lint --no-cache --max-frame-size 999 --format=json -o out.json '
        self.call("bash", "-c", command, AWAITLENS, status=1)
        expected = self.read_json("out.json")
        for redirection in ("<&-", "2>&-", ">&-", "<&- >&- 2>&-", "2>/dev/full", "2> >(true)"):
            (self.work / "out.json").unlink()
            self.call("bash", "-c", command + redirection, AWAITLENS, status=1)
            self.assertEqual(self.read_json("out.json"), expected, redirection)
        self.assertIn("cannot write the standard output",
                      self.call("bash", "-c", '"$0" lint >&-', AWAITLENS, status=2))

    def test_size_limits_hold_for_pipes_and_devices(self):
        self.unit(BUG)
        for option, cause in (("--config <(yes '# more')", "1 MiB"), ("--from <(yes '')", "2 GiB"),
                              ("--baseline /dev/zero", "NUL bytes"), ("-p /dev/zero", "NUL bytes")):
            self.assertIn(cause,
                          self.call("bash", "-c", f'"$0" lint {option}', AWAITLENS, status=2))


class NothingLeaks(Project):
    def text_of_page(self, *arguments):
        self.tool("report", "-o", "page.html", *arguments, status=2)
        page = (self.work / "page.html").read_bytes()
        blocks = re.findall(rb'<script type="text/plain"[^>]*>(.*?)</script>', page, re.S)
        # The lines of sources are JSON, and the others are packed.
        return page + b"".join(zlib.decompress(base64.b64decode(line)) for block in blocks
                               for line in re.findall(rb"(?m)^[\w+/=]+$", block))

    def test_a_report_without_source(self):
        self.write("a.cpp", HEAD + f"""
            #include <string>
            struct Tasks {{ Task &at(const char *); }} tasks;
            struct Tag {{ char text[9]; }};
            template <Tag> Task tagged() {holding(2000)}
            Task view(const std::string &text) {{ co_await Writable{{}}; co_return text[0]; }}
            Task visible() {{
              co_await tasks.at("SECRET_1"); // SECRET_2
              Task later = view(std::string("SECRET_3") + KEY);
              co_await tagged<Tag{{"SECRET_4"}}>();
              co_return co_await later;
            }}
            int main() {{ return run(visible()); }}""")
        self.write("b.cpp", 'static_assert(false, "SECRET_5");\n#error SECRET_6\n')
        self.database(f"{CLANG} '-DKEY=\"SECRET_7\"'", "a.cpp", "b.cpp")
        self.tool("audit", "--format=json", "-o", "old.json", "--checks=-*",
                  "--extra-arg=-DOLD=SECRET_8", status=2)
        options = ("--compare=old.json", "--max-frame-size=1020")
        self.assertEqual(len(set(re.findall(rb"SECRET_\d", self.text_of_page(*options)))), 8)
        bare = self.text_of_page(*options, "--no-source")
        self.assertEqual(re.findall(rb".{30}SECRET.{30}", bare), [])
        for kept in (b'"visible"', b'"later"', b"dangling-argument", b"b.cpp"):
            self.assertIn(kept, bare)


class GitHub(Project):
    def test_a_failed_unit_loses_no_finding(self):
        self.unit(BUG)
        self.write("b.cpp", "mistake")
        self.database(CLANG, "a.cpp", "b.cpp")
        self.tool("lint", "--format=sarif", "-o", "lint.sarif", status=2)
        run = self.read_json("lint.sarif")["runs"][0]
        self.assertTrue(run["invocations"][0]["executionSuccessful"])
        self.assertEqual(sorted(each["ruleId"] for each in run["results"]),
                         ["dangling-argument", "failed-unit"])

    def test_findings_past_the_tenth_go_to_the_summary(self):
        self.unit("".join(BUG.replace("go", f"go{index}") for index in range(13)))
        summary = self.write("summary.md", "Earlier text\n")
        self.env["GITHUB_STEP_SUMMARY"] = str(summary)
        output = self.tool("lint", "--format=github", status=1)
        annotated = re.findall(r"^::warning file=a.cpp,line=(\d+)", output, re.M)
        listed = re.findall(r"a.cpp:(\d+):\d+: warning", summary.read_text())
        self.assertEqual((len(annotated), annotated + listed), (10, list(map(str, range(4, 17)))))
        self.assertRegex(output, r"::notice .*3 more findings")
        self.assertTrue(summary.read_text().startswith("Earlier text\n"))
