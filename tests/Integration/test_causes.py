"""Why each byte is in a frame, and that the JSON and the terminal say the same."""
import json
import re
from pathlib import Path

from workspace import AWAITLENS, CASES, SOURCE, Workspace

BLOAT = CASES / "frames/bloat.cpp"
CHAT = Path("/usr/share/doc/libboost1.81-doc/examples/libs/asio/example/cpp20/coroutines"
            "/chat_server.cpp")
TASK = f'#include "{SOURCE}/examples/task.h"\n'


class Causes(Workspace):
    def audit(self, source, *options, level="-O2"):
        self.call(AWAITLENS, "audit", "--format=json", "-o", "all.json", *options, source,
                  "--", "-std=c++20", level)
        self.result = self.read_json("all.json")
        return {each.get("label", each["name"]): each for each in self.result["coroutines"]}

    def assert_adds_up(self, coroutine):
        frame = coroutine["frame"]
        waste = frame["size"] - frame["floor"]
        self.assertEqual(sum(each["bytes"] for each in frame["causes"]), waste)
        self.assertEqual(sum(slot["waste"] for slot in frame["slots"]), waste)
        for cause in frame["causes"]:
            self.assertEqual(sum(each["bytes"] for each in cause["shares"]), cause["bytes"])
        for state in coroutine["states"]:
            slots = [held["slot"] for held in state["holds"]]
            self.assertEqual(slots, sorted(set(slots)))
            for held in state["holds"]:
                self.assertLessEqual(held["bytes"], frame["slots"][held["slot"]]["size"])
            self.assertEqual(state["live_bytes"], sum(
                coroutine["variables"][live["variable"]]["size"] for live in state["live"]))

    def test_the_parts_of_real_frames_add_up_and_show_says_the_same(self):
        for source, options, level in [(CHAT, [], "-O2"), (CHAT, ["--gcc"], "-O2"),
                                       (BLOAT, [], "-O0"), (BLOAT, [], "-O2")]:
            coroutines = self.audit(source, *options, level=level).values()
            total = self.result["waste"]
            self.assertGreater(total["bytes"], 0)
            self.assertEqual(total["bytes"], sum(each["bytes"] for each in total["by_cause"]))
            self.assertIn(f"Waste by cause: {total['bytes']} bytes",
                          self.call(AWAITLENS, "audit", "--from", "all.json"))
            for each in coroutines:
                with self.subTest(name=each["name"], options=options, level=level):
                    self.assert_adds_up(each)
                    shown = self.call(AWAITLENS, "show", each["symbol"], "--from", "all.json")
                    section = shown.partition("Waste by cause")[2].partition("\nStates")[0]
                    self.assertEqual(re.findall(r"^ +(\d+) bytes?  ", section, re.M),
                                     [str(cause["bytes"]) for cause in each["frame"]["causes"]])

    def test_each_known_kind_of_waste_gets_its_cause(self):
        frames = self.audit(BLOAT)
        for name, cause in {"dead_in_scope": "dead_in_scope", "scoped_in_loop": "kept_by_loop",
                            "inlined_in_loop": "inlined_from_callee",
                            "unbraced_case": "no_lifetime_markers",
                            "temporary_in_operand": "awaited_temporary",
                            "by_value_transform": "argument_temporary",
                            "over_aligned": "padding"}.items():
            self.assertEqual(frames[name]["frame"]["causes"][0]["cause"], cause, name)
        sources = [(each["kind"], each["name"]) for each in self.result["waste"]["by_source"]]
        self.assertIn(("callee", "helper"), sources)
        self.assertIn(("type", "Block"), sources)
        self.assertEqual(self.audit(BLOAT, "--gcc")["disjoint_scopes"]["frame"]["causes"][0]
                         ["cause"], "not_shared")

    def test_a_result_of_the_first_release_gains_its_causes(self):
        saved = [path for path in CASES.glob("saved/0.1.0/*.json")
                 if json.loads(path.read_text()).get("coroutines")
                 and "shard" not in json.loads(path.read_text())]
        self.assertTrue(saved)
        for path in saved:
            self.call(AWAITLENS, "audit", "--from", path, "--format=json", "-o", "all.json")
            for each in self.read_json("all.json")["coroutines"]:
                if "frame" in each:
                    self.assert_adds_up(each)

    def test_a_variable_is_both_used_and_borrowed(self):
        reader = self.audit(CHAT)["chat_session::reader"]
        (waiting,) = [state for state in reader["states"] if state["kind"] == "await"]
        (live,) = [each for each in waiting["live"]
                   if reader["variables"][each["variable"]]["name"] == "read_msg"]
        self.assertEqual((live["reason"], live["borrowed"]), ("used", True))
        self.assertRegex(self.call(AWAITLENS, "show", "reader", "--from", "all.json"),
                         r". P .  read_msg")

    def test_live_lines_follow_branches_and_loops(self):
        source = self.write("a.cpp", TASK + """int next(); void use(int);
            Task f(bool flag) {
              int branch = next();
              if (flag) {
                use(next());
                co_return 0;
              }
              int looped = branch;
              while (next()) {
                use(looped);
                co_await Writable{};
              }
              co_return next();
            }""")
        lines = {each["name"]: [line for span in each["live_lines"]
                                for line in range(span["first"], span["last"] + 1)]
                 for each in self.audit(source)["f"]["variables"]}
        self.assertEqual(lines["branch"], [4, 5, 9])
        self.assertEqual(lines["looped"][:4], [9, 10, 11, 12])
        self.assertNotIn(14, lines["looped"])

    def test_a_finding_names_its_instantiation_or_its_lambda(self):
        source = self.write("a.cpp", TASK + """#include <type_traits>
            Task read(const long &value) { co_await Writable{}; co_return value; }
            template <class T> Task pass(T value) { char big[sizeof(T) * 99]; ready_queue.assign(
                long(big), {}); Task held = read(value); co_return co_await held; }
            Task outer() { auto inner = []() -> Task { Task t = read(1); co_return co_await t; };
              co_return co_await inner() + co_await pass(1L) + co_await pass('c'); }""")
        self.audit(source)
        named = [self.result["coroutines"][each["coroutine"]] for each in self.result["findings"]]
        self.assertEqual([each.get("instance") or each["label"] for each in named],
                         ["<char>", "outer::<lambda inner>"])

    def test_a_lambda_goes_by_what_takes_it(self):
        source = self.write("a.cpp", TASK + """#include <functional>
            #include <map>
            #include <string>
            using Handler = std::function<Task()>;
            #define BODY []() -> Task { co_return 0; }
            void route(const char *, Handler); void spawn(Task);
            Handler global = BODY;
            struct Server { Handler on_open = BODY, on_close; Server(); };
            Server::Server() : on_close(BODY) {}
            void setup(Server &server) {
              auto local = BODY;
              server.on_open = BODY;
              route("/a::b", BODY);
              spawn(BODY());
              std::map<std::string, Handler> table = {{"get", BODY}};
            }""")
        takers = {re.search(r"<lambda (.*)>", label)[1] for label in self.audit(source)}
        self.assertEqual(takers, {"global", "on_open", "on_close", "local", "server.on_open",
                                  'route("/a::b")', "spawn()", 'table["get"]'})
        self.assertTrue(all(each["name"].endswith("<lambda>")
                            for each in self.result["coroutines"]))
        for query, line in [("local", 12), ("setup::local", 12), ("/a::b", 14), ("spawn", 15)]:
            self.assertIn(f"a.cpp:{line}:", self.call(AWAITLENS, "show", query, "--from",
                                                      "all.json"))
        self.assertIn("1 coroutine,",
                      self.call(AWAITLENS, "audit", "--filter", "spawn", "--from", "all.json"))

    def test_every_size_has_one_grammar(self):
        self.write_program()
        for size in ["2G", "2GiB", "2048 mb", "2097152K"]:
            self.call(AWAITLENS, "audit", "main.cpp", "--format=json", "-o", "all.json",
                      "--max-frame-size", size, "--memory-limit", size, "--cache-size", size)
            self.assertEqual(self.read_json("all.json")["settings"]["max_frame_size"], 2 << 30)
        for option in ["--max-frame-size", "--memory-limit", "--cache-size"]:
            self.assertIn("'1.5G' is no size",
                          self.call(AWAITLENS, "audit", "main.cpp", option, "1.5G", status=2))
