"""Databases that real build systems wrote, with real compilers."""
import json
import shutil

from project import BUG, HEAD, Project, holding
from workspace import CLANG

HEADER = f"#pragma once\n{HEAD}inline {BUG}inline Task kept() {holding(3000)}\n"
MAIN = """#include "lib.h"
#include <cstdio>
#include <cstdlib>
#include <string_view>
void *operator new(std::size_t size) { std::printf("%zu\\n", size); return std::malloc(size); }
[[gnu::noinline]] void use(void *) { asm volatile("" ::: "memory"); }
int main() { Task (*volatile start)() = kept; Task started = start(); }
"""


class BuildSystems(Project):
    def setUp(self):
        super().setUp()
        self.write("lib.h", HEADER)
        self.write("src/main.cpp", MAIN)
        self.write("src/other.cpp", '#include "lib.h"\nTask other() { return go(); }\n')

    def cmake(self, compiler, *lines):
        shutil.rmtree(self.work / "build", ignore_errors=True)
        self.write("CMakeLists.txt", "\n".join([
            "cmake_minimum_required(VERSION 3.20)", "project(p CXX)", "set(CMAKE_CXX_STANDARD 20)",
            "include_directories(.)", "add_executable(p src/main.cpp src/other.cpp)", *lines]))
        self.call("cmake", "-B", "build", "-GNinja", f"-DCMAKE_CXX_COMPILER={compiler}",
                  "-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")

    def check(self, source, build=("ninja", "-C", "build")):
        """The header's bug is found, and the frame is the one that the program allocates."""
        self.assertIn("lib.h:5:", self.finds("-p", "build"))
        before = self.frame(self.audit("-p", "build"), "kept")
        self.call(*build)
        self.assertEqual((before["source"], before["size"]),
                         (source, int(self.call("build/p").split()[-1])))
        self.assertEqual(self.frame(self.audit("-p", "build", "--no-cache"), "kept"), before)

    def check_cmake(self, compiler, source):
        for line in ("", "set_target_properties(p PROPERTIES UNITY_BUILD ON)",
                     "target_precompile_headers(p PRIVATE lib.h <vector>)"):
            with self.subTest(line):
                self.cmake(compiler, line)
                self.check(source)

    def check_conda_gcc(self, package):
        compiler = self.conda_tool(package, "g++")
        self.put_on_path(compiler.parent)
        self.write("src/other.cpp", '#include <format>\n#include "lib.h"\n'
                   "Task other() { return go(); }\n")
        self.check_cmake(compiler, "gcc")

    def test_cmake_with_clang(self):
        self.check_cmake(CLANG, "clang")

    def test_cmake_with_gcc_12(self):
        self.check_cmake("g++", "gcc")

    def test_cmake_with_gcc_14(self):
        self.check_conda_gcc("gcc14")

    def test_cmake_with_gcc_16(self):
        self.check_conda_gcc("gcc16")

    def test_meson_with_a_precompiled_header(self):
        self.write("pch/all.hpp", '#include "lib.h"\n')
        self.write("meson.build", "project('p', 'cpp', default_options: ['cpp_std=c++20'])\n"
                   "executable('p', 'src/main.cpp', 'src/other.cpp', cpp_pch: 'pch/all.hpp')\n")
        for compiler, source in (("g++", "gcc"), (CLANG, "clang")):
            with self.subTest(compiler):
                shutil.rmtree(self.work / "build", ignore_errors=True)
                self.call("env", f"CXX={compiler}", "meson", "setup", "-Dbuildtype=release",
                          "build")
                self.check(source)

    def test_bear(self):
        (self.work / "build").mkdir()
        build = ["g++", "-std=c++20", "-O2", "-I.", "src/main.cpp", "src/other.cpp", "-obuild/p"]
        self.call("bear", "--output", "build/compile_commands.json", "--", *build)
        self.check("gcc", build)

    def test_the_sources_of_a_unity_build_are_chosen_like_any_others(self):
        self.write("lib.h", f"#pragma once\n{HEAD}inline Task kept() {holding(3000)}\n")
        self.write("src/other.cpp", f'#include "lib.h"\n{BUG}')
        self.cmake(CLANG, "set_target_properties(p PROPERTIES UNITY_BUILD ON)")
        for choice in (["src"], ["src/other.cpp"], [r"--header-filter=\.h$"]):
            self.assertIn("src/other.cpp:2:", self.finds("-p", "build", *choice))
        for choice in (["src/main.cpp"], ["--exclude", "other.cpp"]):
            self.assertIn("1 coroutine and 1 finding hidden in sources of a unity build",
                          self.tool("lint", "-p", "build", *choice))

    def test_a_source_that_is_not_generated_yet(self):
        self.cmake(CLANG, "add_custom_command(OUTPUT made.cpp COMMAND touch made.cpp)",
                   "target_sources(p PRIVATE made.cpp)")
        self.assertIn("build/made.cpp was not analysed: the build has yet to generate it",
                      self.tool("lint", "-p", "build", status=2))
        self.call("ninja", "-C", "build", "made.cpp")
        self.finds("-p", "build")

    def test_headers_as_entries(self):
        self.write("part.h", "inline Task part() { return go(); }\n")
        self.write("src/other.cpp", '#include "lib.h"\n#include "part.h"\n')
        command = [CLANG, "-std=c++20", "-I.", "-c"]
        for header in ([*command, "src/other.cpp"], [*command, "-xc++-header", "part.h"]):
            self.write("compile_commands.json", json.dumps([
                {"directory": str(self.work), "file": file, "arguments": words} for file, words in
                (("src/other.cpp", [*command, "src/other.cpp"]), ("part.h", header))]))
            self.finds()

    def test_a_header_entry_that_nothing_includes_must_compile(self):
        self.write("part.h", "inline Task part() { return go(); }\n")
        self.database(CLANG, "src/other.cpp", "part.h", flags="-std=c++20 -I.")
        self.assertIn("part.h was not analysed", self.tool("lint", status=2))
