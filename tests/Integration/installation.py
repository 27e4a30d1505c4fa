"""What any installed tree must do."""
from workspace import BUILD, CLANG, SOURCE, Workspace


class Installation(Workspace):
    def check_works_alone(self, prefix, *gone):
        for file in prefix.rglob("*"):
            if file.is_file():
                for folder in (BUILD, SOURCE / "lib", SOURCE / "docs", *gone):
                    self.assertNotIn(f"{folder}/".encode(), file.read_bytes(), file)
        self.write_program()
        program = prefix / "bin/awaitlens"
        self.assertRegex(self.call(program, "--version"), r"LLVM 22\.\d+\.\d+")
        self.call(program, "report", "main.cpp", "-o", "report.html")
        self.assertIn("<html", (self.work / "report.html").read_text())
        self.call(CLANG, "-std=c++20", "-c", "main.cpp",
                  f"-fplugin={prefix}/lib/awaitlens/awaitlens-plugin.so")
        self.call("/usr/bin/python3", SOURCE / "tests/Support/validate.py",
                  prefix / "share/awaitlens/schema.json", "main.o.awaitlens.json")
        self.assertIn("dangling-argument", self.call(
            "clang-tidy-22", f"--load={prefix}/lib/awaitlens/awaitlens-tidy.so",
            "-checks=-*,awaitlens-*", "main.cpp", "--", "-std=c++20"))
        self.assertIn("LLVM Exceptions", (prefix / "share/doc/awaitlens/copyright").read_text())
        self.assertIn("preact", (prefix / "share/doc/awaitlens/NOTICES.md").read_text().lower())
