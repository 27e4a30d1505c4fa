"""A scratch folder in which a test writes files and runs programs."""
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("AWAITLENS_BUILD_DIR", SOURCE / "build"))
CASES = SOURCE / "tests/cases"
AWAITLENS = BUILD / "bin/awaitlens"
CLANG = "clang++-22"

# The only bug is on the line with `pending`, and FIX mends it.
BUGGY = """#include "task.h"
#include <cstdio>
Task store(const long &record) {
  char buffer[100];
  std::sprintf(buffer, "%ld", record);
  co_await Writable{};
  co_return std::puts(buffer);
}
Task save() {
  Task pending = store(6 * 7);
  co_return co_await pending;
}
int main() { return run(save()) < 0; }
"""
FIX = ("const long &record", "long record")


def code_blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (SOURCE / page).read_text(), re.M | re.S)


class Workspace(unittest.TestCase):
    maxDiff = 4000

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="awaitlens-test")
        self.addCleanup(scratch.cleanup)
        self.base = Path(scratch.name).resolve()
        self.work = self.base / "work"
        self.work.mkdir()
        self.env = {name: value for name, value in os.environ.items()
                    if not name.startswith(("CCACHE_", "GIT_"))}
        self.env |= {"XDG_CACHE_HOME": str(self.base / "cache"), "CXX": CLANG,
                     "CCACHE_DIR": str(self.base / "ccache"),
                     "PATH": f"{AWAITLENS.parent}:{os.environ['PATH']}"}

    def write(self, name, text):
        path = self.work / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def read_json(self, name):
        return json.loads((self.work / name).read_text())

    def write_program(self, folder=".", text=BUGGY):
        path = self.write(f"{folder}/main.cpp", text)
        shutil.copy(SOURCE / "examples/task.h", path.parent)

    def write_project(self, *lines, text=BUGGY):
        self.write_program(text=text)
        self.write("CMakeLists.txt", "\n".join([
            "cmake_minimum_required(VERSION 3.20)", "project(server CXX)",
            "set(CMAKE_CXX_STANDARD 20)", "add_executable(server main.cpp)", *lines]))

    def call(self, *command, status=0, cwd="."):
        """Gives the standard output and error as one text. Any status passes if it is None."""
        done = subprocess.run(list(map(str, command)), cwd=self.work / cwd, env=self.env,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, text=True, errors="replace")
        self.status = done.returncode
        if status is not None:
            self.assertEqual(done.returncode, status, f"{command}\n{done.stdout[-3000:]}")
        return done.stdout

    def conda_tool(self, package, name):
        """A program that scripts/test installs from conda-forge. Skips the test without it."""
        program = BUILD / "tools" / package / "bin" / name
        if not program.exists():
            self.skipTest(f"{package} is not installed; scripts/test takes it from conda-forge")
        return program

    def commit(self):
        self.call("git", "init", "-q")
        self.call("git", "add", ".")
        self.call("git", "-c", "user.name=test", "-c", "user.email=test@example.com",
                  "-c", "commit.gpgsign=false", "commit", "-qm", "change")
        return self.call("git", "rev-parse", "HEAD").strip()
