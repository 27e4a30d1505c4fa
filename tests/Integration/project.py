"""A small checkout with a compilation database, and pieces of code to put in it."""
import json
import shutil

from workspace import AWAITLENS, CLANG, SOURCE, Workspace

HEAD = """#include "task.h"
void use(void *);
inline Task show(const long &n) { co_await Writable{}; co_return n; }
"""
BUG = "Task go() { Task later = show(42); co_return co_await later; }\n"
# Clang keeps neither buffer, and GCC keeps both.
SCOPED = """Task scoped() {{
  {{ char a[800]; use(a); }} co_await Writable{{}}; {{ char b[{}]; use(b); }} co_return 0;
}}
"""


def holding(size):
    """A coroutine's body."""
    return f"{{ char b[{size}]; use(b); co_await Writable{{}}; use(b); co_return 0; }}"


class Project(Workspace):
    def setUp(self):
        super().setUp()
        shutil.copy(SOURCE / "examples/task.h", self.work)
        self.call("git", "init", "-q")

    def database(self, compiler=CLANG, *files, flags="-std=c++20 -O2"):
        self.write("compile_commands.json", json.dumps([
            {"directory": str(self.work), "file": file, "command": f"{compiler} {flags} -c {file}"}
            for file in files or ["a.cpp"]]))

    def unit(self, text, compiler=CLANG, **options):
        self.write("a.cpp", HEAD + text)
        self.database(compiler, **options)

    def tool(self, *arguments, status=0):
        return self.call(AWAITLENS, *arguments, status=status)

    def finds(self, *arguments, rule="dangling-argument"):
        output = self.tool("lint", *arguments, status=1)
        self.assertIn(f"[awaitlens-{rule}]", output)
        return output

    def audit(self, *arguments, name="audit.json"):
        self.tool("audit", "--format=json", "-o", name, *arguments)
        return self.read_json(name)

    def frame(self, document, name):
        return next(each["frame"] for each in document["coroutines"] if name in each["name"])

    def put_on_path(self, folder):
        self.env["PATH"] = f"{folder}:{self.env['PATH']}"

    def check_addresses(self, document):
        """Against what a.out, built from frames/addresses.cpp, prints."""
        coroutines = {each["name"]: each for each in document["coroutines"]}
        lines = self.call("./a.out").splitlines()
        self.assertGreater(len(lines), 20)
        for name, what, number in map(str.split, lines):
            owner = coroutines[name]
            known = {owner["variables"][index]["name"]: slot["offset"]
                     for slot in owner["frame"]["slots"] for index in slot["occupants"]}
            known["size"] = owner["frame"]["size"]
            self.assertEqual(known[what], int(number), (document["units"][0], name, what))
