"""What a call costs: its allocation, its native stack, and all that it can reach."""
import re

from workspace import AWAITLENS, CLANG, SOURCE, Workspace

TASK = f'#include "{SOURCE}/examples/task.h"\nvoid sink(void *); int next();\n'
HANDLER = "{{ char data[{}]; sink(data); co_await Writable{{}}; sink(data); co_return 0; }}\n"
STACKS = TASK + """
Task roomy() { co_await Writable{}; { char big[65536]; sink(big); } co_return 0; }
struct Session { Task read(long a, long b); };
Task Session::read(long a, long b) { sink(&a); co_await roomy(); co_return next() + b; }
"""


class Costs(Workspace):
    def audit(self, *arguments, flags=("-O2",), output="all.json", status=0):
        self.call(AWAITLENS, "audit", "--format=json", "-o", output, *arguments,
                  "--", "-std=c++20", *flags, status=status)
        return self.read_json(output)

    def test_each_call_that_allocates_says_why(self):
        self.write("a.cpp", TASK + """
            Task small() { co_return 1; }
            [[gnu::noinline]] Task apart() { co_return 1; }
            Task elsewhere();
            void keep(Task &);
            Task (*pointer)();
            void elided() { Task held = small(); }
            void not_inlined() { Task held = apart(); }
            void other_unit() { Task held = elsewhere(); }
            void indirect() { Task held = pointer(); }
            void handle_escapes() { Task held = small(); keep(held); }
            void destroy_not_seen() {
              union Slot { Task task; ~Slot() {} } held{small()};
              if (next()) held.task.~Task();
            }
            Task caller() { co_return co_await apart(); }""")
        result = self.audit("a.cpp")
        reasons = {each["caller"]: each["call"]["allocates_because"]
                   for each in result["launches"]}
        self.assertEqual(reasons.pop("elided"), [])
        self.assertEqual(reasons, {name: [name] for name in [
            "not_inlined", "other_unit", "indirect", "handle_escapes", "destroy_not_seen"]})
        self.assertIn("not inlined, and the task type lacks [[clang::coro_await_elidable]]",
                      self.call(AWAITLENS, "show", "caller", "--from", "all.json"))
        for options, level, cause in [([], "-O0", "not_optimised"), (["--gcc"], "-O2", "gcc")]:
            self.assertEqual({tuple(each["call"]["allocates_because"]) for each in
                              self.audit("a.cpp", *options, flags=[level])["launches"]}, {(cause,)})

    def test_an_elidable_call_that_clang_thinks_rare_says_so(self):
        self.write("task.h", (SOURCE / "examples/task.h").read_text().replace(
            "[[nodiscard]]", "[[clang::coro_await_elidable]]"))
        self.write("a.cpp", """#include "task.h"
            Task inner() { co_await Writable{}; co_return 1; }
            Task outer() { co_await inner(); co_return co_await inner(); }""")
        self.assertIn("because of low frequency", self.call(
            CLANG, "-std=c++20", "-O2", "-Rpass-missed=coro-annotation-elide", "-c", "a.cpp"))
        self.assertEqual([(each["elided"], each["allocates_because"])
                          for each in self.audit("a.cpp")["graph"]["edges"]],
                         [(True, []), (False, ["rare_call"])])

    def test_diff_fails_on_a_lost_elision(self):
        self.write("a.cpp", TASK + "HINT Task small() { co_return 1; }\n"
                   "void start() { Task held = small(); }")
        self.audit("a.cpp", flags=["-O2", "-DHINT="], output="old.json")
        self.audit("a.cpp", flags=["-O2", "-DHINT=[[gnu::noinline]]"], output="new.json")
        self.assertIn("because the callee was not inlined",
                      self.call(AWAITLENS, "diff", "old.json", "new.json"))
        self.assertIn("'start' now allocates the frame of 'small'", self.call(
            AWAITLENS, "diff", "old.json", "new.json", "--fail-on-lost-elision", status=1))
        self.call(AWAITLENS, "diff", "new.json", "old.json", "--fail-on-lost-elision")

    def test_a_frame_of_a_failed_unit_is_not_removed(self):
        self.write("a.cpp", TASK + "Task small() { co_return VALUE; }")
        self.audit("a.cpp", flags=["-DVALUE=1"], output="old.json")
        self.audit("a.cpp", flags=[], output="new.json", status=2)
        for sides in [("old.json", "new.json"), ("new.json", "old.json")]:
            self.assertIn("1 frame not analysed", self.call(AWAITLENS, "diff", *sides, status=2))

    def stacks(self, *options, level):
        result = self.audit("a.cpp", "--stack", *options, flags=[level])
        return {each["name"]: (each["stack"]["ramp"], each["stack"]["resume"])
                for each in result["coroutines"]}

    def reported_stacks(self, compiler, level, patterns):
        self.call(compiler, "-std=c++20", level, "-fstack-usage", "-c", "a.cpp")
        text = (self.work / "a.su").read_text()
        return {name: tuple(int(re.search(rf"{each}\t(\d+)", text)[1]) for each in pair)
                for name, pair in patterns.items()}

    def test_the_stack_is_that_of_clang(self):
        self.write("a.cpp", STACKS)
        self.assertNotIn("stack", self.audit("a.cpp")["coroutines"][0])
        for level in ["-O0", "-O2"]:
            found = self.stacks(level=level)
            self.assertEqual(found, self.reported_stacks(CLANG, level, {
                "roomy": ("_Z5roomyv", r"_Z5roomyv\.resume"),
                "Session::read": ("4readEll", r"4readEll\.resume")}))
        self.assertGreater(found["roomy"][1], 65536)
        self.assertIn(f"{found['roomy'][1]} bytes in the resume function",
                      self.call(AWAITLENS, "show", "roomy", "--from", "all.json"))

    def assert_stack_of_gcc(self, compiler):
        self.write("a.cpp", STACKS)
        self.call(compiler, "-std=c++20", "-O2", "-fstack-usage", "-c", "a.cpp")
        # The file has no symbols, but each coroutine is on a line of its own.
        rows = [line.split("\t") for line in (self.work / "a.su").read_text().splitlines()]
        for name, line in [("roomy", 4), ("Session::read", 6)]:
            own = [(place, int(size)) for place, size, _ in rows if f"a.cpp:{line}:" in place]
            ramp, resume = self.stacks(f"--gcc={compiler}", level="-O2")[name]
            self.assertEqual([ramp], [size for place, size in own if "Task " in place])
            # Nor does it tell the resume function from the destroy function.
            self.assertIn(resume, [size for place, size in own if "Task " not in place])

    def test_the_stack_is_that_of_gcc(self):
        self.assert_stack_of_gcc("g++")

    def test_the_stack_is_that_of_gcc_16(self):
        self.assert_stack_of_gcc(self.conda_tool("gcc16", "g++"))

    def test_the_graph_takes_the_heaviest_target_across_units(self):
        self.write("shared.h", TASK + """#include <functional>
            struct Handler { virtual Task run(int) = 0; };
            extern std::function<Task(char)> stored;
            extern Task (*table[2])(long);
            Task wrapper(), ready();""")
        self.write("handlers.cpp", '#include "shared.h"\n' + "".join([
            "struct Big : Handler { Task run(int) override ", HANDLER.format(1000), "} big;",
            "struct Small : Handler { Task run(int) override ", HANDLER.format(10), "} small;",
            "std::function<Task(char)> stored = [](char) -> Task ", HANDLER.format(2000), ";",
            "static Task get(long) ", HANDLER.format(10), "static Task put(long) ",
            HANDLER.format(3000), "Task (*table[2])(long) = {get, put};",
            "static Task inner() ", HANDLER.format(4000), "Task wrapper() { return inner(); }",
            "extern Task spare; Task ready() { return std::move(spare); }"]))
        self.write("loop.cpp", """#include "shared.h"
            Task by_virtual(Handler &handler) { co_return co_await handler.run(1); }
            Task by_function() { co_return co_await stored('a'); }
            Task by_table() { co_return co_await table[next()](1); }
            Task by_wrapper() { co_return co_await wrapper(); }
            Task by_ready() { co_return co_await ready(); }
            void start(Handler &handler) {
              run(by_virtual(handler)), run(by_function()), run(by_table()), run(by_wrapper());
              run(by_ready());
            }""")
        result = self.audit("loop.cpp", "handlers.cpp")
        entries = {each["callee_name"]: each for each in result["graph"]["entries"]}
        for name, least, chosen in [("by_virtual", 1000, [1]), ("by_function", 2000, []),
                                    ("by_table", 3000, [1]), ("by_wrapper", 4000, []),
                                    ("by_ready", 0, [])]:
            entry = entries[name]
            self.assertIn(entry["peak_bytes"], range(least, least + 200), name)
            self.assertEqual((entry["lower_bound"], entry["chosen"]), (False, chosen), name)
        text = self.call(AWAITLENS, "graph", "--from", "all.json")
        self.assertIn("reaches put, the heaviest of 2", text)
        self.assertNotIn("unknown callee", text)
        self.assertIn("unknown callee", self.call(AWAITLENS, "graph", "loop.cpp"))

    def test_a_handler_that_can_dispatch_again_is_a_cycle(self):
        self.write("a.cpp", TASK + "extern Task (*table[2])();\n"
                   "Task again() { char big[900]; sink(big); co_await table[next()](); sink(big);"
                   " co_return 0; }\nTask leaf() { co_return 0; }\n"
                   "Task (*table[2])() = {again, leaf};\n"
                   "void start() { run(table[next()]()); }")
        (entry,) = self.audit("a.cpp")["graph"]["entries"]
        self.assertTrue(entry["unbounded"])
        self.assertGreater(entry["peak_bytes"], 900)
