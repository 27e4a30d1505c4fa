"""Builds the archive and its conda package, which takes minutes."""
import re
import shutil

from workspace import BUILD, SOURCE, Workspace


class Archive(Workspace):
    def check_main_job(self, program):
        self.assertIn("dangling-argument", self.call(program, "lint", "-p", "build", status=1))
        self.assertRegex(self.call(program, "audit", "-p", "build"), r"store")
        self.call(program, "report", "-p", "build", "-o", "project.html")
        self.assertIn('"name":"store"', (self.work / "project.html").read_text())
        self.assertIn("store", self.call(program, "audit", "main.cpp"))

    def check_stands_alone(self, top):
        program = top / "bin/awaitlens"
        for name, path in re.findall(r"(\S+) => (.*) \(0x", self.call("ldd", program)):
            if not path.startswith(str(top)):
                self.assertRegex(name, r"^lib(c|m|dl|rt|pthread)\.so")
        for file in (program, *top.glob("lib/awaitlens/*.so*")):
            needed = re.findall(r"GLIBC_2\.(\d+)", self.call("readelf", "--version-info", file))
            self.assertLessEqual(max(map(int, needed)), 28, file)
        self.assertNotIn(str(SOURCE), self.call("readelf", "--dynamic", program))
        licences = {each.parent.name.rsplit("-", 1)[0]
                    for each in top.glob("share/doc/awaitlens/licenses/*/*")}
        self.assertLessEqual({"llvmdev", "clang-22", "libjemalloc", "libstdcxx", "nlohmann_json"},
                             licences)

    def test_the_archive_and_its_conda_package_run_the_main_job(self):
        rattler = self.conda_tool("rattler", "rattler-build")
        self.call(SOURCE / "scripts/package")
        version = self.call("awaitlens", "--version").split()[1]
        [archive] = BUILD.glob(f"awaitlens-{version}-linux-*.tar.xz")
        self.call("sha256sum", "--check", f"{archive}.sha256", cwd=BUILD)
        self.call("tar", "--extract", "--file", archive)
        [top] = self.work.iterdir()
        top = top.rename(self.base / "moved here")
        self.check_stands_alone(top)

        self.write_project()
        self.call("cmake", "-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                  "-DCMAKE_CXX_COMPILER=g++")
        self.check_main_job(top / "bin/awaitlens")
        shutil.rmtree(top / "lib/awaitlens/clang")
        self.assertIn("file not found", self.call(top / "bin/awaitlens", "lint", "--no-cache",
                                                  "main.cpp", "--", status=2))

        channel, prefix = self.base / "channel", self.base / "environment"
        self.call(rattler, "build", "--recipe", SOURCE / "packaging/conda", "--output-dir", channel,
                  "--package-format=conda:1", "--test=skip")
        [package] = channel.glob("linux-*/awaitlens-*.conda")
        self.env["CONDA_PKGS_DIRS"] = str(self.base / "packages")
        self.call("micromamba", "create", "--yes", "--offline", "--prefix", prefix, package)
        self.check_main_job(prefix / "bin/awaitlens")
