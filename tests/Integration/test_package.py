"""The installed tree, the Debian package and the CMake function."""
import re

from installation import Installation
from workspace import BUGGY, BUILD, FIX, code_blocks


class Installed(Installation):
    def setUp(self):
        super().setUp()
        self.call("cmake", "--install", BUILD, "--prefix", self.base / "first")
        self.prefix = (self.base / "first").rename(self.base / "moved here")
        self.awaitlens = self.prefix / "bin/awaitlens"

    def test_the_moved_tree_works(self):
        self.check_works_alone(self.prefix, self.base / "first")

    def test_the_debian_package_works_and_names_what_it_needs(self):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.base / "packed")
        [package] = (self.base / "packed").glob("awaitlens_*.deb")
        depends = self.call("dpkg-deb", "--field", package, "Depends").strip()
        for name in ("libllvm22", "libclang-cpp22", "libclang-common-22-dev", "libstdc++6"):
            self.assertIn(name, depends)
        self.call("dpkg-checkbuilddeps", "-I", "-d", depends, self.write("control", "Source: a\n"))
        self.call("dpkg-deb", "--extract", package, self.base / "root")
        self.check_works_alone(self.base / "root/usr")

    def options_by_command(self):
        commands = re.findall(r"^  ([a-z]+)  ", self.call(self.awaitlens, "--help"), re.M)
        self.assertIn("shrink", commands)
        option = re.compile(r"^ +(?:-\w, )?(--[a-z-]+)", re.M)
        return {each: option.findall(self.call(self.awaitlens, each, "--help"))
                for each in commands}

    def test_the_man_page_has_every_option(self):
        page = self.call("env", "MANWIDTH=200", "LC_ALL=C", "man", "--warnings", "-M",
                         self.prefix / "share/man", "awaitlens")
        self.assertNotIn("troff:", page)
        for command, options in self.options_by_command().items():
            self.assertRegex(page, rf"\n +{command} ")
            for option in set(options) - {"--help"}:
                self.assertIn(option, page)

    def test_bash_completes(self):
        def offered(*words):
            script = ('source "$0"; COMP_WORDS=(awaitlens "$@"); COMP_CWORD=$#; _awaitlens; '
                      'echo "${COMPREPLY[@]}"')
            return set(self.call("bash", "-c", script, self.prefix /
                                 "share/bash-completion/completions/awaitlens", *words).split())

        self.assertEqual(offered("sh"), {"show", "shrink"})
        self.assertEqual(offered("lint", "--format", "=", "git"), {"github", "gitlab"})
        self.assertEqual(offered("explain", "dangling-a"), {"dangling-argument"})
        self.assertEqual(offered("lint", "-o", ""), set())
        for command, options in self.options_by_command().items():
            self.assertLessEqual(set(options), offered(command, "--"))

    def test_zsh_completes(self):
        # Completion runs only in a terminal, which zpty provides.
        script = """zmodload zsh/zpty; zpty shell zsh -f -i
            zpty -w shell "fpath=(${(q)1} \\$fpath); autoload -U compinit; compinit -u -D"
            zpty -w shell 'awaitlens() { print -r "got $* end"; }'
            zpty -w shell $'awaitlens li\\t--form\\tsa\\t'
            zpty -r shell seen '*got [a-z]* end*'; print -r $seen"""
        self.assertIn("got lint --format=sarif end",
                      self.call("timeout", "60", "zsh", "-fc", script, "zsh",
                                self.prefix / "share/zsh/vendor-completions"))

    def configure(self, *options):
        self.call("cmake", "-B", "../build", f"-DCMAKE_PREFIX_PATH={self.prefix}", *options)

    def test_one_cmake_call_gives_a_report_and_a_lint_test(self):
        self.write_project(code_blocks("docs/integrations.md", "cmake")[0])
        self.configure("-GNinja")
        self.call("cmake", "--build", "../build", "--target", "server-awaitlens-report")
        self.assertIn("<html", (self.base / "build/server-awaitlens.html").read_text())
        ctest = ["ctest", "--test-dir", "../build", "--output-on-failure", "--no-tests=error"]
        self.assertIn("dangling-argument", self.call(*ctest, status=8))
        self.write_program(text=BUGGY.replace(*FIX))
        self.call(*ctest)

    def test_the_cmake_call_covers_its_target_and_no_other(self):
        self.write_project("find_package(awaitlens 0.1 REQUIRED)", "add_subdirectory([[a b]])",
                           "target_sources(part PRIVATE $<$<BOOL:1>:${CMAKE_SOURCE_DIR}/late.cpp>)")
        self.write("late.cpp", "")
        self.write_program("a b", BUGGY.replace(*FIX))
        self.write("a b/CMakeLists.txt", """
            add_custom_command(OUTPUT made.cpp COMMAND ${CMAKE_COMMAND} -E touch made.cpp)
            add_library(part main.cpp made.cpp task.h)
            awaitlens_analyze(part OPTIONS -j 1 LINT_OPTIONS --max-frame-size 100)""")
        self.configure()
        self.call("cmake", "--build", "../build", "--target", "part")
        output = self.call("ctest", "--test-dir", "../build", "--output-on-failure", status=8)
        self.assertIn("frame-too-large", output)
        self.assertIn(" in 3 units", output)
        self.assertNotIn("dangling-argument", output)

    def test_the_cmake_call_covers_modules(self):
        cmake = self.conda_tool("cmake", "cmake")
        self.write_program(text="int main() {}")
        includes, _, code = BUGGY.partition("Task store")
        self.write("part.cppm", f"module;\n{includes}export module part;\n"
                   f"Task store{code.partition('int main')[0]}")
        self.write("CMakeLists.txt", """cmake_minimum_required(VERSION 3.28)
            project(part CXX)
            set(CMAKE_CXX_STANDARD 20)
            find_package(awaitlens REQUIRED)
            add_library(part)
            target_sources(part PUBLIC FILE_SET CXX_MODULES FILES part.cppm)
            add_executable(other main.cpp)
            awaitlens_analyze(part)""")
        self.call(cmake, "-B", "../build", "-GNinja", f"-DCMAKE_PREFIX_PATH={self.prefix}",
                  "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        self.call(cmake, "--build", "../build")
        output = self.call("ctest", "--test-dir", "../build", "--output-on-failure", status=8)
        self.assertRegex(output, r"(?s)part.cppm:\d+:.*dangling-argument.* in 1 unit")

    def test_the_imported_plugins_serve_a_build(self):
        self.write_project("find_package(awaitlens REQUIRED)",
                           *code_blocks("docs/integrations.md", "cmake")[1:])
        self.configure("-GNinja")
        self.assertIn("dangling-argument", self.call("cmake", "--build", "../build"))
        self.assertIn("store", self.call(self.awaitlens, "audit", "--from", "../build"))
