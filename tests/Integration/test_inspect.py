"""`awaitlens inspect` on programs that park known numbers of tasks at known lines."""
import ctypes
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import time
from collections import Counter
from pathlib import Path

from workspace import AWAITLENS, CASES, CLANG, SOURCE, Workspace

GCC = "g++"
JEMALLOC = "libjemalloc.so.2"
GDB = ("gdb", "-nx", "-batch", "-iex", "set debuginfod enabled off",
       "-iex", "set auto-load safe-path /usr")


class Inspection(Workspace):
    def setUp(self):
        super().setUp()
        if os.uname().machine != "x86_64":
            self.skipTest("inspect knows only x86-64")
        for file in [*(CASES / "inspect").iterdir(), CASES / "tide.h", CASES / "probe.h"]:
            shutil.copy(file, self.work)
        # The `// @mark` of each line.
        self.marks = {(file.name, number): found[1] for file in self.work.glob("*.cpp")
                      for number, line in enumerate(file.read_text().splitlines(), 1)
                      if (found := re.search(r"// @(\w+)$", line))}

    def build(self, compiler, flags, source, *libraries):
        """Writes `program`, its libraries and its database."""
        flags = [compiler, "-std=c++20", *flags.split()]
        shared = [self.work / f"{Path(each).stem}.so" for each in libraries]
        for library, output in zip(libraries, shared):
            self.call(*flags, "-fPIC", "-shared", library, "-o", output)
        self.call(*flags, source, *shared, "-o", "program")
        self.write("compile_commands.json", json.dumps([
            {"directory": str(self.work), "file": each, "arguments": [*flags, "-c", each]}
            for each in (source, *libraries)]))

    def start(self, program="program", preload=""):
        process = subprocess.Popen([self.work / program], stdin=subprocess.PIPE, text=True,
                                   stdout=subprocess.PIPE, env=self.env | {"LD_PRELOAD": preload})
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process, process.stdout.readline()

    def step(self, process):
        print(file=process.stdin, flush=True)
        self.assertEqual(process.stdout.readline(), "\n")

    def dump(self, process):
        self.call(*GDB, "-readnever", "-p", process.pid, "-ex", "generate-core-file core")

    def inspect(self, *arguments, output="snapshot.json"):
        self.call(AWAITLENS, "inspect", "--format=json", "-o", output, *arguments)
        return self.read_json(output)

    def refused(self, message, *arguments):
        self.assertRegex(self.call(AWAITLENS, "inspect", *arguments, status=2), message)

    def mark(self, entry):
        """The mark of its line, or else its name and status."""
        place = entry.get("location", {})
        mark = self.marks.get((place.get("file"), place.get("line")))
        return mark or f"{entry['name'].split('::')[-1]}:{entry['status']}"

    def stacks(self, snapshot):
        return {" ".join(map(self.mark, each["frames"])): each["count"]
                for each in snapshot["stacks"]}

    def check_sums(self, snapshot):
        """The lines and the totals say what the stacks do."""
        waiting = Counter()
        for stack in snapshot["stacks"]:
            for entry in stack["frames"]:
                waiting[entry["coroutine"], entry.get("state_index")] += stack["count"]
        for number, each in enumerate(snapshot["coroutines"]):
            self.assertEqual(each["count"], each["suspended"] + each["running"] + each["finished"])
            if "location" in each:
                self.assertEqual(each["bytes"],
                                 (each["count"] - each["elided"]) * each["frame_size"])
                self.assertEqual(each["suspended"], sum(at["count"] for at in each["states"]))
            for index, at in enumerate(each["states"]):
                self.assertEqual(at["count"], waiting[number, index])
        for key in ("count", "bytes", "waste"):
            self.assertEqual(snapshot[key], sum(each[key] for each in snapshot["coroutines"]))


class Counts(Inspection):
    PARKED = {"fetch_header handle": 200, "fetch_body handle": 100, "inner outer": 100,
              "recycled": 90, "library_twin relay": 30, "query session": 25, "unstarted": 5,
              "lambda": 4, "busy": 3, "twin lost": 7}
    CANCELLED = PARKED | {"fetch_header handle": 80, "fetch_body handle": 40, "inner outer": 20,
                          "outer_after": 10, "recycled": 40, "busy": 2, "busy:running": 1}

    def check(self, compiler, flags):
        self.build(compiler, flags, "parked.cpp", "library.cpp")
        for allocator, preload in (("glibc", ""), ("jemalloc", JEMALLOC)):
            process, _ = self.start(preload=preload)
            before = self.inspect("--pid", process.pid)
            self.assertEqual(self.stacks(before), self.PARKED, allocator)
            self.step(process)
            after = self.inspect("--pid", process.pid)
            self.assertEqual(self.stacks(after), self.CANCELLED, allocator)
            self.assertEqual(after["allocators"], [allocator])
            self.assertEqual({self.mark(each): each["count"] for each in after["leaked"]},
                             {"twin": 7, "lost": 7}, allocator)
            self.check_sums(after)

            def having(key):
                return {each["name"]: each[key] for each in after["coroutines"] if each[key]}

            self.assertEqual(having("finished"), {"unstarted": 6})
            self.assertEqual(having("uncertain"), {"recycled": 40})
            elides = compiler == CLANG and "-O2" in flags
            self.assertEqual(having("elided"), {"inner": 20} if elides else {})
            self.assertGreater(after.pop("paused_microseconds"), 0)
            self.dump(process)
            self.assertEqual(self.inspect("--core", "core", "--program", after["program"]), after)
            # It goes on.
            self.step(process)
        return process

    def check_gdb(self, *target, lag=""):
        script = self.write("commands", "\n".join([
            f"source {SOURCE}/packaging/awaitlens-gdb.py", "set awaitlens-input -p .",
            "awaitlens list fetch", "awaitlens frame Park::seen[7]", "awaitlens bt Park::seen[7]",
            "awaitlens bt", "awaitlens frame Park::seen[299]"]))
        shown = self.call(*GDB, *target, "-x", script, status=1)
        line = {mark: number for (_, number), mark in self.marks.items()}
        header = rf"0x\w+ fetch at parked.cpp:{line['fetch_header']}: co_await Park{{}}"
        self.assertEqual(len(re.findall(f"(?m)^{header}$", shown)), 80 + 1)
        self.assertIn(f'  id: int = 7{lag}\n  name: std::string = "request 7"\n'
                      f"  corner: Point = {{x = 7, y = -7}}{lag}\n  scratch: char[24] = <dead>\n",
                      shown)
        self.assertRegex(shown, rf"#0  {header}\n#1  0x\w+ handle at parked.cpp:{line['handle']}")
        self.assertRegex(shown, r"80 stacks:\n  fetch .*\n  handle ")
        self.assertIn("There is no coroutine's frame at 0x", shown)

    def test_clang_unoptimised(self):
        self.check(CLANG, "-O0")

    def test_gcc_unoptimised(self):
        self.check(GCC, "-O0")

    def test_a_new_gcc(self):
        compiler = self.conda_tool("gcc16", "g++")
        self.env["PATH"] = f"{compiler.parent}:{self.env['PATH']}"
        self.check(str(compiler), "-O2 -g")

    def test_clang_optimised_and_gdb_on_a_process(self):
        self.check_gdb("-p", self.check(CLANG, "-O2 -g").pid, lag=" <may lag>")

    def test_gcc_optimised_and_gdb_on_a_core(self):
        self.check(GCC, "-O2 -g")
        self.check_gdb("program", "core")

    def test_each_await_has_its_own_line(self):
        for compiler in (CLANG, GCC):
            self.build(compiler, "-O2 -g", "order.cpp")
            process, _ = self.start()
            found = {(at["location"]["line"], *(other["line"] for other in at["alternatives"])):
                     at["count"] for each in self.inspect("--pid", process.pid)["coroutines"]
                     for at in each["states"]}
            lines = {mark: line for (file, line), mark in self.marks.items() if file == "order.cpp"}
            expected = {(line,): line for line in lines.values()}
            if compiler == GCC:
                # Its order within a statement is not known.
                both = lines["left"], lines["right"]
                expected[both] = sum(expected.pop((line,)) for line in both)
            self.assertEqual(found, expected, compiler)


class Asio(Inspection):
    def check(self, compiler, flags):
        self.build(compiler, flags, "echo.cpp")
        self.call(AWAITLENS, "audit", "--system-headers", "--format=json", "-o", "frames.json")
        for preload in ("", JEMALLOC):
            process, port = self.start(preload=preload)
            clients = [self.enterContext(socket.socket()) for _ in range(500)]
            for client in clients:
                client.connect(("127.0.0.1", int(port)))
                client.sendall(b"x")
                self.assertEqual(client.recv(1), b"x")
            self.expect(process, 500)
            for client in clients[:400]:
                client.shutdown(socket.SHUT_WR)
                self.assertEqual(client.recv(1), b"")
            taken = self.expect(process, 100)
            self.dump(process)
            self.assertEqual(self.inspect("--core", "core", "--from", "frames.json")["stacks"],
                             taken["stacks"])

    def expect(self, process, connections):
        # It sleeps only in its event loop, with nothing left to do.
        while Path(f"/proc/{process.pid}/stat").read_text().split()[2] != "S":
            time.sleep(0.01)
        taken = self.inspect("--pid", process.pid, "--from", "frames.json")
        self.assertEqual(self.stacks(taken), {
            "initiate:suspended read echo co_spawn_entry_point:suspended": connections,
            "initiate:suspended accept co_spawn_entry_point:suspended": 1})
        self.assertEqual((taken["count"], taken["leaked"]), (4 * connections + 3, []))
        self.check_sums(taken)
        return taken

    def test_the_echo_server_under_clang(self):
        self.check(CLANG, "-O2")

    def test_the_unoptimised_echo_server_under_clang(self):
        self.check(CLANG, "-O0")

    def test_the_optimised_echo_server_under_gcc(self):
        self.check(GCC, "-O2")

    def test_the_echo_server_under_gcc(self):
        self.check(GCC, "-O0")


SMALL = """#include "lazy.h"
#include "stage.h"
char secret[] = "swordfish";
Task wait(char *text) {
  char buffer[SIZE];
  __builtin_strcpy(buffer, text);
  co_await Park{};
  __builtin_strcpy(text, buffer);
}
int main() {
  for (;; hold())
    for (int count = 0; count < 10; ++count)
      (new Task(wait(secret)))->handle.resume();
}
"""


class Usage(Inspection):
    def begin(self, compiler=CLANG, flags=""):
        self.write("small.cpp", SMALL)
        self.build(compiler, f"-DSIZE=100 {flags}", "small.cpp")
        return self.start()[0]

    def test_text_and_comparison(self):
        process = self.begin(flags="-no-pie")
        size = self.inspect("--pid", process.pid, output="old.json")["bytes"]
        self.step(process)
        text = self.call(AWAITLENS, "inspect", "--pid", process.pid)
        self.assertRegex(text, rf"(?s)20 frames, {2 * size} bytes.*paused for [\d.]+ ms.*glibc.*"
                               r"20 at small.cpp:7  co_await Park{}.*20 stacks:\n  wait  small")
        listed = self.inspect("--pid", process.pid, "--frames")
        self.assertEqual(len({each["address"] for each in listed["frames"]}), 20)
        self.assertNotIn("swordfish", text + json.dumps(listed))
        self.assertRegex(
            self.call(AWAITLENS, "inspect", "--pid", process.pid, "--compare", "old.json"),
            rf"\+10 +\+{size} +10 +20  wait +small.cpp:7")
        [change] = self.inspect("--snapshot", "old.json", "--compare", "snapshot.json",
                                output="change.json")["changes"]
        self.assertEqual((change["before"], change["after"], change["bytes"]), (20, 10, -size))
        self.assertIn("No count has changed", self.call(
            AWAITLENS, "inspect", "--snapshot", "old.json", "--compare", "old.json"))
        listed["stacks"][0]["frames"][0]["state_index"] = 9
        self.write("bad.json", json.dumps(listed))
        self.refused("bad.json is no snapshot", "--snapshot", "bad.json")
        self.refused("one of --pid N, --core FILE and --snapshot FILE")
        self.refused("--pid takes the number of a process", "--pid", "me")

    def test_a_program_that_does_not_match_is_refused(self):
        for compiler, flags in ((CLANG, ""), (CLANG, "-g"), (GCC, ""), (GCC, "-g")):
            process = self.begin(compiler, flags)
            target = ("--pid", process.pid)
            self.refused("does not match the analysis: the frame of 'wait' has", *target,
                         "--extra-arg=-USIZE", "--extra-arg=-DSIZE=200")
            self.refused("does not match the analysis: (GCC|Clang) built it", *target,
                         "--builtin-clang" if compiler == GCC else "--gcc")
            os.utime(self.write("small.cpp", SMALL + "\n"), (time.time() + 10,) * 2)
            self.refused("small.cpp is newer", *target)
            notes = self.inspect(*target, "--trust-sources")["notes"]
            self.assertEqual("lacks the debug information" in str(notes), not flags)
            if flags:
                self.write("small.cpp", "\n" + SMALL)
                self.refused("'wait' was on line [49] of small.cpp", *target, "--trust-sources")
        self.refused("have any of the analysed coroutines", *target, "library.cpp")

    def test_bad_targets_are_refused(self):
        process = self.begin()
        self.dump(process)
        core = (self.work / "core").read_bytes()
        for name, content, message in (
                ("half", core[:len(core) // 2], r"half is truncated: it has \d+ of"),
                ("head", core[:100], "head is truncated"),
                ("text", b"hello", "text is no ELF file"),
                ("arm", core[:18] + b"\xb7\0" + core[20:], "arm is for 64-bit AArch64")):
            (self.work / name).write_bytes(content)
            self.refused(message, "--core", name)
        self.refused("program is no core file", "--core", "program")
        self.refused("cannot read missing", "--core", "core", "--program", "missing")
        self.refused("does not match core, which was started from another build",
                     "--core", "core", "--program", shutil.which("true"))
        self.refused("core", "--core", "core", "-o", "core")
        self.refused("there is no process 2147483647", "--pid", "2147483647")

        self.call("strip", "-o", "stripped", "program")
        stripped, _ = self.start("stripped")
        self.refused("stripped is stripped.*--program", "--pid", stripped.pid)
        self.assertEqual(self.inspect("--pid", stripped.pid, "--program", "program")["count"], 10)

    def test_a_missing_permission_is_named(self):
        self.write("small.cpp", SMALL.replace("int main() {",
                                              "int main() { prctl(PR_SET_DUMPABLE, 0);"))
        self.build(CLANG, "-DSIZE=100", "small.cpp")
        process, _ = self.start()
        drop_capability, sys_ptrace = 24, 19
        done = subprocess.run(
            [AWAITLENS, "inspect", "--pid", str(process.pid)], cwd=self.work, env=self.env,
            preexec_fn=lambda: ctypes.CDLL(None).prctl(drop_capability, sys_ptrace, 0, 0, 0),
            capture_output=True, text=True)
        self.assertEqual(done.returncode, 2)
        self.assertRegex(done.stderr, "no permission to read process .*CAP_SYS_PTRACE")

    def test_the_process_goes_on_if_inspect_is_killed(self):
        process = self.begin()
        self.inspect("--pid", process.pid)
        # gdb stops awaitlens before it lets the process go, and kills it.
        shown = self.call(
            *GDB, "-readnever", "-ex", "catch syscall ptrace", "-ex", "condition 1 $rdi == 17",
            "-ex", "run", "-ex", f"shell grep State /proc/{process.pid}/status", "-ex", "kill",
            "--args", AWAITLENS, "inspect", "--pid", process.pid)
        self.assertIn("tracing stop", shown)
        self.step(process)
        # One that was stopped stays so.
        process.send_signal(signal.SIGSTOP)
        os.waitpid(process.pid, os.WUNTRACED)
        self.assertEqual(self.inspect("--pid", process.pid)["count"], 20)
        while (state := Path(f"/proc/{process.pid}/stat").read_text().split()[2]) == "R":
            time.sleep(0.01)
        self.assertEqual(state, "T")
