"""The README's commands, and the manual's links."""
import re
import shutil

from workspace import SOURCE, Workspace, code_blocks


class Manual(Workspace):
    def test_the_readmes_commands_work(self):
        shutil.copytree(SOURCE / "examples", self.work, dirs_exist_ok=True)
        self.call("cmake", "-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                  "-DCMAKE_BUILD_TYPE=Release")
        commands = [line for block in code_blocks("README.md", "sh")
                    for line in block.splitlines() if line.startswith("awaitlens ")]
        self.assertGreater(len(commands), 5)
        for command in commands:
            # The example has a bug on purpose.
            self.call("bash", "-c", command, status=int(" lint " in command))
        self.assertIn("<html", (self.work / "report.html").read_text())

    def test_the_demo_prints_the_audit_and_writes_the_report(self):
        shutil.copytree(SOURCE / "examples", self.work / "examples")
        (self.work / "build").mkdir()
        (self.work / "build/bin").symlink_to(self.env["PATH"].split(":")[0])
        # The tests are already running on a tree that is set up and built.
        for step in ("setup", "build"):
            self.write(f"scripts/{step}", "#!/bin/sh\n").chmod(0o755)
        shutil.copy(SOURCE / "scripts/demo", self.work / "scripts")
        self.assertRegex(self.call("scripts/demo"), r"(?s)4240 .* upload.*dangling-argument")
        self.assertTrue((self.work / "build/demo.html").exists())

    def test_every_link_leads_to_a_file(self):
        for page in [*SOURCE.glob("*.md"), *SOURCE.glob("docs/**/*.md")]:
            prose = re.sub(r"(?s)```.*?```", "", page.read_text())
            for target in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")
