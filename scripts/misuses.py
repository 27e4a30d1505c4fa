"""Small programs that misuse a task or a handle, and their safe twins."""

import random
import re
from dataclasses import dataclass
from typing import ClassVar

from programs import FEATURES as COMMON
from programs import STATEMENTS

# A task type, whose parts are those of SOUND. Anywhere, `@a|b@` is a if faulty, and b if safe.
OWN = """struct Own {
  struct promise_type {
    std::coroutine_handle<> waiter = std::noop_coroutine();
    int value = 0;
    Own get_return_object() { return Own(Handle::from_promise(*this)); }
    std::suspend_START initial_suspend() { return {}; }
    struct End : std::suspend_always { FINAL_BODY };
    FINAL_TYPE final_suspend() noexcept { return {}; }
    RETURN
    void unhandled_exception() { std::abort(); }
  };
  using Handle = std::coroutine_handle<promise_type>;
  explicit Own(Handle own) : frame(own) {}
  Own(Own &&other) : frame(TAKE) {}
  ~Own() { if (frame) frame.destroy(); }
  bool await_ready() { return READY; }
  SUSPEND
  int await_resume() { return frame.promise().value; }
  Handle frame;
};
"""
SOUND = {
    "START": "always",
    "FINAL_BODY": "auto await_suspend(std::coroutine_handle<promise_type> own) noexcept "
                  "{ return own.promise().waiter; }",
    "FINAL_TYPE": "End",
    "RETURN": "void return_void() {}",
    "TAKE": "std::exchange(other.frame, {})",
    "READY": "frame.done()",
    "SUSPEND": "Handle await_suspend(std::coroutine_handle<> waiter) "
               "{ frame.promise().waiter = waiter; return frame; }",
}
WAITS = "co_await Turn(on); ++ran;"
AWAIT = "co_await CHILD(on, ran);"


@dataclass
class Form:
    """The bodies of a child and its parent, and how the task type differs when it is faulty."""
    parent: str = AWAIT
    child: str = WAITS
    faulty: dict[str, str] | None = None
    both: dict[str, str] | None = None
    declarations: str = ""
    runs: int = 1


FORMS = {
    "unawaited-task: statement": Form("@|co_await @CHILD(on, ran);"),
    "unawaited-task: cast": Form("@(void)|co_await @CHILD(on, ran);"),
    "unawaited-task: variable": Form("Own task = CHILD(on, ran); @|co_await task;@"),
    "resume-after-destroy: dropped": Form(
        "{ Own task = CHILD(on, ran); task.frame.resume(); OTHER "
        "@|while (!task.frame.done()) co_await Turn(on);@ }"),
    "resume-after-destroy: replaced": Form(
        "std::optional<Own> task = CHILD(on, ran); task->frame.resume(); OTHER "
        "@|while (!task->frame.done()) co_await Turn(on);@ task.reset();"),
    "double-resume: declined": Form(
        "co_await Hop{{}, on}; ++ran;",
        declarations="struct Hop : std::suspend_always { EXECUTOR &on; bool await_suspend("
                     "std::coroutine_handle<> own) { on.post(own); return @false|true@; } };\n"),
    "double-resume: finished": Form(
        "Own task = CHILD(on, ran); co_await task; OTHER co_await task;",
        faulty={"READY": "false"}),
    "double-destroy: move": Form(
        "Own task = CHILD(on, ran); OTHER Own moved = std::move(task); co_await moved;",
        faulty={"TAKE": "other.frame"}),
    "double-destroy: by hand": Form(
        "Own task = CHILD(on, ran); co_await task; OTHER "
        "@task.frame|std::exchange(task.frame, {})@.destroy();"),
    "double-destroy: frees itself": Form(
        "Own task = CHILD(on, ran); task.frame.resume(); OTHER", "++ran; co_return;",
        faulty={"FINAL_TYPE": "std::suspend_never"}),
    "destroy-while-running: wakes early": Form(
        faulty={"RETURN": "void return_void() { waiter.resume(); value = 1; }",
                "FINAL_TYPE": "std::suspend_always"}),
    "missing-co-return: branch": Form(
        "ran = co_await CHILD(on, ran);",
        "co_await Turn(on); if (ran) co_return 2; OTHER @|co_return 1;@",
        both={"RETURN": "void return_value(int given) { value = given; }"}),
    "unbounded-resume: task": Form(
        "for (int turn = 0; turn < 300000; ++turn) co_await CHILD(on, ran);", "++ran; co_return;",
        both={"FINAL_BODY": "void await_suspend(std::coroutine_handle<promise_type> own) noexcept "
                            "{ @own.promise().waiter.resume();|(void)own;@ }",
              "SUSPEND": "@void|bool@ await_suspend(std::coroutine_handle<> waiter) { "
                         "frame.promise().waiter = waiter; frame.resume(); @|return false;@ }"},
        runs=300000),
    "dangling-argument: released elsewhere": Form(
        "static Table table; table.open(on, ran); OTHER "
        "static std::function<void()> leave = [] { table.close(); }; leave(); co_return;",
        declarations="""struct Session : std::enable_shared_from_this<Session> {
  std::string name = word();
  Detached serve(EXECUTOR &on, int &ran) {
    @|auto self = shared_from_this();@ co_await Turn(on); touch(name); ++ran;
  }
};
struct Table {
  std::vector<std::shared_ptr<Session>> all;
  void open(EXECUTOR &on, int &ran) {
    auto made = std::make_shared<Session>(); all.push_back(made); made->serve(on, ran);
  }
  void close() { all.clear(); }
};
"""),
}


@dataclass
class Misuse:
    FEATURES: ClassVar[dict[str, list[str]]] = {
        "misuse": list(FORMS), "executor": COMMON["executor"], "statement": COMMON["statement"],
    }
    number: int
    features: dict[str, str]
    safe: bool

    @classmethod
    def choose(cls, number: int, dice: random.Random) -> "Misuse":
        chosen = {name: dice.choice(values) for name, values in cls.FEATURES.items()}
        return cls(number, chosen, dice.random() < 0.5)

    def is_safe(self) -> bool:
        return self.safe

    def fill(self, text: str, suffix: str) -> str:
        form = FORMS[self.features["misuse"]]
        parts = SOUND | (form.both or {}) | ({} if self.safe else form.faulty or {})
        words = parts | {"OTHER": STATEMENTS[self.features["statement"]],
                         "EXECUTOR": self.features["executor"], "CHILD": "child" + suffix}
        for word, replacement in words.items():
            text = text.replace(word, replacement)
        text = re.sub(r"@(.*?)\|(.*?)@", r"\2" if self.safe else r"\1", text)
        return f"namespace p{self.number} {{\nusing namespace kit;\n{text}}}\n"

    def pieces(self, suffix: str = "") -> tuple[str, str, str]:
        """Its declarations, its coroutines and their caller. Suffix goes on each name."""
        form = FORMS[self.features["misuse"]]
        child = "Own CHILD(EXECUTOR &on, int &ran)"
        caller = (f"{form.declarations}Detached parent(EXECUTOR &on, int &ran) {{\n"
                  f"co_await Turn(on);\n{form.parent}\n}}\n"
                  "void go() { EXECUTOR on; int ran = 0; parent(on, ran); on.run();\n"
                  f"if (ran != {form.runs}) std::abort(); }}\n")
        return (self.fill(f"{OWN}{child};\n", suffix),
                self.fill(f"{child} {{ {form.child} }}\n", suffix), self.fill(caller, suffix))
