#!/usr/bin/env python3
"""Completes an installed tree with the libraries that its program loads from a
conda environment, and with the licence of all that it took from there."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

# Their code is inside the program.
COMPILED_IN = {"clang-22", "llvmdev", "nlohmann_json"}


def bundle(tools: Path, top: Path) -> None:
    loaded = subprocess.run(["ldd", top / "bin/awaitlens"], env={"LD_LIBRARY_PATH": f"{tools}/lib"},
                            capture_output=True, text=True, check=True).stdout
    bundled = set()
    for name, found in re.findall(r"(\S+) => (.*) \(0x", loaded):
        if (library := Path(found).resolve()).is_relative_to(tools):
            copy = shutil.copy(library, top / "lib/awaitlens" / name)
            subprocess.run([tools / "bin/llvm-strip", "--strip-unneeded", copy], check=True)
            bundled.add(str(library.relative_to(tools)))

    for record in sorted((tools / "conda-meta").glob("*.json")):
        package = json.loads(record.read_text())
        if package["name"] not in COMPILED_IN and bundled.isdisjoint(package["files"]):
            continue
        texts = [tools / each for each in package["files"] if each.startswith("share/licenses/")]
        texts += Path(package["extracted_package_dir"], "info/licenses").rglob("*")
        # Such a package has only the text of its exception.
        if package["license"].startswith("GPL-3.0"):
            texts.append(Path("/usr/share/common-licenses/GPL-3"))
        folder = top / "share/doc/awaitlens/licenses" / f"{package['name']}-{package['version']}"
        folder.mkdir(parents=True)
        if not [shutil.copy(each, folder) for each in texts if each.is_file()]:
            sys.exit(f"the package {package['name']} has no licence text")


if __name__ == "__main__":
    bundle(*(Path(each).resolve() for each in sys.argv[1:]))
