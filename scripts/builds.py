"""Builds many programs of bodies.py as one, and tells what each of them did."""

import re
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

LIBRARY = Path(__file__).resolve().parent.parent / "tests/cases"
HEAD = '#include "witness.h"\n'
FLAGS = ["-std=c++20", f"-I{LIBRARY}"]
COMPILERS = {
    # An edit may not rely on an elision that the language leaves optional.
    "clang++-22": ["-ferror-limit=0", "-fno-elide-constructors"],
    # This puts a warning where its macro is used, as Clang does. The other is given only in
    # headers, and after #line GCC takes this main file for one.
    "g++": ["-ftrack-macro-expansion=0", "-Wno-subobject-linkage"],
}
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
# The leak checker needs ptrace, which a container may deny.
ENVIRONMENT = {"ASAN_OPTIONS": "detect_leaks=0:symbolize=0:detect_stack_use_after_return=1"}
END = "\n-- end --\n"
MAIN = """#line 1 "main"
void (*all[])() = {%s};
int main(int, char **words) {
  unsigned next = 0;
  std::sscanf(words[1], "%%u", &next);
  for (; next < sizeof all / sizeof *all; ++next) {
    all[next]();
    std::fputs(R"(%s)", stdout);
    std::fflush(stdout);
  }
}
"""


@dataclass
class Outcome:
    output: str = ""
    failure: str = ""
    warnings: Counter[str] = field(default_factory=Counter)


def unit(texts: dict[str, str]) -> str:
    """A whole file, whose diagnostics have a program's name in place of the file's."""
    return (HEAD + "".join(f'#line 1 "{name}"\n{text}' for name, text in texts.items())
            + MAIN % (", ".join(f"{name}::go" for name in texts), END))


def build(folder: Path, texts: dict[str, str], command: list[str],
          outcomes: dict[str, Outcome]) -> list[str]:
    """Gives the names of the programs that compile, which are then in a.out."""
    while texts:
        (folder / "run.cpp").write_text(unit(texts))
        done = subprocess.run([*command, *COMPILERS[command[0]], *FLAGS, "-fuse-ld=lld", "-Wall",
                               "-Wextra", "-Wshadow", "run.cpp"],
                              cwd=folder, capture_output=True, text=True)
        if not done.returncode:
            for name, flag in re.findall(r"^(p\d+):.* warning: .*\[(-W.*)\]$", done.stderr, re.M):
                outcomes[name].warnings[flag] += 1
            break
        errors = re.findall(r"^(p\d+):.* error: (.*)", done.stderr, re.M)
        # GCC 12 may call what only a `sizeof` in an awaited operand names, and never define it.
        errors += [(name, message) for message, name in re.findall(
            r"error: (undefined symbol: .*)\n>>> .*\n>>> .*?:\((p\d+)::", done.stderr)]
        if not errors:
            sys.exit(done.stderr[-3000:])
        for name, message in reversed(errors):
            outcomes[name].failure = f"does not compile: {message}"
        texts = {name: text for name, text in texts.items() if not outcomes[name].failure}
    return list(texts)


def observe(folder: Path, texts: dict[str, str], command: list[str]) -> dict[str, Outcome]:
    outcomes: dict[str, Outcome] = defaultdict(Outcome)
    names = build(folder, texts, command, outcomes)
    # A sanitized process is slow to start, so one runs on until a program fails.
    start = 0
    while start < len(names):
        done = subprocess.run(["timeout", "10", "./a.out", str(start)], cwd=folder, env=ENVIRONMENT,
                              capture_output=True, text=True, errors="replace")
        for output in done.stdout.split(END)[:-1]:
            outcomes[names[start]].output = output
            start += 1
        if start < len(names):
            found = re.search(r"Sanitizer: [\w-]+|runtime error: .*|Assertion .*", done.stderr)
            outcomes[names[start]].failure = found[0] if found else f"status {done.returncode}"
            start += 1
    return outcomes
