"""Builds and installs the last commit as the manual says, which takes minutes."""
import shutil
import subprocess

from installation import Installation
from workspace import SOURCE, code_blocks


class Clone(Installation):
    def test_the_manuals_install_outlives_its_clone(self):
        clone, prefix = self.base / "clone", self.base / "prefix"
        self.call("git", "clone", "--quiet", SOURCE.as_uri(), clone)
        # What the main build compiled from the same text need not be compiled again.
        self.env["CCACHE_DIR"] = subprocess.check_output(["ccache", "--get-config", "cache_dir"],
                                                         text=True).strip()
        recipe = code_blocks("docs/integrations.md", "sh")[0]
        self.call("bash", "-ec", recipe.replace("~/.local", '"$0"'), prefix, cwd=clone)
        shutil.rmtree(clone)
        self.check_works_alone(prefix, clone)

        self.write_project()
        self.call("cmake", "-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        program = prefix / "bin/awaitlens"
        self.assertIn("dangling-argument", self.call(program, "lint", "-p", "build", status=1))
        self.call(program, "report", "-p", "build", "-o", "project.html")
        self.assertIn('"name":"store"', (self.work / "project.html").read_text())
