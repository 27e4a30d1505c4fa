"""The real program's output against the schemas."""
from workspace import AWAITLENS, BUILD, CASES, SOURCE, Workspace

SARIF_SCHEMA = BUILD / ("tests/Report/node_modules/@microsoft/jest-sarif/lib/schemas/"
                        "sarif-2.1.0-rtm.5.json")


class Formats(Workspace):
    def check(self, schema, *arguments):
        self.write_program()
        self.write("broken.cpp", "#include <coroutine>\nint x = missing;")
        self.call(AWAITLENS, *arguments, "-o", "out.json", "main.cpp", "broken.cpp",
                  CASES / "frames/bloat.cpp", "--", "-std=c++20", "-O2", f"-I{CASES}", status=2)
        self.call("/usr/bin/python3", SOURCE / "tests/Support/validate.py", schema, "out.json")
        return self.read_json("out.json")

    def test_json_follows_the_schema(self):
        audit = self.check(SOURCE / "docs/schema.json", "audit", "--format=json", "--shard=1/1")
        self.assertTrue(audit["coroutines"] and audit["findings"] and audit["graph"]["edges"])
        linted = self.check(SOURCE / "docs/schema.json", "lint", "--format=json")
        self.assertTrue(linted["findings"])

    def test_sarif_follows_the_schema(self):
        [run] = self.check(SARIF_SCHEMA, "lint", "--format=sarif", "--max-frame-size=500")["runs"]
        self.assertTrue(all(each["codeFlows"] for each in run["results"]
                            if each["ruleId"] != "failed-unit"))
        self.assertLessEqual({"dangling-argument", "frame-too-large"},
                             {each["ruleId"] for each in run["results"]})
        *rules, last = run["tool"]["driver"]["rules"]
        self.assertEqual(last["id"], "failed-unit")
        for rule in rules:
            text = (SOURCE / f"docs/rules/{rule['id']}.md").read_text()
            self.assertEqual(rule["help"]["markdown"], text)
            self.assertEqual(self.call(AWAITLENS, "explain", rule["id"]), text)
