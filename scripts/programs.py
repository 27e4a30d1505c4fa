"""Small programs that lend a string to a coroutine, made from a choice of features."""

import random
from dataclasses import dataclass

# The declaration, the string, and what ends it before its scope does.
OWNERS = {
    "local": ("std::string OWNER = word();", "OWNER", ""),
    "temporary": ("", "word()", ""),
    "member": ("Holder OWNER;", "OWNER.text", ""),
    "unique_ptr": ("auto OWNER = std::make_unique<Holder>();", "OWNER->text", "OWNER.reset();"),
    "shared_ptr": ("auto OWNER = std::make_shared<Holder>();", "OWNER->text", ""),
    "copied shared_ptr": ("auto FIRST = std::make_shared<Holder>(); auto OWNER = FIRST;",
                          "OWNER->text", ""),
    "new": ("auto *OWNER = new Holder;", "OWNER->text", "delete OWNER;"),
    "element": ("std::vector<std::string> OWNER{word()};", "OWNER[0]", "OWNER.clear();"),
    "optional": ("std::optional<std::string> OWNER = word();", "(*OWNER)", "OWNER.reset();"),
}
# The parameter, the argument, and the string in the coroutine.
BORROWS = {
    "reference": ("const std::string &GIVEN", "TEXT", "GIVEN"),
    "view": ("std::string_view GIVEN", "TEXT", "GIVEN"),
    "pointer": ("const char *GIVEN", "TEXT.c_str()", "GIVEN"),
    "field": ("Request GIVEN", "Request{TEXT}", "GIVEN.text"),
    "closure": ("std::function<std::string_view()> GIVEN",
                "[seen = std::string_view(TEXT)] { return seen; }", "GIVEN()"),
    "copy": ("std::string GIVEN", "TEXT", "GIVEN"),
    "shared copy": ("std::shared_ptr<std::string> GIVEN", "std::make_shared<std::string>(TEXT)",
                    "*GIVEN"),
}
WRAPPERS = {
    "none": "CALL",
    "function": "pass(CALL)",
    "struct": "Parcel<TASK>{CALL}.open()",
    "coroutine": "rewrap(CALL)",
    "lambda": "[](TASK inner) { return inner; }(CALL)",
}
CALLS = {
    "direct": "CHILD(on, ARGUMENT)",
    "pointer": "(&CHILD)(on, ARGUMENT)",
    "virtual": "static_cast<Base &>(derived).start(on, ARGUMENT)",
}
# None of these runs the task.
STATEMENTS = {
    "none": "",
    "arithmetic": "total += 1;",
    "sleep": "std::this_thread::sleep_for(std::chrono::microseconds(1));",
    "other thread": "std::thread([] {}).join();",
    "other latch": "{ std::latch open(0); open.wait(); }",
    "other executor": "{ EXECUTOR idle; idle.run(); }",
}
# The declaration, and how a task is put in it and awaited.
HOLDERS = {
    "optional": ("std::optional<HELD> held;", "held.emplace(START);", "co_await *held;"),
    "vector": ("std::vector<HELD> held;", "held.push_back(START);",
               "for (HELD &each : held) co_await each;"),
    "executor": ("", "launch(on, START);", "on.run();"),
}
FEATURES = {
    "task": ["Lazy", "Eager", "Shared", "Detached"],
    "executor": ["Handles", "Callbacks", "Jobs"],
    "owner": list(OWNERS),
    "borrow": list(BORROWS),
    "call": list(CALLS),
    "wrapper": list(WRAPPERS),
    "holder": list(HOLDERS),
    "statement": list(STATEMENTS),
    "order": ["task first", "owner first"],
}
NAMES = ("OWNER", "FIRST", "GIVEN", "CHILD", "PARENT")

DECLARATIONS = """struct Holder { std::string text = word(); };
struct Request { std::string_view text; };
TASK CHILD(EXECUTOR &on, PARAMETER);
struct Base { virtual TASK start(EXECUTOR &on, PARAMETER) = 0; };
struct Derived : Base { TASK start(EXECUTOR &on, PARAMETER) override; };
inline Derived derived;
"""
COROUTINES = """TASK CHILD(EXECUTOR &on, PARAMETER) { co_await Turn(on); touch(USE); }
TASK Derived::start(EXECUTOR &on, PARAMETER) { co_await Turn(on); touch(USE); }
"""


@dataclass
class Program:
    number: int
    features: dict[str, str]

    @classmethod
    def choose(cls, number: int, dice: random.Random) -> "Program":
        chosen = {name: dice.choice(values) for name, values in FEATURES.items()}
        if chosen["task"] == "Detached":
            chosen |= {"wrapper": "none", "holder": "executor"}
        # It ends with its statement, so no later statement can come first.
        if chosen["owner"] == "temporary":
            chosen["order"] = "owner first"
        return cls(number, chosen)

    def is_safe(self) -> bool:
        return self.features["order"] == "task first" or self.features["borrow"].endswith("copy")

    def parent(self) -> str:
        """The function that makes the owner and starts the task."""
        chosen = self.features
        declaration, _, end = OWNERS[chosen["owner"]]
        holder, start, finish = HOLDERS[chosen["holder"]]
        is_coroutine = chosen["holder"] != "executor"
        if chosen["task"] == "Detached":
            start = "START;"
        steps = [declaration, start, STATEMENTS[chosen["statement"]]]
        steps += [finish, end, "}"] if chosen["order"] == "task first" else [end, "}", finish]
        heading = f"{'Eager' if is_coroutine else 'void'} PARENT(EXECUTOR &on) {{"
        return "\n".join([heading, holder, "{", *filter(None, steps), "}",
                          "void go() { EXECUTOR on; PARENT(on); on.run(); }\n"])

    def fill(self, text: str, suffix: str) -> str:
        chosen = self.features
        parameter, argument, use = BORROWS[chosen["borrow"]]
        words = {
            "START": WRAPPERS[chosen["wrapper"]], "CALL": CALLS[chosen["call"]],
            "ARGUMENT": argument, "TEXT": OWNERS[chosen["owner"]][1], "PARAMETER": parameter,
            "USE": use, "HELD": "Lazy" if chosen["wrapper"] == "coroutine" else "TASK",
            "TASK": chosen["task"], "EXECUTOR": chosen["executor"],
        } | {name: name.lower() + suffix for name in NAMES}
        for word, replacement in words.items():
            text = text.replace(word, replacement)
        return f"namespace p{self.number} {{\nusing namespace kit;\n{text}}}\n"

    def pieces(self, suffix: str = "") -> tuple[str, str, str]:
        """Its declarations, its coroutines and their caller. Suffix goes on each name."""
        return (self.fill(DECLARATIONS, suffix), self.fill(COROUTINES, suffix),
                self.fill(self.parent(), suffix))
